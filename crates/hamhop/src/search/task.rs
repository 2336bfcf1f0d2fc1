//! The pieces of a join: some rows with their plan, and the work under each of its masks.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::check::{Checker, Emit, Scanner};
use super::criterion::Criterion;
use super::found::Edge;
use super::members::Members;
use super::partition::{Shard, Source};
use super::plan::{Method, Planner, Purpose};
use super::rule::{Rule, group_mask};
use super::scan::{List, Probe};
use super::sketches::{Sketches, Spans, Within};
use super::slices::Slices;
use super::table::Table;
use super::tuning::Tuning;
use crate::cache::Lazy;
use crate::error::Result;
use crate::rows::Rows;
use crate::trace::{self, lowered};
use crate::work::Halted;

/// How many times rows may be split by masks. Each time multiplies the passes.
pub(super) const MOST_SPLITS: usize = 4;
/// The sketch words that a scan keeps in the nearest cache.
const BLOCK_WORDS: usize = 2048;
/// The fewest probes in one job of a scan. Each block is loaded once for all of them.
const JOB_PROBES: usize = 16;
/// About the number of word comparisons in one job that scans sketches, and the most edges that any
/// job of a scan should find.
const JOB_WORDS: usize = lowered(1 << 22, 1 << 12);

/// What all the tasks on one set of rows ask.
pub(super) struct Question {
    pub rows: Arc<Rows>,
    /// The item number of row 0.
    pub first: u32,
    /// If the probes are queries, their rows. An edge is then a query's row and an item.
    pub queries: Option<Arc<Rows>>,
    pub criterion: Criterion,
    /// The most that neighbours can differ when wildcards are taken for letters.
    pub reach: u32,
    pub tuning: Tuning,
}

/// Some rows with their plan.
pub(super) struct Task {
    question: Arc<Question>,
    members: Members,
    /// The rows that are to meet the members. Without these, each member meets the later ones.
    probes: Option<Members>,
    /// How many more times its crowded buckets may be split.
    splits: usize,
    sketch_words: usize,
    /// The masks that came before this task, then its own, end to end.
    masks: Vec<u64>,
    /// The number of the first mask of its own.
    own: usize,
    way: Way,
}

/// How a task is done. What a scan needs is made by the first job to need it.
enum Way {
    Masks,
    Sketches(OnceLock<(Sketches, Option<Sketches>)>),
    Rows { slices: Option<Lazy<Option<Slices>>>, job_probes: usize },
}

/// One mask of one task. It needs nothing from any other pass.
pub(super) struct Pass {
    task: Arc<Task>,
    mask: usize,
    /// Its share in progress reports.
    pub weight: f64,
}

impl Question {
    /// The task in which `probes` meet `members`, or the members each other, unless none can.
    pub fn into_task(mut self, members: Members, probes: Option<Members>) -> Option<Task> {
        if probes.is_none() {
            // Codes whose bit counts are all even, or all odd, are an even distance apart.
            let parity = |row: &[u64]| row.iter().fold(0, |all, word| all ^ word).count_ones() % 2;
            if self.reach % 2 == 1
                && self.rows.layout.bits == 1
                && self.rows.iter().all(|row| parity(row) == parity(self.rows.row(0)))
            {
                self.reach -= 1;
                self.criterion = self.criterion.narrowed(self.reach);
            }
            if self.reach == 0 || members.len() < 2 {
                return None;
            }
        }
        let (groups, question) = (group_mask(&self.rows.layout), Arc::new(self));
        if !question.rows.layout.grouped {
            let rule = Rule { earlier: &[], agreed: &groups };
            return Some(Task::new(question, members, probes, MOST_SPLITS, rule));
        }
        // Groups come first. A large one is then a crowded bucket, and gets a plan that suits it.
        Some(Task {
            sketch_words: question.planner(0, None).plan(&members, &groups).sketch_words,
            question,
            members,
            probes,
            splits: MOST_SPLITS,
            masks: groups,
            own: 0,
            way: Way::Masks,
        })
    }

    fn planner(&self, splits: usize, probes: Option<&Members>) -> Planner<'_> {
        let purpose = probes.map_or(Purpose::Pairs, |probes| Purpose::Batch(probes.len()));
        let (k, reach) = (self.criterion.k, self.reach);
        Planner { rows: &self.rows, k, reach, purpose, splits, tuning: &self.tuning }
    }

    fn probe_rows(&self) -> &Rows {
        self.queries.as_ref().unwrap_or(&self.rows)
    }
}

impl Task {
    /// The task for those pairs that `rule` accepts.
    fn new(
        question: Arc<Question>,
        members: Members,
        probes: Option<Members>,
        splits: usize,
        rule: Rule,
    ) -> Self {
        let plan = question.planner(splits, probes.as_ref()).plan(&members, rule.agreed);
        let (way, masks) = match &plan.method {
            Method::Masks(masks) => (Way::Masks, &masks[..]),
            Method::Sketches => (Way::Sketches(OnceLock::new()), rule.agreed),
            Method::Rows { sliced, near_share } => {
                let few_edges = JOB_WORDS as f64 / (near_share * members.len() as f64);
                let many_jobs = probes.as_ref().unwrap_or(&members).len() / 24;
                let job_probes = many_jobs.min(few_edges as usize).clamp(JOB_PROBES, 1024);
                (Way::Rows { slices: sliced.then(Lazy::default), job_probes }, rule.agreed)
            }
        };
        Task {
            question,
            members,
            probes,
            splits: splits.saturating_sub(1),
            sketch_words: plan.sketch_words,
            masks: [rule.earlier, masks].concat(),
            own: rule.earlier.len() / rule.agreed.len(),
            way,
        }
    }

    /// Its passes, last first, as a stack wants them. Only a `root` counts towards progress.
    pub fn into_passes(self, root: bool) -> impl Iterator<Item = Pass> {
        let masks = self.own..self.masks.len() / self.question.rows.layout.stride;
        let weight = if root { self.members.len() as f64 / masks.len() as f64 } else { 0.0 };
        let task = Arc::new(self);
        masks.rev().map(move |mask| Pass { task: Arc::clone(&task), mask, weight })
    }

    fn probes(&self) -> &Members {
        self.probes.as_ref().unwrap_or(&self.members)
    }
}

impl Pass {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.task.members.len() + self.task.probes.as_ref().map_or(0, Members::len)
    }

    /// About the time that it takes, counted in rows put in tables.
    pub fn rough_cost(&self) -> usize {
        let each = match self.task.way {
            Way::Masks => self.task.question.reach.max(1) as usize,
            _ => 1 + self.task.probes().len() / 64,
        };
        (self.len() * self.task.sketch_words).saturating_mul(each)
    }

    /// What to partition: nothing for a scan, or else the members and then any probes.
    pub fn sources(&self) -> impl Iterator<Item = Source<'_>> {
        let Task { question, members, probes, sketch_words, way, .. } = &*self.task;
        let (mask, sketch_words, len) = (self.rule().agreed, *sketch_words, self.len());
        let sides = [(&*question.rows, Some(members)), (question.probe_rows(), probes.as_ref())];
        sides.into_iter().filter(|_| matches!(way, Way::Masks)).filter_map(
            move |(rows, members)| {
                Some(Source { rows, members: members?, mask, sketch_words, sharded_as: len })
            },
        )
    }

    /// The jobs of a scan, as places among the probes. Large slices are made here, on all threads.
    pub fn scan_jobs(&self) -> Result<impl Iterator<Item = Range<usize>> + use<>> {
        let task = &*self.task;
        let each = match task.way {
            Way::Rows { job_probes, .. } => {
                if task.members.len() * task.question.rows.layout.stride > 1 << 14 {
                    self.slices()?;
                }
                job_probes
            }
            _ => (JOB_WORDS / (task.members.len() * task.sketch_words)).max(JOB_PROBES),
        };
        Ok(crate::work::ranges(task.probes().len(), each))
    }

    /// Emits the edges of the probes in `places`.
    pub fn scan(&self, places: Range<usize>, emit: Emit) -> Result<(), Halted> {
        let Task { question, members, probes, sketch_words, way, .. } = &*self.task;
        let Way::Sketches(sketches) = way else { return self.scan_rows(places, emit) };
        let (listed, others) = sketches.get_or_init(|| {
            let of_probes = |probes| Sketches::of(question.probe_rows(), probes, *sketch_words);
            (Sketches::of(&question.rows, members, *sketch_words), probes.as_ref().map(of_probes))
        });
        let mut scanner = self.scanner(listed, others.as_ref().unwrap_or(listed), emit);
        let block = (BLOCK_WORDS / sketch_words).max(64);
        let start = if probes.is_some() { 0 } else { places.start };
        for from in (start..listed.len()).step_by(block) {
            let end = listed.len().min(from + block);
            let len =
                if probes.is_some() { places.end } else { places.end.min(end) } - places.start;
            let starts = probes.as_ref().map(|_| vec![from as u32; len]);
            let ends = &vec![end as u32; len];
            scanner.scan(Spans { first: places.start, from, starts: starts.as_deref(), ends })?;
        }
        scanner.check()
    }

    fn scan_rows(&self, places: Range<usize>, emit: Emit) -> Result<(), Halted> {
        let (task, rule) = (&*self.task, self.rule());
        let Question { rows, criterion, tuning, .. } = &*task.question;
        // Without the memory for slices the scan still works. If it was stopped, it soon notices.
        let slices = self.slices().ok().flatten();
        let probe = |place: usize| Probe {
            row: task.question.probe_rows().row(task.probes().id(place)),
            places: if task.probes.is_some() { 0 } else { place + 1 }..task.members.len(),
            bound: criterion.k + 1,
        };
        let mut probes: Vec<Probe> = places.clone().map(probe).collect();
        let (checker, mut edges) = (self.checker(), Vec::<Edge>::new());
        let is_bare = rule.earlier.is_empty() && rule.agreed.iter().all(|&word| word == 0);
        let list = List { rows, members: &task.members, slices, level: tuning.level };
        list.scan(&mut probes, &mut |number, b, distance| {
            let a = task.probes().id(places.start + number);
            let ends = (task.question.probe_rows().row(a), rows.row(b));
            if (is_bare || rule.accepts(ends.0, ends.1)) && criterion.allows_parts(ends.0, ends.1) {
                edges.push(checker.edge(a, b, distance));
                if edges.len() == 1 << 10 {
                    emit(&edges)?;
                    edges.clear();
                }
            }
            Ok(criterion.k + 1)
        })?;
        if edges.is_empty() { Ok(()) } else { emit(&edges) }
    }

    fn slices(&self) -> Result<Option<&Slices>> {
        let Task { question, members, way, .. } = &*self.task;
        let Way::Rows { slices: Some(slices), .. } = way else { return Ok(None) };
        Ok(slices
            .get_or_make(|| Slices::new(&question.rows, members, question.tuning.level))?
            .as_ref())
    }

    /// Emits the edges inside the buckets of one shard of the members, and of the probes if there
    /// are any. Returns tasks for the crowded buckets.
    pub fn search(
        &self,
        listed: Shard,
        probes: Option<Shard>,
        emit: Emit,
    ) -> Result<Vec<Task>, Halted> {
        let Task { question, splits, sketch_words, .. } = &*self.task;
        let buckets = Table::buckets_for(listed.len());
        let table = Table::new(&question.rows, *sketch_words, listed, buckets);
        let others =
            probes.map(|shard| Table::new(question.probe_rows(), *sketch_words, shard, buckets));
        let probing = others.as_ref().unwrap_or(&table);
        let starts = others.as_ref().map(|others| others.by_place(&table.starts));
        let mut ends = probing.by_place(&table.starts[1..]);

        let most = question.planner(*splits, None).most_uncrowded(*sketch_words);
        let mut crowded = Vec::new();
        for bucket in table.fuller_than(if others.is_some() { most / 2 } else { most }) {
            let (members, meeting) = (table.places(bucket), probing.places(bucket));
            // Masks cost by the rows of both sides, and a scan by their product.
            let (n, q) = (members.len() as u64, meeting.len() as u64);
            if others.is_some() && 2 * n * q <= most as u64 * (n + q) {
                continue;
            }
            let ids = |table: &Table, places: Range<usize>| {
                Members::These(table.sketches.ids[places].to_vec())
            };
            let probes = others.as_ref().map(|others| ids(others, meeting.clone()));
            let task =
                Task::new(Arc::clone(question), ids(&table, members), probes, *splits, self.rule());
            trace::reached(if question.rows.layout.grouped { "crowded group" } else { "crowded" });
            if matches!(task.way, Way::Masks) {
                trace::reached(if others.is_some() {
                    "masks within masks, in a batch"
                } else {
                    "masks within masks"
                });
            }
            crowded.push(task);
            // Here its probes then meet nothing.
            meeting.for_each(|at| {
                ends[at] = starts.as_ref().map_or(at as u32 + 1, |starts| starts[at])
            });
        }
        let mut scanner = self.scanner(&table.sketches, &probing.sketches, emit);
        scanner.scan(Spans { first: 0, from: 0, starts: starts.as_deref(), ends: &ends })?;
        scanner.check()?;
        Ok(crowded)
    }

    fn rule(&self) -> Rule<'_> {
        Rule::new(&self.task.masks, self.task.question.rows.layout.stride, self.mask)
    }

    fn checker(&self) -> Checker<'_> {
        let Question { rows, first, queries, criterion, reach, .. } = &*self.task.question;
        Checker::new(rows, *first, queries.as_deref(), criterion, *reach, self.rule())
    }

    fn scanner<'a>(
        &'a self,
        listed: &'a Sketches,
        probes: &'a Sketches,
        emit: Emit<'a>,
    ) -> Scanner<'a> {
        let Question { rows, reach, tuning, .. } = &*self.task.question;
        let within = Within { layout: &rows.layout, k: *reach, level: tuning.level };
        Scanner::new(listed, probes, within, self.checker(), emit)
    }
}
