//! The first pass of a radix sort: rows dealt by a hash of their masked value into shards that fit
//! in the cache.

use super::members::Members;
use super::sketches::sketch;
use super::tuning::Tuning;
use crate::error::Result;
use crate::rows::{Rows, SCATTER};
use crate::{memory, work};

/// More shards than this would write to too many places at once.
const MOST_SHARDS: usize = 1 << 11;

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

/// Which of `shards` shards a hash falls in. It reads the high bits and leaves the low to tables.
#[inline(always)]
pub(super) fn shard_of(hash: u32, shards: usize) -> usize {
    ((u64::from(hash) * shards as u64) >> 32) as usize
}

/// A row on its way to a table: the first word of its sketch, its number and its hash. As a tuple
/// of integers it comes zeroed from the allocator, and is first touched by the thread that fills
/// it.
pub(super) type Entry = (u64, u32, u32);

/// Rows to partition by one mask.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub rows: &'a Rows,
    pub members: &'a Members,
    pub mask: &'a [u64],
    pub sketch_words: usize,
    /// The rows to choose the number of shards for. Sources that are to meet have the same.
    pub sharded_as: usize,
}

/// The rows of some sources, each in shards. Its memory is used again by the next `fill`.
#[derive(Default)]
pub(super) struct Partitions {
    entries: Vec<Entry>,
    /// By source. Each chunk of a source is sorted apart from the others, so that threads share
    /// nothing, and a shard is a run from every chunk.
    chunks: Vec<Vec<Chunk>>,
}

struct Chunk {
    /// The place of its first entry.
    offset: usize,
    /// By shard, where its run starts in the chunk, and then the chunk's length.
    starts: Vec<u32>,
}

/// The rows of one source whose hashes lie in one range.
#[derive(Clone, Copy)]
pub(super) struct Shard<'a> {
    entries: &'a [Entry],
    chunks: &'a [Chunk],
    number: usize,
}

impl<'a> Shard<'a> {
    /// The entries, in ascending order of their rows.
    pub fn iter(self) -> impl Iterator<Item = &'a Entry> + Clone {
        self.runs().flatten()
    }

    pub fn len(self) -> usize {
        self.runs().map(<[Entry]>::len).sum()
    }

    fn runs(self) -> impl Iterator<Item = &'a [Entry]> + Clone {
        self.chunks.iter().map(move |Chunk { offset, starts }| {
            &self.entries[*offset..][starts[self.number] as usize..starts[self.number + 1] as usize]
        })
    }
}

impl Partitions {
    /// The number of shards of a `source`.
    pub fn shards(&self, source: usize) -> usize {
        self.chunks[source].first().map_or(0, |chunk| chunk.starts.len() - 1)
    }

    pub fn shard(&self, source: usize, number: usize) -> Shard<'_> {
        Shard { entries: &self.entries, chunks: &self.chunks[source], number }
    }

    /// Partitions each of `sources`, on all threads.
    pub fn fill(&mut self, sources: &[Source], tuning: &Tuning) -> Result<()> {
        let total = sources.iter().map(|source| source.members.len()).sum();
        if self.entries.len() < total {
            // The old entries go first, so that both never take memory at once.
            self.entries = Vec::new();
            self.entries = memory::zeroed(total)?;
        }
        let (mut jobs, mut free, mut offset) = (Vec::new(), &mut self.entries[..], 0);
        for (number, source) in sources.iter().enumerate() {
            let len = source.members.len();
            let shards = source.sharded_as.div_ceil(tuning.table_rows).clamp(1, MOST_SHARDS);
            for range in work::ranges(len, (4 * tuning.table_rows).max(64 * shards)) {
                let entries;
                (entries, free) = free.split_at_mut(range.len());
                jobs.push((number, shards, range.start, offset, entries));
                offset += range.len();
            }
        }
        let chunks = work::alone_if(total <= 4 * tuning.table_rows, || {
            work::map(jobs.into_iter(), |(number, shards, first, offset, entries)| {
                let source = &sources[number];
                // Short rows get loops of their own, with the stride known.
                let starts = match source.mask.len() {
                    1 => source.sort(1, first, entries, shards),
                    2 => source.sort(2, first, entries, shards),
                    4 => source.sort(4, first, entries, shards),
                    8 => source.sort(8, first, entries, shards),
                    stride => source.sort(stride, first, entries, shards),
                };
                Ok((number, Chunk { offset, starts }))
            })
        })?;
        self.chunks.clear();
        self.chunks.resize_with(sources.len(), Vec::new);
        chunks.into_iter().for_each(|(number, chunk)| self.chunks[number].push(chunk));
        Ok(())
    }
}

impl Source<'_> {
    /// Fills `entries` with the members from `first` on, sorted by shard, and returns where
    /// each shard starts.
    #[inline(always)]
    fn sort(&self, stride: usize, first: usize, entries: &mut [Entry], shards: usize) -> Vec<u32> {
        let (words, mask) = (&self.rows.words[..], &self.mask[..stride]);
        let row = |id: u32| &words[id as usize * stride..][..stride];
        let ids = (first..first + entries.len()).map(|at| self.members.id(at));
        let hashes: Vec<u32> = ids.clone().map(|id| hash(row(id), mask)).collect();
        let mut starts =
            count_sort_starts(shards, hashes.iter().map(|&hash| shard_of(hash, shards)));
        for (id, hash) in ids.zip(hashes) {
            let next = &mut starts[shard_of(hash, shards) + 1];
            let sketch = if self.sketch_words == 1 {
                sketch(row(id), 1, 0)
            } else {
                sketch(row(id), self.sketch_words, 0)
            };
            entries[*next as usize] = (sketch, id, hash);
            *next += 1;
        }
        starts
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
