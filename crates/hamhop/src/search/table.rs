//! The second pass of a radix sort: one shard sorted into buckets, ready for the kernel.

use std::ops::Range;

use super::partition::{Shard, count_sort_starts};
use super::sketches::{STEP, Sketches};
use crate::rows::Rows;

/// About this many rows share a bucket by chance. The kernel takes them in one step anyway.
const BUCKET_ROWS: usize = 6;

/// Rows in buckets, such that rows that agree on a mask are in the same one.
#[derive(Debug)]
pub(super) struct Table {
    pub sketches: Sketches,
    /// By bucket, its first place, and then the number of rows.
    pub starts: Vec<u32>,
}

impl Table {
    /// The number of buckets that suits `len` rows.
    pub fn buckets_for(len: usize) -> usize {
        (len / BUCKET_ROWS).next_power_of_two()
    }

    /// The table for one `shard` of `rows`.
    pub fn new(rows: &Rows, sketch_words: usize, shard: Shard, buckets: usize) -> Self {
        let len = shard.len();
        debug_assert!(buckets.is_power_of_two());
        let bucket = |hash: u32| hash as usize & (buckets - 1);
        let mut starts = count_sort_starts(buckets, shard.iter().map(|&(.., hash)| bucket(hash)));
        let mut sketches = Sketches::blank(len, sketch_words);
        let (ids, firsts) = (&mut sketches.ids[..], &mut sketches.columns[..]);
        shard.iter().for_each(|&(sketch, id, hash)| {
            let next = &mut starts[bucket(hash) + 1];
            (firsts[*next as usize], ids[*next as usize]) = (sketch, id);
            *next += 1;
        });
        sketches.fill(1, rows);
        Table { sketches, starts }
    }

    /// The bucket for `hash`.
    #[inline]
    pub fn bucket(&self, hash: u32) -> usize {
        hash as usize & (self.starts.len() - 2)
    }

    #[inline]
    pub fn places(&self, bucket: usize) -> Range<usize> {
        self.starts[bucket] as usize..self.starts[bucket + 1] as usize
    }

    /// The buckets with more than `most` rows.
    pub fn fuller_than(&self, most: usize) -> impl Iterator<Item = usize> {
        let buckets = self.starts.windows(2).enumerate();
        buckets
            .filter(move |(_, span)| (span[1] - span[0]) as usize > most)
            .map(|(bucket, _)| bucket)
    }

    /// By place, the one of `values` that goes with its bucket.
    pub fn by_place(&self, values: &[u32]) -> Vec<u32> {
        // Each bucket writes a whole step, and the next one writes over what was too much.
        let mut all = vec![0; self.sketches.len() + STEP];
        for (span, &value) in self.starts.windows(2).zip(values) {
            let (start, end) = (span[0] as usize, span[1] as usize);
            all[start..start + STEP].fill(value);
            if end > start + STEP {
                all[start..end].fill(value);
            }
        }
        all.truncate(self.sketches.len());
        all
    }
}
