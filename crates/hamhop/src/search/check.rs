//! Turns what the kernel has flagged into edges.
//!
//! In dense data no branch on a single pair can be predicted. So each stage here runs over a whole
//! batch, writes every result, and only counts the ones to keep.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask32x16, u32x16};

use super::criterion::Criterion;
use super::found::Edge;
use super::rule::Rule;
use super::sketches::{Flags, STEP, Sketches, Spans, Within};
use crate::rows::Rows;
use crate::work::{self, Halted};

/// Where a job sends its edges.
pub(super) type Emit<'a> = &'a mut dyn FnMut(&[Edge]) -> Result<(), Halted>;

/// The steps with candidates that gather before they are checked.
const FLAGGED: usize = 256;
/// The rows that go to the kernel at a time.
const KERNEL_ROWS: usize = 16;

/// Runs the kernel on some sketches, and has its candidates checked a batch at a time.
pub(super) struct Scanner<'a> {
    listed: &'a Sketches,
    probes: &'a Sketches,
    within: Within<'a>,
    checker: Checker<'a>,
    /// The first `len` are waiting to be checked.
    flagged: Vec<Flags>,
    len: usize,
    emit: Emit<'a>,
}

impl<'a> Scanner<'a> {
    pub fn new(
        listed: &'a Sketches,
        probes: &'a Sketches,
        within: Within<'a>,
        checker: Checker<'a>,
        emit: Emit<'a>,
    ) -> Self {
        Scanner { listed, probes, within, checker, flagged: Vec::new(), len: 0, emit }
    }

    /// Compares probes with the rows in their `spans`.
    pub fn scan(&mut self, spans: Spans) -> Result<(), Halted> {
        for spans in work::ranges(spans.ends.len(), KERNEL_ROWS).map(|some| spans.slice(some)) {
            let room = self.len + spans.ends.len() * (spans.longest() / STEP + 1);
            if self.flagged.len() < room {
                self.flagged.resize(room + FLAGGED, Flags::default());
            }
            let free = &mut self.flagged[self.len..];
            self.len += self.listed.pairs(self.within, self.probes, spans, free);
            if self.len >= FLAGGED {
                self.check()?;
            }
        }
        Ok(())
    }

    /// Emits the edges among the candidates so far.
    pub fn check(&mut self) -> Result<(), Halted> {
        let flagged = &self.flagged[..std::mem::take(&mut self.len)];
        let edges = self.checker.edges(self.within.level, [self.probes, self.listed], flagged);
        if edges.is_empty() { Ok(()) } else { (self.emit)(edges) }
    }
}

/// The question, and room for the stages.
pub(super) struct Checker<'a> {
    rows: &'a Rows,
    /// The item number of row 0.
    first: u32,
    /// The rows of the probes, if they are not listed ones.
    queries: Option<&'a Rows>,
    criterion: &'a Criterion,
    /// Whether the kernel's word is final, so that only the rule is left to check.
    trusts_kernel: bool,
    rule: Rule<'a>,
    /// The two rows of each candidate.
    ends: [Vec<u32>; 2],
    changes: Vec<u64>,
    edges: Vec<Edge>,
}

impl<'a> Checker<'a> {
    pub fn new(
        rows: &'a Rows,
        first: u32,
        queries: Option<&'a Rows>,
        criterion: &'a Criterion,
        reach: u32,
        rule: Rule<'a>,
    ) -> Self {
        Checker {
            rows,
            first,
            queries,
            criterion,
            // A row of one word is its own sketch.
            trusts_kernel: rows.layout.stride == 1 && criterion.is_just(reach),
            rule,
            ends: Default::default(),
            changes: Vec::new(),
            edges: Vec::new(),
        }
    }

    /// The edge between the rows of a probe and of a member.
    #[inline(always)]
    pub fn edge(&self, probe: u32, member: u32, distance: u32) -> Edge {
        edge(self.queries.is_some(), self.first, probe, member, distance)
    }

    /// The `flagged` pairs of `sketches` that are neighbours and belong to the rule.
    fn edges(&mut self, level: Level, sketches: [&Sketches; 2], flagged: &[Flags]) -> &[Edge] {
        let kept = dispatch!(level, simd => self.check(simd, sketches, flagged));
        &self.edges[..kept]
    }

    #[inline(always)]
    fn check<S: Simd>(
        &mut self,
        simd: S,
        [probes, listed]: [&Sketches; 2],
        flagged: &[Flags],
    ) -> usize {
        let len: usize = flagged.iter().map(|flags| flags.lanes.count_ones() as usize).sum();
        self.ends.iter_mut().for_each(|ends| ends.resize(len + STEP, 0));
        let [a, b] = &mut self.ends;
        let mut at = 0;
        for &Flags { row, start, lanes } in flagged {
            let others = u32x16::from_slice(simd, &listed.ids[start as usize..][..STEP]);
            others
                .compress(mask32x16::from_bitmask(simd, lanes.into()))
                .store_slice(&mut b[at..at + STEP]);
            a[at..at + STEP].fill(probes.ids[row as usize]);
            at += lanes.count_ones() as usize;
        }

        let (rows, first, is_query) = (self.rows, self.first, self.queries.is_some());
        let probe_rows = self.queries.unwrap_or(rows);
        let candidates = a[..len].iter().zip(&b[..len]);
        self.edges.resize(len, Edge::default());
        let (edges, mut kept) = (&mut self.edges[..], 0);
        let mut offer = |(&a, &b): (&u32, &u32), distance, belongs: bool| {
            edges[kept] = edge(is_query, first, a, b, distance);
            kept += usize::from(belongs);
        };
        if self.trusts_kernel {
            self.changes.clear();
            self.changes.extend(
                candidates
                    .clone()
                    .map(|(&a, &b)| probe_rows.words[a as usize] ^ rows.words[b as usize]),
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
                let (a, b) = (probe_rows.row(*ends.0), rows.row(*ends.1));
                let (distance, is_near) = self.criterion.judge(a, b);
                offer(ends, distance, is_near && self.rule.accepts(a, b));
            }
        }
        kept
    }
}

#[inline(always)]
fn edge(is_query: bool, first: u32, probe: u32, member: u32, distance: u32) -> Edge {
    match is_query {
        true => Edge { a: probe, b: first + member, distance },
        false => Edge { a: first + probe.min(member), b: first + probe.max(member), distance },
    }
}
