//! The vector kernel: one row against a run of others.
//!
//! It compares *sketches*: a row's words folded by XOR into fewer words. A field of two sketches
//! differs only if one of the positions folded into it does, so their distance never exceeds that
//! of the rows. What passes is a candidate, and is checked against the whole row later.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::Members;
use crate::rows::{Layout, Rows};

/// The rows compared in one step.
const STEP: usize = 16;

/// Word `column` of the sketch of `row` in `depth` words.
#[inline(always)]
pub(super) fn sketch(row: &[u64], depth: usize, column: usize) -> u64 {
    let (mut word, mut at) = (0, column);
    while let Some(next) = row.get(at) {
        word ^= next;
        at += depth;
    }
    word
}

/// Sketches laid out for vector loads, with the number of the row that each stands for.
#[derive(Debug)]
pub(super) struct Block {
    pub ids: Vec<u32>,
    /// The words in a sketch.
    pub depth: usize,
    /// One column for each word of a sketch, padded so that a step may start at any row.
    pub columns: Vec<u64>,
}

/// The test that the kernel applies.
#[derive(Clone, Copy)]
pub(super) struct Within<'a> {
    pub layout: &'a Layout,
    pub k: usize,
    pub level: Level,
}

/// Calls `$body::<DEPTH, BITS>` with the constants that suit the block. A `DEPTH` of 0 means any.
macro_rules! specialise {
    ($block:expr, $within:expr, $body:ident($($argument:expr),*)) => {
        dispatch!($within.level, simd => match ($block.depth, $within.layout.bits) {
            (1, 1) => $block.$body::<_, 1, true>(simd, $within, $($argument),*),
            (2, 1) => $block.$body::<_, 2, true>(simd, $within, $($argument),*),
            (_, 1) => $block.$body::<_, 0, true>(simd, $within, $($argument),*),
            (1, _) => $block.$body::<_, 1, false>(simd, $within, $($argument),*),
            (_, _) => $block.$body::<_, 0, false>(simd, $within, $($argument),*),
        })
    };
}

impl Block {
    /// A block of `len` blank rows.
    pub fn blank(len: usize, depth: usize) -> Self {
        Block { ids: vec![0; len], depth, columns: vec![0; depth * (len + STEP)] }
    }

    /// The block of `members`, in their order.
    pub fn of(rows: &Rows, members: &Members, depth: usize) -> Self {
        let mut block = Block::blank(members.len(), depth);
        block.ids.iter_mut().enumerate().for_each(|(at, id)| *id = members.id(at));
        block.fill(0, rows);
        block
    }

    /// Fills the columns from `first` on with the sketches of the rows that the block names.
    pub fn fill(&mut self, first: usize, rows: &Rows) {
        if first == self.depth {
            return;
        }
        let stride = self.stride();
        for (at, &id) in self.ids.iter().enumerate() {
            let row = rows.row(id);
            for column in first..self.depth {
                self.columns[column * stride + at] = sketch(row, self.depth, column);
            }
        }
    }

    /// Adds to `found` the candidate pairs of a row in `rows` and a later one in `others`.
    pub fn pairs(
        &self,
        within: Within,
        rows: Range<usize>,
        others: Range<usize>,
        found: &mut Vec<[u32; 2]>,
    ) {
        specialise!(self, within, pairs_with(rows, others, found));
    }

    /// Adds to `found` the candidates in `others` for the row with the sketch `query`.
    pub fn near(&self, within: Within, query: &[u64], others: Range<usize>, found: &mut Vec<u32>) {
        specialise!(
            self,
            within,
            scan(
                #[inline(always)]
                |column| query[column],
                others,
                #[inline(always)]
                |id| found.push(id)
            )
        );
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        self.ids.len() + STEP
    }

    #[inline(always)]
    fn pairs_with<S: Simd, const DEPTH: usize, const BITS: bool>(
        &self,
        simd: S,
        within: Within,
        rows: Range<usize>,
        others: Range<usize>,
        found: &mut Vec<[u32; 2]>,
    ) {
        let (columns, stride) = (&self.columns[..], self.stride());
        for at in rows {
            self.scan::<S, DEPTH, BITS>(
                simd,
                within,
                #[inline(always)]
                |column| columns[column * stride + at],
                others.start.max(at + 1)..others.end,
                #[inline(always)]
                |id| found.push([self.ids[at], id]),
            );
        }
    }

    #[inline(always)]
    fn scan<S: Simd, const DEPTH: usize, const BITS: bool>(
        &self,
        simd: S,
        within: Within,
        query: impl Fn(usize) -> u64,
        others: Range<usize>,
        mut found: impl FnMut(u32),
    ) {
        let (columns, stride) = (&self.columns[..], self.stride());
        let kernel = Kernel::<S, BITS>::new(simd, within.layout);
        let k = u64x8::splat(simd, within.k as u64);
        let steps = others.len().div_ceil(STEP);
        let column = |column: usize| {
            &columns[column * stride + others.start..].as_chunks::<STEP>().0[..steps]
        };
        // The first two columns stay in registers, and are all that most searches have.
        let second = usize::from(DEPTH == 2);
        let (firsts, seconds, query_first, query_second) =
            (column(0), column(second), query(0), query(second));

        for step in 0..steps {
            let mut distances = kernel.add([u64x8::splat(simd, 0); 2], query_first, &firsts[step]);
            if DEPTH == 2 {
                distances = kernel.add(distances, query_second, &seconds[step]);
            } else if DEPTH == 0 {
                for at in 1..self.depth {
                    distances = kernel.add(distances, query(at), &column(at)[step]);
                }
            }
            let [low, high] = distances;
            if low.min(high).simd_le(k).any_true() {
                let start = others.start + step * STEP;
                let mut lanes = low.simd_le(k).to_bitmask() | high.simd_le(k).to_bitmask() << 8;
                lanes &= (1 << (others.end - start).min(STEP)) - 1;
                while lanes != 0 {
                    found(self.ids[start + lanes.trailing_zeros() as usize]);
                    lanes &= lanes - 1;
                }
            }
        }
    }
}

/// [`Layout::nonzero`] and a count, on vectors. With `BITS`, each bit is a field already.
#[derive(Clone, Copy)]
struct Kernel<S: Simd, const BITS: bool> {
    simd: S,
    tops: u64x8<S>,
    lows: u64x8<S>,
}

impl<S: Simd, const BITS: bool> Kernel<S, BITS> {
    #[inline(always)]
    fn new(simd: S, layout: &Layout) -> Self {
        Kernel {
            simd,
            tops: u64x8::splat(simd, layout.tops),
            lows: u64x8::splat(simd, layout.lows),
        }
    }

    /// Adds the distances from `query` to each of `words`.
    #[inline(always)]
    fn add(self, [low, high]: [u64x8<S>; 2], query: u64, words: &[u64; STEP]) -> [u64x8<S>; 2] {
        [low + self.distances(query, &words[..8]), high + self.distances(query, &words[8..])]
    }

    #[inline(always)]
    fn distances(self, query: u64, words: &[u64]) -> u64x8<S> {
        let changed = u64x8::from_slice(self.simd, words) ^ query;
        if BITS { changed } else { (((changed & self.lows) + self.lows) | changed) & self.tops }
            .count_ones()
    }
}
