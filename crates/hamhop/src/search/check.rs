//! Turns what the kernel has flagged into edges.
//!
//! In dense data no branch on a single pair can be predicted. So each stage here runs over a whole
//! batch, writes every result, and only counts the ones to keep.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask32x16, u32x16};

use super::block::{Block, Flags, STEP};
use super::join::Edge;
use super::rule::Rule;
use crate::rows::Rows;

/// The question, and room for the stages.
pub(super) struct Checker<'a> {
    rows: &'a Rows,
    /// The item number of row 0.
    first: u32,
    k: usize,
    rule: Rule<'a>,
    /// The two rows of each candidate.
    ends: [Vec<u32>; 2],
    changes: Vec<u64>,
    edges: Vec<Edge>,
}

impl<'a> Checker<'a> {
    pub fn new(rows: &'a Rows, first: u32, k: usize, rule: Rule<'a>) -> Self {
        Checker {
            rows,
            first,
            k,
            rule,
            ends: Default::default(),
            changes: Vec::new(),
            edges: Vec::new(),
        }
    }

    /// The `flagged` pairs of `block` that are within k and belong to the rule.
    pub fn edges(&mut self, level: Level, block: &Block, flagged: &[Flags]) -> &[Edge] {
        let kept = dispatch!(level, simd => self.check(simd, block, flagged));
        &self.edges[..kept]
    }

    #[inline(always)]
    fn check<S: Simd>(&mut self, simd: S, block: &Block, flagged: &[Flags]) -> usize {
        let len: usize = flagged.iter().map(|flags| flags.lanes.count_ones() as usize).sum();
        self.ends.iter_mut().for_each(|ends| ends.resize(len + STEP, 0));
        let [a, b] = &mut self.ends;
        let mut at = 0;
        for &Flags { row, start, lanes } in flagged {
            let others = u32x16::from_slice(simd, &block.ids[start as usize..][..STEP]);
            others
                .compress(mask32x16::from_bitmask(simd, lanes.into()))
                .store_slice(&mut b[at..at + STEP]);
            a[at..at + STEP].fill(block.ids[row as usize]);
            at += lanes.count_ones() as usize;
        }

        let (rows, first, k) = (self.rows, self.first, self.k);
        let candidates = a[..len].iter().zip(&b[..len]);
        self.edges.resize(len, Edge::default());
        let (edges, mut kept) = (&mut self.edges[..], 0);
        let mut offer = |(&a, &b): (&u32, &u32), distance, belongs: bool| {
            edges[kept] = Edge { a: first + a, b: first + b, distance };
            kept += usize::from(belongs);
        };
        if rows.layout.width == 1 {
            // These rows are their own sketches, so only the rule is left to check.
            self.changes.clear();
            self.changes.extend(
                candidates.clone().map(|(&a, &b)| rows.words[a as usize] ^ rows.words[b as usize]),
            );
            self.changes.resize(len.next_multiple_of(STEP), 0);
            let mut candidates = candidates;
            for changes in self.changes.as_chunks::<STEP>().0 {
                let belong = self.rule.accepts_each(simd, changes);
                for ((lane, &changed), ends) in changes.iter().enumerate().zip(candidates.by_ref())
                {
                    offer(ends, rows.layout.nonzero(changed).count_ones(), belong >> lane & 1 == 1);
                }
            }
        } else {
            for ends in candidates {
                let (distance, belongs) =
                    self.rule.judge(&rows.layout, k, rows.row(*ends.0), rows.row(*ends.1));
                offer(ends, distance, belongs);
            }
        }
        kept
    }
}
