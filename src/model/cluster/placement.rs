//! From a key to a slot, and from a slot to a node. Tags follow the Redis rule, and keys are hashed as UTF-8.

use crc::{CRC_16_XMODEM, Crc};

static CRC16: Crc<u16> = Crc::<u16>::new(&CRC_16_XMODEM);

#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Hash {
    Fnv1a,
    Crc16,
}

// region: slot
pub(crate) fn slot_of(key: &str, hash: Hash, slots: u32) -> u32 {
    let bytes = hashed_part(key).as_bytes();
    match hash {
        Hash::Fnv1a => fnv1a(bytes) % slots,
        Hash::Crc16 => u32::from(CRC16.checksum(bytes)) % slots,
    }
}

pub(crate) fn node_of(slot: u32, slots: u32, nodes: u32) -> usize {
    (slot * nodes / slots) as usize
}

pub(crate) fn hashed_part(key: &str) -> &str {
    let Some(brace) = key.bytes().position(|byte| byte == b'{') else { return key };
    match key[brace + 1..].split_once('}') {
        Some((tag, _)) if !tag.is_empty() => tag,
        _ => key,
    }
}

fn fnv1a(bytes: &[u8]) -> u32 {
    let mut hash: u32 = 0x811c_9dc5;
    for &byte in bytes {
        hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    }
    hash
}
// endregion

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crc16_slots_are_those_of_a_real_server() {
        let rows = include_str!("../../../tests/data/keyslots.tsv").lines().skip(2);
        let rows: Vec<_> = rows.map(|row| row.split_once('\t').unwrap()).collect();
        assert_eq!(rows.len(), 12);
        for (key, slot) in rows {
            assert_eq!(slot_of(key, Hash::Crc16, 16384).to_string(), slot, "{key}");
        }
    }

    #[test]
    fn fnv1a_hashes_utf8() {
        assert_eq!(slot_of("şube:0", Hash::Fnv1a, 16384), 15491);
    }
}
