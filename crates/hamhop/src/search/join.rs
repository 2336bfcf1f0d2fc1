//! All pairs of rows within k.
//!
//! The join is a stack of independent [`Part`]s, each one mask over one set of rows. A round takes
//! some parts, spreads their rows, and scans the buckets on all threads. Crowded buckets come back
//! as new parts. Nothing depends on timing, so edges leave in the same order on any machine.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use super::block::{Block, Flags, STEP, Within};
use super::check::Checker;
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
/// The fewest rows in one job of a scan. Each tile is loaded once for all of them.
const JOB_ROWS: usize = 16;
/// About the number of word comparisons in one job of a scan.
const JOB_WORDS: usize = 1 << 22;
/// A round that costs less than this ends before a second thread could help.
const SMALL_ROUND: usize = 1 << 14;
/// The steps with candidates that gather before they are checked.
const FLAGGED: usize = 256;

/// Two items within k, the lower number first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    pub a: u32,
    pub b: u32,
    pub distance: u32,
}

/// Finds the edges inside each of `sets`: distinct rows, with the item number of the first. Threads
/// turn edges into output with `emit`, and `take` gets that output in a fixed order. Either may
/// halt it.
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
        let (crowded, halted) = (Mutex::new(Vec::new()), AtomicBool::new(false));

        let run = |(number, (part, job)): (usize, &(&Part<'a>, Job)), outbox: &mut Outbox<T>| {
            work::report((done + weight * number as f64 / jobs.len() as f64) / total);
            let tasks =
                part.run(job, &mut |edges| emit(edges, outbox).and_then(|()| outbox.spill()));
            let tasks = tasks.inspect_err(|_| halted.store(true, Relaxed))?;
            crowded
                .lock()
                .expect("no job panics")
                .extend(tasks.into_iter().map(|task| (number, task)));
            Ok(())
        };
        let small = round.iter().map(Part::rough_cost).sum::<usize>() < SMALL_ROUND;
        work::alone_if(small, || work::in_order(jobs.iter().enumerate(), run, &mut take))?;

        if halted.into_inner() {
            break;
        }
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
            let rows = (JOB_WORDS / (len * task.depth)).max(JOB_ROWS);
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
            // Groups come first. A large one is then a crowded bucket, and gets a plan that suits
            // it.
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

    /// About the time that it takes, counted in rows put in tables.
    fn rough_cost(&self) -> usize {
        let (len, depth) = (self.task.members.len(), self.task.depth);
        len * depth * if self.task.scan.is_some() { 1 + len / 64 } else { self.task.planner.k }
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
        let Planner { rows, k, tuning, .. } = task.planner;
        let within = Within { layout: &rows.layout, k, level: tuning.level };
        let checker = Checker::new(rows, task.first, k, self.rule());
        let mut scanner = Scanner { within, checker, flagged: Vec::new(), len: 0, emit };
        let mut crowded = Vec::new();
        match (job, &task.scan, self.source()) {
            (Job::Scan(rows), Some(block), _) => {
                let block =
                    block.get_or_init(|| Block::of(task.planner.rows, &task.members, task.depth));
                let tile = (TILE_WORDS / block.depth).max(64);
                for from in (rows.start..block.len()).step_by(tile) {
                    let end = block.len().min(from + tile);
                    scanner.scan(
                        block,
                        rows.start,
                        from,
                        &vec![end as u32; rows.end.min(end) - rows.start],
                    )?;
                }
                scanner.check(block)?;
            }
            (Job::Table(spread, at), _, Some(source)) => {
                let table = Table::new(&source, spread, *at);
                let mut ends = table.ends();
                for bucket in table.crowded(task.planner.most_uncrowded(task.depth)) {
                    let members = Members::These(table.block.ids[bucket.clone()].to_vec());
                    crowded.push(Task::new(task.planner, task.first, members, self.rule()));
                    // Here its rows then meet nothing.
                    bucket.for_each(|place| ends[place] = place as u32 + 1);
                }
                scanner.scan(&table.block, 0, 0, &ends)?;
                scanner.check(&table.block)?;
            }
            _ => unreachable!("a job is of the same kind as its task"),
        }
        Ok(crowded)
    }
}

/// Runs the kernel on one block, and has its candidates checked a batch at a time.
struct Scanner<'a> {
    within: Within<'a>,
    checker: Checker<'a>,
    /// The first `len` are waiting to be checked.
    flagged: Vec<Flags>,
    len: usize,
    emit: &'a mut dyn FnMut(&[Edge]) -> Result<(), Halted>,
}

impl Scanner<'_> {
    /// Compares each row from `first` on with the later ones from `from` up to its place in `ends`.
    fn scan(
        &mut self,
        block: &Block,
        first: usize,
        from: usize,
        ends: &[u32],
    ) -> Result<(), Halted> {
        for (first, ends) in (first..).step_by(JOB_ROWS).zip(ends.chunks(JOB_ROWS)) {
            let farthest = ends.iter().fold(0, |farthest, &end| end.max(farthest)) as usize;
            let room = self.len + ends.len() * ((farthest - from.max(first)) / STEP + 1);
            if self.flagged.len() < room {
                self.flagged.resize(room + FLAGGED, Flags::default());
            }
            self.len += block.pairs(self.within, first, from, ends, &mut self.flagged[self.len..]);
            if self.len >= FLAGGED {
                self.check(block)?;
            }
        }
        Ok(())
    }

    fn check(&mut self, block: &Block) -> Result<(), Halted> {
        let flagged = &self.flagged[..std::mem::take(&mut self.len)];
        let edges = self.checker.edges(self.within.level, block, flagged);
        if edges.is_empty() { Ok(()) } else { (self.emit)(edges) }
    }
}
