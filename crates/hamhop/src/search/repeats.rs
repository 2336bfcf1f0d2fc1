//! Rows that are equal, or equal outside some positions.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry::{Occupied, Vacant};

use super::members::Members;
use super::partition::{Entry, Partitions, Source};
use super::rule::agree;
use super::tuning::Tuning;
use crate::error::Result;
use crate::rows::{Rows, SCATTER};
use crate::{memory, work};

/// For each row, the first row that agrees with it on `mask`. `None` if that is always itself.
pub(crate) fn repeats(rows: &Rows, mask: &[u64]) -> Result<Option<Vec<u32>>> {
    let mut partitions = Partitions::default();
    let source = Source {
        rows,
        members: &Members::All(rows.len()),
        mask,
        sketch_words: 1,
        sharded_as: rows.len(),
    };
    partitions.fill(&[source], &Tuning::default())?;
    // A row of one word is its own sketch, which saves a trip to memory.
    let is_same = |a: &Entry, b: &Entry| match mask {
        [_] => agree(&[a.0], &[b.0], mask),
        _ => agree(rows.row(a.1), rows.row(b.1), mask),
    };
    let widen = |hash: u32| u64::from(hash).wrapping_mul(SCATTER);

    let repeats_in = |shard| {
        let (shard, mut repeats) = (partitions.shard(0, shard), Vec::new());
        let mut firsts = HashTable::<&Entry>::with_capacity((2 * shard.len()).min(1 << 17));
        shard.iter().for_each(|entry| {
            let same = |first: &&Entry| first.2 == entry.2 && is_same(first, entry);
            match firsts.entry(widen(entry.2), same, |first| widen(first.2)) {
                Occupied(first) => repeats.push((entry.1, first.get().1)),
                Vacant(place) => _ = place.insert(entry),
            }
        });
        Ok(repeats)
    };
    // At worst every row is a repeat.
    memory::ensure(rows.len().saturating_mul(size_of::<(u32, u32)>()))?;
    let shards = partitions.shards(0);
    let repeats = work::alone_if(shards <= 4, || work::map(0..shards, repeats_in))?;
    drop(partitions);
    if repeats.iter().all(Vec::is_empty) {
        return Ok(None);
    }
    let mut firsts = memory::counting(rows.len())?;
    repeats.into_iter().flatten().for_each(|(id, first)| firsts[id as usize] = first);
    Ok(Some(firsts))
}
