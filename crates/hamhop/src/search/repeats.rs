//! Rows that are equal, or equal outside some positions.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry::{Occupied, Vacant};

use super::rule::agree;
use super::spread::{Entry, Source, spread};
use super::{Members, Tuning};
use crate::rows::{Rows, SCATTER};
use crate::{pages, work};

/// For each row, the first row that agrees with it on `mask`. `None` if that is always itself.
pub(crate) fn repeats(rows: &Rows, mask: &[u64]) -> Option<Vec<u32>> {
    let mut room = Vec::new();
    let source = Source { rows, members: &Members::All(rows.len()), mask, depth: 1 };
    let spread = spread(&[source], &mut room, &Tuning::default()).pop()?;
    // A row of one word is its own sketch, which saves a trip to memory.
    let is_same = |a: &Entry, b: &Entry| match mask {
        [_] => agree(&[a.0], &[b.0], mask),
        _ => agree(rows.row(a.1), rows.row(b.1), mask),
    };
    let widen = |hash: u32| u64::from(hash).wrapping_mul(SCATTER);

    let repeats_in = |part| {
        let mut repeats = Vec::new();
        let mut firsts =
            HashTable::<&Entry>::with_capacity((2 * spread.part_len(part)).min(1 << 17));
        spread.part(part).for_each(|entry| {
            let same = |first: &&Entry| first.2 == entry.2 && is_same(first, entry);
            match firsts.entry(widen(entry.2), same, |first| widen(first.2)) {
                Occupied(first) => repeats.push((entry.1, first.get().1)),
                Vacant(place) => _ = place.insert(entry),
            }
        });
        repeats
    };
    let repeats = work::alone_if(spread.parts <= 4, || work::map(0..spread.parts, repeats_in));
    drop(room);
    repeats.iter().any(|repeats| !repeats.is_empty()).then(|| {
        let mut firsts = pages::counting(rows.len());
        repeats.into_iter().flatten().for_each(|(id, first)| firsts[id as usize] = first);
        firsts
    })
}
