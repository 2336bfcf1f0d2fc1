//! The first pass of a radix partition: rows spread by a hash of their masked value into parts that
//! fit in the cache.

use std::ops::Range;

use super::block::sketch;
use super::{Members, Tuning};
use crate::rows::{Rows, SCATTER};
use crate::{pages, work};

/// More parts than this would write to too many places at once.
const MOST_PARTS: usize = 1 << 11;

/// A hash of the positions of `row` in `mask`. It is fixed, as the order of pairs follows from it.
#[inline(always)]
pub(super) fn wide_hash(row: &[u64], mask: &[u64]) -> u64 {
    let mixed = row.iter().zip(mask).fold(SCATTER, |mixed, (word, mask)| {
        let product = u128::from(mixed ^ word & mask) * u128::from(SCATTER);
        (product >> 64) as u64 ^ product as u64
    });
    mixed.wrapping_mul(SCATTER).rotate_left(32)
}

/// The better half of [`wide_hash`].
#[inline(always)]
pub(super) fn hash(row: &[u64], mask: &[u64]) -> u32 {
    wide_hash(row, mask) as u32
}

/// Which of `parts` parts a hash falls in. It reads the high bits and leaves the low to tables.
#[inline(always)]
pub(super) fn part_of(hash: u32, parts: usize) -> usize {
    ((u64::from(hash) * parts as u64) >> 32) as usize
}

/// A row on its way to a table: the first word of its sketch, its number and its hash. As a tuple
/// of integers it comes zeroed from the allocator, and is first touched by the thread that fills
/// it.
pub(super) type Entry = (u64, u32, u32);

/// Rows to spread by one mask.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub rows: &'a Rows,
    pub members: &'a Members,
    pub mask: &'a [u64],
    pub depth: usize,
}

/// The rows of one source in parts. Each chunk of the source is sorted apart from the others, so
/// that threads share nothing, and a part is a run from every chunk.
pub(super) struct Spread<'a> {
    chunks: Vec<Chunk<'a>>,
    pub parts: usize,
}

struct Chunk<'a> {
    entries: &'a [Entry],
    starts: Vec<u32>,
}

impl Spread<'_> {
    /// The entries of one part, in ascending order of their rows.
    pub fn part(&self, part: usize) -> impl Iterator<Item = &Entry> + Clone {
        self.chunks.iter().flat_map(move |chunk| &chunk.entries[chunk.span(part)])
    }

    pub fn part_len(&self, part: usize) -> usize {
        self.chunks.iter().map(|chunk| chunk.span(part).len()).sum()
    }
}

impl Chunk<'_> {
    fn span(&self, part: usize) -> Range<usize> {
        self.starts[part] as usize..self.starts[part + 1] as usize
    }
}

/// Spreads each of `sources`, on all threads, using `room` for the entries.
pub(super) fn spread<'a>(
    sources: &[Source],
    room: &'a mut Vec<Entry>,
    tuning: &Tuning,
) -> Vec<Spread<'a>> {
    let total = sources.iter().map(|source| source.members.len()).sum();
    if room.len() < total {
        // The old room goes first, so that both never take memory at once.
        *room = Vec::new();
        *room = pages::zeroed(total);
    }
    let mut spreads = Vec::with_capacity(sources.len());
    let mut jobs = Vec::new();
    let mut free = &mut room[..];
    for (number, source) in sources.iter().enumerate() {
        let len = source.members.len();
        let parts = len.div_ceil(tuning.table_rows).clamp(1, MOST_PARTS);
        spreads.push(Spread { chunks: Vec::new(), parts });
        for range in work::ranges(len, (4 * tuning.table_rows).max(64 * parts)) {
            let entries;
            (entries, free) = free.split_at_mut(range.len());
            jobs.push((number, parts, range.start, entries));
        }
    }
    let chunks = work::alone_if(total <= 4 * tuning.table_rows, || {
        work::map(jobs.into_iter(), |(number, parts, first, entries)| {
            let source = &sources[number];
            // Short rows get loops of their own, with the width known.
            let chunk = match source.mask.len() {
                1 => source.sort(1, first, entries, parts),
                2 => source.sort(2, first, entries, parts),
                4 => source.sort(4, first, entries, parts),
                8 => source.sort(8, first, entries, parts),
                width => source.sort(width, first, entries, parts),
            };
            (number, chunk)
        })
    });
    chunks.into_iter().for_each(|(number, chunk)| spreads[number].chunks.push(chunk));
    spreads
}

impl Source<'_> {
    /// Fills `entries` with the members from `first` on, sorted by part.
    #[inline(always)]
    fn sort<'a>(
        &self,
        width: usize,
        first: usize,
        entries: &'a mut [Entry],
        parts: usize,
    ) -> Chunk<'a> {
        let (words, mask) = (&self.rows.words[..], &self.mask[..width]);
        let row = |id: u32| &words[id as usize * width..][..width];
        let ids = (first..first + entries.len()).map(|at| self.members.id(at));
        let hashes: Vec<u32> = ids.clone().map(|id| hash(row(id), mask)).collect();
        let mut starts = count_sort_starts(parts, hashes.iter().map(|&hash| part_of(hash, parts)));
        for (id, hash) in ids.zip(hashes) {
            let next = &mut starts[part_of(hash, parts) + 1];
            let sketch = if self.depth == 1 {
                sketch(row(id), 1, 0)
            } else {
                sketch(row(id), self.depth, 0)
            };
            entries[*next as usize] = (sketch, id, hash);
            *next += 1;
        }
        Chunk { entries, starts }
    }
}

/// The first half of a counting sort of `keys`, all below `limit`. Place `key + 1` holds where the
/// next entry with that key goes. Once each has been placed, place `key` holds where they start.
#[inline(always)]
pub(super) fn count_sort_starts(limit: usize, keys: impl Iterator<Item = usize>) -> Vec<u32> {
    let mut starts = vec![0u32; limit + 1];
    keys.for_each(|key| starts[key + 1] += 1);
    let mut total = 0;
    for start in &mut starts {
        total += std::mem::replace(start, total);
    }
    starts
}
