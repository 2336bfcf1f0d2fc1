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
    starts: Vec<u32>,
}

impl Table {
    /// The table for one `shard` of `rows`.
    pub fn new(rows: &Rows, sketch_words: usize, shard: Shard) -> Self {
        let len = shard.len();
        let buckets = (len / BUCKET_ROWS).next_power_of_two();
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

    /// The places of the bucket for `hash`.
    #[inline]
    pub fn bucket(&self, hash: u32) -> Range<usize> {
        let bucket = hash as usize & (self.starts.len() - 2);
        self.starts[bucket] as usize..self.starts[bucket + 1] as usize
    }

    /// The places of the buckets with more than `most` rows.
    pub fn crowded(&self, most: usize) -> impl Iterator<Item = Range<usize>> {
        self.starts
            .windows(2)
            .map(|span| span[0] as usize..span[1] as usize)
            .filter(move |bucket| bucket.len() > most)
    }

    /// By place, the end of its bucket.
    pub fn ends(&self) -> Vec<u32> {
        // Each bucket writes a whole step, and the next one writes over what was too much.
        let mut ends = vec![0; self.sketches.len() + STEP];
        for span in self.starts.windows(2) {
            let (start, end) = (span[0] as usize, span[1] as usize);
            ends[start..start + STEP].fill(span[1]);
            if end > start + STEP {
                ends[start..end].fill(span[1]);
            }
        }
        ends.truncate(self.sketches.len());
        ends
    }
}
