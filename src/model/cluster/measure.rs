//! Load and single-node transactions of one layout on a number of nodes.

use serde::Serialize;

use super::Params;
use super::layout::{Layout, Touched};
use super::placement::node_of;

#[derive(Serialize)]
pub(super) struct Measures {
    nodes: u32,
    slots_used: usize,
    keys: u64,
    total_bytes: u64,
    max_bytes: u64,
    mean_bytes: f64,
    pub imbalance: f64,
    t1: f64,
    t2: f64,
    /// What an ideal hash would give to untagged keys.
    ideal_t1: f64,
    ideal_t2: f64,
    empty_nodes: usize,
    node_bytes: Vec<u64>,
    node_keys: Vec<u64>,
    bytes_of: Kinds,
}

#[derive(Serialize)]
struct Kinds {
    catalog: u64,
    loans: u64,
    queues: u64,
    counters: u64,
}

// region: transactions
fn on_one_node(keys: &Touched, node: impl Fn(u32) -> usize) -> (bool, bool) {
    let [home, record, queue, counter] = [keys.catalog, keys.record, keys.queue, keys.counter].map(node);
    let t1 = record == home && queue == home;
    let t2 = t1 && counter == home;
    (t1, t2)
}
// endregion

/// The node of each slot, which is quicker to look up than to divide for. A node's slots follow one another.
fn owners(slots: u32, nodes: u32) -> Vec<u16> {
    let mut owners = Vec::with_capacity(slots as usize);
    for node in 0..nodes as usize {
        let least_end = owners.len() as u32 + slots / nodes;
        let end = (least_end..slots).find(|&slot| node_of(slot, slots, nodes) > node).unwrap_or(slots);
        owners.resize(end as usize, node as u16);
    }
    owners
}

impl Measures {
    /// How far `t1` or `t2` is from its ideal, whichever is further, as a fraction of the ideal.
    pub(super) fn deviation(&self) -> f64 {
        (self.t1 / self.ideal_t1 - 1.0).abs().max((self.t2 / self.ideal_t2 - 1.0).abs())
    }

    pub(super) fn of(layout: &Layout, nodes: u32, params: &Params) -> Self {
        let owners = owners(params.slots, nodes);
        let node = |slot: u32| usize::from(owners[slot as usize]);
        let (mut node_bytes, mut node_keys) = (vec![0; nodes as usize], vec![0; nodes as usize]);
        let mut store = |slots: &[u32], bytes: u64| {
            let mut counts = vec![0; nodes as usize];
            slots.iter().for_each(|&slot| counts[node(slot)] += 1);
            for (node, count) in counts.into_iter().enumerate() {
                node_bytes[node] += count * bytes;
                node_keys[node] += count;
            }
            slots.len() as u64 * bytes
        };
        let bytes_of = Kinds {
            catalog: store(&layout.catalog, params.catalog_bytes),
            loans: store(&layout.records, params.loan_bytes),
            queues: store(&layout.queues, params.queue_bytes),
            counters: store(&layout.counters, params.counter_bytes),
        };
        let (mut t1, mut t2) = (0, 0);
        for (keys, times) in &layout.loans {
            let (first, second) = on_one_node(keys, node);
            t1 += u32::from(first) * times;
            t2 += u32::from(second) * times;
        }
        let total_bytes: u64 = node_bytes.iter().sum();
        let max_bytes = node_bytes.iter().copied().max().unwrap_or_default();
        let mean_bytes = total_bytes as f64 / f64::from(nodes);
        Self {
            nodes,
            slots_used: layout.slots_used,
            keys: node_keys.iter().sum(),
            total_bytes,
            max_bytes,
            mean_bytes,
            imbalance: max_bytes as f64 / mean_bytes,
            t1: f64::from(t1) / f64::from(params.loans),
            t2: f64::from(t2) / f64::from(params.loans),
            ideal_t1: 1.0 / f64::from(nodes.pow(2)),
            ideal_t2: 1.0 / f64::from(nodes.pow(3)),
            empty_nodes: node_keys.iter().filter(|&&keys| keys == 0).count(),
            node_bytes,
            node_keys,
            bytes_of,
        }
    }
}
