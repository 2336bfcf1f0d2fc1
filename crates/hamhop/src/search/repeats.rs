//! Rows that are equal, or equal outside some positions.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry::{Occupied, Vacant};

use super::spread::{Source, spread};
use super::{Members, Tuning};
use crate::rows::Rows;
use crate::work;

/// For each row, the first row that agrees with it on `mask`. `None` if that is always itself.
pub(crate) fn repeats(rows: &Rows, mask: &[u64]) -> Option<Vec<u32>> {
    let mut room = Vec::new();
    let source = Source { rows, members: &Members::All(rows.len()), mask, depth: 1 };
    let spread = spread(&[source], &mut room, &Tuning::default()).pop()?;
    let agree = |a, b| {
        rows.row(a).iter().zip(rows.row(b)).zip(mask).all(|((a, b), mask)| (a ^ b) & mask == 0)
    };
    let widen = |hash: u32| u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15);

    let repeats_in = |part| {
        let mut repeats = Vec::new();
        let mut firsts =
            HashTable::<(u32, u32)>::with_capacity((2 * spread.part_len(part)).min(1 << 17));
        spread.part(part).for_each(|&(_, id, hash)| {
            let same = |&(first, other): &_| other == hash && agree(first, id);
            match firsts.entry(widen(hash), same, |&(_, hash)| widen(hash)) {
                Occupied(first) => repeats.push((id, first.get().0)),
                Vacant(place) => _ = place.insert((id, hash)),
            }
        });
        repeats
    };
    let repeats = work::alone_if(spread.parts <= 4, || work::map(0..spread.parts, repeats_in));
    drop(room);
    repeats.iter().any(|repeats| !repeats.is_empty()).then(|| {
        let mut firsts: Vec<u32> = (0..rows.len() as u32).collect();
        repeats.into_iter().flatten().for_each(|(id, first)| firsts[id as usize] = first);
        firsts
    })
}
