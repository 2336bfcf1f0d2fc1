//! All pairs of rows within k.
//!
//! The join is a stack of independent [`Part`]s, each one mask over one set of rows. A round takes
//! some parts, spreads their rows, and scans the buckets on all threads. Crowded buckets come back
//! as new parts. Nothing depends on timing, so edges leave in the same order on any machine.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};

use fearless_simd::dispatch;

use super::block::{Block, Within};
use super::plan::{Planner, Purpose};
use super::rule::{Rule, group_mask};
use super::spread::{Source, Spread, spread};
use super::table::Table;
use super::{Members, Radius, Tuning};
use crate::rows::Rows;
use crate::work::{self, Halted, Outbox};

/// How many times rows may be split by masks. Each time multiplies the parts.
const MOST_SPLITS: usize = 4;
/// The sketch words that a scan keeps in the nearest cache.
const TILE_WORDS: usize = 2048;
/// The rows that meet one tile before their candidates are checked.
const TILE_ROWS: usize = 32;
/// About the number of word comparisons in one job of a scan.
const JOB_WORDS: usize = 1 << 22;
/// The candidates that gather before they are checked.
const CANDIDATES: usize = 1024;

/// Two items within k, the lower number first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    pub a: u32,
    pub b: u32,
    pub distance: u32,
}

/// Finds the edges inside each of `sets`: distinct rows, with the item number of the first. Threads
/// turn edges into output with `emit`, and `take` gets that output in a fixed order.
pub(super) fn join<'a, T: Send, E: Send>(
    sets: impl DoubleEndedIterator<Item = (&'a Rows, u32)>,
    radius: Radius,
    tuning: &'a Tuning,
    emit: impl Fn(&[Edge], &mut Outbox<T>) -> Result<(), Halted> + Sync,
    mut take: impl FnMut(&mut Vec<T>) -> Result<(), E> + Send,
) -> Result<(), E> {
    let roots = sets.rev().filter_map(|(rows, first)| Task::root(rows, first, radius, tuning));
    let mut stack: Vec<Part> = roots.flat_map(|task| task.parts(true)).collect();
    let total = stack.iter().map(|part| part.weight).sum::<f64>();
    let (mut done, mut room) = (0.0, Vec::new());

    while !stack.is_empty() {
        let round = next_round(&mut stack, tuning.round_rows);
        let sources: Vec<Source> = round.iter().filter_map(Part::source).collect();
        let spreads = spread(&sources, &mut room, tuning);
        let jobs = jobs(&round, &spreads);
        let weight = round.iter().map(|part| part.weight).sum::<f64>();
        let crowded = Mutex::new(Vec::new());

        let run = |(number, (part, job)): (usize, &(&Part<'a>, Job)), outbox: &mut Outbox<T>| {
            work::report((done + weight * number as f64 / jobs.len() as f64) / total);
            let tasks =
                part.run(job, &mut |edges| emit(edges, outbox).and_then(|()| outbox.spill()))?;
            crowded
                .lock()
                .expect("no job panics")
                .extend(tasks.into_iter().map(|task| (number, task)));
            Ok(())
        };
        let small =
            round.iter().map(|part| part.task.members.len() * part.task.depth).sum::<usize>()
                < 2000;
        work::alone_if(small, || work::in_order(jobs.iter().enumerate(), run, &mut take))?;

        let mut crowded = crowded.into_inner().expect("no job panics");
        crowded.sort_by_key(|&(number, _)| number);
        stack.extend(crowded.into_iter().flat_map(|(_, task)| task.parts(false)));
        done += weight;
    }
    Ok(())
}

/// Takes parts from the top of `stack` while they fit in `rows`, and at least one.
fn next_round<'a>(stack: &mut Vec<Part<'a>>, rows: usize) -> Vec<Part<'a>> {
    let mut taken = 0;
    std::iter::from_fn(|| {
        let part = stack.pop_if(|part| taken == 0 || taken + part.task.members.len() <= rows)?;
        taken += part.task.members.len();
        Some(part)
    })
    .collect()
}

/// Cuts the parts of a round into jobs. `spreads` are those of the parts that have a mask.
fn jobs<'r, 'a>(round: &'r [Part<'a>], spreads: &'r [Spread]) -> Vec<(&'r Part<'a>, Job<'r>)> {
    let mut spreads = spreads.iter();
    let mut jobs = Vec::new();
    for part in round {
        let task = &part.task;
        if task.scan.is_some() {
            let len = task.members.len();
            let rows =
                (JOB_WORDS / (len * task.depth)).max(TILE_ROWS / 2).next_multiple_of(TILE_ROWS / 2);
            jobs.extend(work::ranges(len, rows).map(|rows| (part, Job::Scan(rows))));
        } else if let Some(spread) = spreads.next() {
            jobs.extend((0..spread.parts).map(|at| (part, Job::Table(spread, at))));
        }
    }
    jobs
}

/// A set of rows with its plan.
struct Task<'a> {
    /// For its crowded buckets.
    planner: Planner<'a>,
    /// The item number of row 0.
    first: u32,
    members: Members,
    depth: usize,
    /// The masks that came before this task, then its own, end to end.
    masks: Vec<u64>,
    /// The number of the first mask of its own.
    own: usize,
    /// If every member is to meet every other: their sketches, made by the first job to need them.
    scan: Option<OnceLock<Block>>,
}

/// One mask of one task. It needs nothing from any other part.
struct Part<'a> {
    task: Arc<Task<'a>>,
    mask: usize,
    /// Its share in progress reports.
    weight: f64,
}

enum Job<'a> {
    /// These members against all later ones.
    Scan(Range<usize>),
    /// The buckets of this part of a spread.
    Table(&'a Spread<'a>, usize),
}

impl<'a> Task<'a> {
    /// The task for a whole set, unless it cannot hold a pair.
    fn root(rows: &'a Rows, first: u32, radius: Radius, tuning: &'a Tuning) -> Option<Self> {
        let mut k = radius.at(rows.layout.length);
        // Codes whose bit counts are all even, or all odd, are an even distance apart.
        let parity = |row: &[u64]| row.iter().fold(0, |all, word| all ^ word).count_ones() % 2;
        if k % 2 == 1
            && rows.layout.bits == 1
            && rows.iter().all(|row| parity(row) == parity(rows.row(0)))
        {
            k -= 1;
        }
        if k == 0 || rows.len() < 2 {
            return None;
        }
        let planner = Planner { rows, k, purpose: Purpose::Join, splits: MOST_SPLITS, tuning };
        let (members, groups) = (Members::All(rows.len()), group_mask(&rows.layout));
        Some(if rows.layout.grouped {
            // Groups come first. A large one is then a crowded bucket, and gets a plan that suits it.
            let depth = Planner { splits: 0, ..planner }.plan(&members, &groups).depth;
            Task { planner, first, members, depth, masks: groups, own: 0, scan: None }
        } else {
            Task::new(planner, first, members, Rule { earlier: &[], agreed: &groups })
        })
    }

    /// The task for the pairs of `members` that `rule` accepts.
    fn new(planner: Planner<'a>, first: u32, members: Members, rule: Rule) -> Self {
        let plan = planner.plan(&members, rule.agreed);
        let scan = plan.masks.is_empty().then(OnceLock::new);
        let masks = [rule.earlier, if scan.is_some() { rule.agreed } else { &plan.masks }].concat();
        let own = rule.earlier.len() / rule.agreed.len();
        Task { planner: planner.nested(), first, members, depth: plan.depth, masks, own, scan }
    }

    /// Its parts, last first, as a stack wants them. Only a `root` counts towards progress.
    fn parts(self, root: bool) -> impl Iterator<Item = Part<'a>> {
        let masks = self.own..self.masks.len() / self.planner.rows.layout.width;
        let weight = if root { self.members.len() as f64 / masks.len() as f64 } else { 0.0 };
        let task = Arc::new(self);
        masks.rev().map(move |mask| Part { task: Arc::clone(&task), mask, weight })
    }
}

impl<'a> Part<'a> {
    fn rule(&self) -> Rule<'_> {
        Rule::new(&self.task.masks, self.task.planner.rows.layout.width, self.mask)
    }

    /// What to spread, unless this is a scan.
    fn source(&self) -> Option<Source<'_>> {
        let Task { planner, members, depth, scan, .. } = &*self.task;
        scan.is_none().then(|| Source {
            rows: planner.rows,
            members,
            mask: self.rule().agreed,
            depth: *depth,
        })
    }

    /// Emits the edges of `job`, and returns tasks for the buckets that were too crowded.
    fn run(
        &self,
        job: &Job,
        emit: &mut dyn FnMut(&[Edge]) -> Result<(), Halted>,
    ) -> Result<Vec<Task<'a>>, Halted> {
        let task = &*self.task;
        let mut scanner =
            Scanner { task, rule: self.rule(), candidates: Vec::new(), edges: Vec::new(), emit };
        let mut crowded = Vec::new();
        match (job, &task.scan, self.source()) {
            (Job::Scan(rows), Some(block), _) => {
                let block =
                    block.get_or_init(|| Block::of(task.planner.rows, &task.members, task.depth));
                scanner.scan(block, rows.clone(), task.members.len())?;
            }
            (Job::Table(spread, at), _, Some(source)) => {
                let table = Table::new(&source, spread, *at);
                for bucket in table.buckets().filter(|bucket| bucket.len() > 1) {
                    if task.planner.is_crowded(bucket.len(), task.depth) {
                        let members = Members::These(table.block.ids[bucket].to_vec());
                        crowded.push(Task::new(task.planner, task.first, members, self.rule()));
                    } else {
                        scanner.scan(&table.block, bucket.start..bucket.end - 1, bucket.end)?;
                    }
                }
            }
            _ => unreachable!("a job is of the same kind as its task"),
        }
        scanner.check()?;
        Ok(crowded)
    }
}

/// Runs the kernel, and turns its candidates into edges.
struct Scanner<'a> {
    task: &'a Task<'a>,
    rule: Rule<'a>,
    candidates: Vec<[u32; 2]>,
    edges: Vec<Edge>,
    emit: &'a mut dyn FnMut(&[Edge]) -> Result<(), Halted>,
}

impl Scanner<'_> {
    /// Compares each of `rows` with the later rows of `block` before `end`.
    #[inline]
    fn scan(&mut self, block: &Block, rows: Range<usize>, end: usize) -> Result<(), Halted> {
        let Planner { rows: all, k, tuning, .. } = self.task.planner;
        let within = Within { layout: &all.layout, k, level: tuning.level };
        let tile = (TILE_WORDS / block.depth).max(64);
        for start in (rows.start..end).step_by(tile) {
            let others = start..end.min(start + tile);
            for row in (rows.start..rows.end.min(others.end)).step_by(TILE_ROWS) {
                block.pairs(
                    within,
                    row..rows.end.min(row + TILE_ROWS),
                    others.clone(),
                    &mut self.candidates,
                );
                if self.candidates.len() >= CANDIDATES {
                    self.check()?;
                }
            }
        }
        Ok(())
    }

    /// Emits the candidates that are edges and belong to this part.
    fn check(&mut self) -> Result<(), Halted> {
        let Planner { rows, k, tuning, .. } = self.task.planner;
        let (rule, first) = (self.rule, self.task.first);
        self.edges.resize(self.candidates.len(), Edge::default());
        let (edges, mut kept) = (&mut self.edges[..], 0);
        // No vectors here, but dispatching brings the processor's own popcount.
        dispatch!(tuning.level, _ => for &[a, b] in &self.candidates {
            let (distance, belongs) = rule.judge(&rows.layout, k, rows.row(a), rows.row(b));
            edges[kept] = Edge { a: first + a, b: first + b, distance };
            kept += usize::from(belongs);
        });
        self.candidates.clear();
        if kept == 0 { Ok(()) } else { (self.emit)(&self.edges[..kept]) }
    }
}
