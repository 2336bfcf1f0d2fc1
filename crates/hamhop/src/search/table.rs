//! The second pass of a radix partition: one part sorted into buckets, ready for the kernel.

use std::ops::Range;

use super::block::{Block, STEP};
use super::spread::{Source, Spread, count_sort_starts};

/// About this many rows share a bucket by chance. The kernel takes them in one step anyway.
const BUCKET_ROWS: usize = 6;

/// Rows in buckets, such that rows that agree on a mask are in the same one.
#[derive(Debug)]
pub(super) struct Table {
    pub block: Block,
    starts: Vec<u32>,
}

impl Table {
    /// The table for one `part` of the `spread` of `source`.
    pub fn new(source: &Source, spread: &Spread, part: usize) -> Self {
        let len = spread.part_len(part);
        let buckets = (len / BUCKET_ROWS).next_power_of_two();
        let bucket = |hash: u32| hash as usize & (buckets - 1);
        let mut starts =
            count_sort_starts(buckets, spread.part(part).map(|&(.., hash)| bucket(hash)));
        let mut block = Block::blank(len, source.depth);
        let (ids, firsts) = (&mut block.ids[..], &mut block.columns[..]);
        spread.part(part).for_each(|&(sketch, id, hash)| {
            let next = &mut starts[bucket(hash) + 1];
            (firsts[*next as usize], ids[*next as usize]) = (sketch, id);
            *next += 1;
        });
        block.fill(1, source.rows);
        Table { block, starts }
    }

    /// The place in the block of the bucket for `hash`.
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
        let mut ends = vec![0; self.block.len() + STEP];
        for span in self.starts.windows(2) {
            let (start, end) = (span[0] as usize, span[1] as usize);
            ends[start..start + STEP].fill(span[1]);
            if end > start + STEP {
                ends[start..end].fill(span[1]);
            }
        }
        ends.truncate(self.block.len());
        ends
    }
}
