//! Turns what the kernel has flagged into edges.
//!
//! In dense data no branch on a single pair can be predicted. So each stage here runs over a whole
//! batch, writes every result, and only counts the ones to keep.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask32x16, u32x16};

use super::found::Edge;
use super::rule::Rule;
use super::sketches::{Flags, STEP, Sketches, Within};
use crate::rows::Rows;
use crate::work::Halted;

/// The steps with candidates that gather before they are checked.
const FLAGGED: usize = 256;
/// The rows that go to the kernel at a time.
const KERNEL_ROWS: usize = 16;

/// Runs the kernel on some sketches, and has its candidates checked a batch at a time.
pub(super) struct Scanner<'a> {
    sketches: &'a Sketches,
    within: Within<'a>,
    checker: Checker<'a>,
    /// The first `len` are waiting to be checked.
    flagged: Vec<Flags>,
    len: usize,
    emit: &'a mut dyn FnMut(&[Edge]) -> Result<(), Halted>,
}

impl<'a> Scanner<'a> {
    pub fn new(
        sketches: &'a Sketches,
        within: Within<'a>,
        checker: Checker<'a>,
        emit: &'a mut dyn FnMut(&[Edge]) -> Result<(), Halted>,
    ) -> Self {
        Scanner { sketches, within, checker, flagged: Vec::new(), len: 0, emit }
    }

    /// Compares each row from `first` on with the later ones from `from` up to its place in `ends`.
    pub fn scan(&mut self, first: usize, from: usize, ends: &[u32]) -> Result<(), Halted> {
        for (first, ends) in (first..).step_by(KERNEL_ROWS).zip(ends.chunks(KERNEL_ROWS)) {
            let farthest = ends.iter().fold(0, |farthest, &end| end.max(farthest)) as usize;
            let room = self.len + ends.len() * ((farthest - from.max(first)) / STEP + 1);
            if self.flagged.len() < room {
                self.flagged.resize(room + FLAGGED, Flags::default());
            }
            let free = &mut self.flagged[self.len..];
            self.len += self.sketches.pairs(self.within, first, from, ends, free);
            if self.len >= FLAGGED {
                self.check()?;
            }
        }
        Ok(())
    }

    /// Emits the edges among the candidates so far.
    pub fn check(&mut self) -> Result<(), Halted> {
        let flagged = &self.flagged[..std::mem::take(&mut self.len)];
        let edges = self.checker.edges(self.within.level, self.sketches, flagged);
        debug_assert!(edges.iter().all(|edge| edge.a < edge.b && edge.distance > 0));
        if edges.is_empty() { Ok(()) } else { (self.emit)(edges) }
    }
}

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

    /// The `flagged` pairs of `sketches` that are within k and belong to the rule.
    fn edges(&mut self, level: Level, sketches: &Sketches, flagged: &[Flags]) -> &[Edge] {
        let kept = dispatch!(level, simd => self.check(simd, sketches, flagged));
        &self.edges[..kept]
    }

    #[inline(always)]
    fn check<S: Simd>(&mut self, simd: S, sketches: &Sketches, flagged: &[Flags]) -> usize {
        let len: usize = flagged.iter().map(|flags| flags.lanes.count_ones() as usize).sum();
        self.ends.iter_mut().for_each(|ends| ends.resize(len + STEP, 0));
        let [a, b] = &mut self.ends;
        let mut at = 0;
        for &Flags { row, start, lanes } in flagged {
            let others = u32x16::from_slice(simd, &sketches.ids[start as usize..][..STEP]);
            others
                .compress(mask32x16::from_bitmask(simd, lanes.into()))
                .store_slice(&mut b[at..at + STEP]);
            a[at..at + STEP].fill(sketches.ids[row as usize]);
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
        if rows.layout.stride == 1 {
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
