//! Where the branch tags land, and what other placements would give: the evidence for what causes their imbalance.

use serde::Serialize;

use super::Params;
use super::library::Library;
use super::placement::node_of;

/// Enough random placements for one true decimal of the mean.
const PLACEMENTS: u32 = 4096;

#[derive(Serialize)]
pub(super) struct Branches {
    /// The branches that lent at least one book.
    rows: Vec<Branch>,
    /// With these slots, if every branch held the same bytes.
    equal_imbalance: f64,
    /// The mean over random placements, with the real and with equal loads.
    random_imbalance: f64,
    random_equal_imbalance: f64,
    /// The expected number of empty nodes under an ideal hash.
    random_empty_nodes: f64,
    effects: Effects,
}

/// Three parts that add up to the imbalance above 1.
#[derive(Serialize)]
struct Effects {
    few_tags: f64,
    shares: f64,
    hash: f64,
}

#[derive(Serialize)]
struct Branch {
    tag: String,
    share: f64,
    slot: u32,
    node: usize,
    bytes: u64,
}

impl Branches {
    pub(super) fn of(library: &Library, slots: &[u32], params: &Params) -> Self {
        let mut loads: Vec<Option<u64>> = vec![None; params.branch_shares.len()];
        for loan in &library.loans {
            let queue = if library.has_queue[loan.book] { params.queue_bytes } else { 0 };
            *loads[loan.branch].get_or_insert(params.counter_bytes) += params.catalog_bytes + params.loan_bytes + queue;
        }
        let row = |(branch, bytes): (usize, Option<u64>)| {
            let slot = slots[branch];
            let node = node_of(slot, params.slots, params.nodes);
            Some(Branch {
                tag: format!("sube:{branch}"),
                share: params.branch_shares[branch],
                slot,
                node,
                bytes: bytes?,
            })
        };
        let rows: Vec<Branch> = loads.into_iter().enumerate().filter_map(row).collect();

        let nodes = params.nodes as usize;
        let (real, equal): (Vec<u64>, _) = (rows.iter().map(|row| row.bytes).collect(), vec![1; rows.len()]);
        let mut scratch = vec![0; nodes];
        let equal_imbalance = imbalance(&equal, &mut scratch, |branch| rows[branch].node);
        let measured = imbalance(&real, &mut scratch, |branch| rows[branch].node);
        let mut random_mean = |loads: &[u64]| {
            let mut random = fastrand::Rng::with_seed(1);
            let draws =
                (0..PLACEMENTS).map(|_| imbalance(loads, &mut scratch, |_| random.u32(..params.nodes) as usize));
            draws.sum::<f64>() / f64::from(PLACEMENTS)
        };
        let (random_imbalance, random_equal_imbalance) = (random_mean(&real), random_mean(&equal));
        Self {
            equal_imbalance,
            random_imbalance,
            random_equal_imbalance,
            effects: Effects {
                few_tags: random_equal_imbalance - 1.0,
                shares: random_imbalance - random_equal_imbalance,
                hash: measured - random_imbalance,
            },
            random_empty_nodes: rows.iter().fold(nodes as f64, |empty, _| empty * (1.0 - 1.0 / nodes as f64)),
            rows,
        }
    }
}

fn imbalance(loads: &[u64], nodes: &mut [u64], mut node_of_branch: impl FnMut(usize) -> usize) -> f64 {
    nodes.fill(0);
    let (mut heaviest, mut total) = (0, 0);
    for (branch, load) in loads.iter().enumerate() {
        let node = &mut nodes[node_of_branch(branch)];
        *node += load;
        heaviest = heaviest.max(*node);
        total += load;
    }
    heaviest as f64 * nodes.len() as f64 / total as f64
}
