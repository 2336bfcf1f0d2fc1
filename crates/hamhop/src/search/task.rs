//! The pieces of a join: a set of rows with its plan, and the work under each of its masks.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::check::{Checker, Scanner};
use super::found::Edge;
use super::members::Members;
use super::partition::{Shard, Source};
use super::plan::{Planner, Purpose};
use super::rule::{Rule, group_mask};
use super::sketches::{Sketches, Within};
use super::table::Table;
use super::tuning::Tuning;
use crate::rows::Rows;
use crate::trace;
use crate::work::Halted;

/// How many times rows may be split by masks. Each time multiplies the passes.
const MOST_SPLITS: usize = 4;
/// The sketch words that a scan keeps in the nearest cache.
const TILE_WORDS: usize = 2048;

/// Where a job sends its edges.
pub(super) type Emit<'a> = &'a mut dyn FnMut(&[Edge]) -> Result<(), Halted>;

/// What all the tasks on one set of rows ask.
pub(super) struct Question {
    pub rows: Arc<Rows>,
    /// The item number of row 0.
    pub first: u32,
    pub k: usize,
    pub tuning: Tuning,
}

/// Some rows with their plan.
pub(super) struct Task {
    question: Arc<Question>,
    members: Members,
    /// How many more times its crowded buckets may be split.
    splits: usize,
    sketch_words: usize,
    /// The masks that came before this task, then its own, end to end.
    masks: Vec<u64>,
    /// The number of the first mask of its own.
    own: usize,
    /// If every member is to meet every other: their sketches, made by the first job to need them.
    scan: Option<OnceLock<Sketches>>,
}

/// One mask of one task. It needs nothing from any other pass.
pub(super) struct Pass {
    task: Arc<Task>,
    mask: usize,
    /// Its share in progress reports.
    pub weight: f64,
}

impl Question {
    fn planner(&self, splits: usize) -> Planner<'_> {
        let Question { rows, k, tuning, .. } = self;
        Planner { rows, k: *k, purpose: Purpose::Join, splits, tuning }
    }

    /// The task for the whole set, unless it cannot hold a pair.
    pub fn into_task(mut self) -> Option<Task> {
        // Codes whose bit counts are all even, or all odd, are an even distance apart.
        let parity = |row: &[u64]| row.iter().fold(0, |all, word| all ^ word).count_ones() % 2;
        if self.k % 2 == 1
            && self.rows.layout.bits == 1
            && self.rows.iter().all(|row| parity(row) == parity(self.rows.row(0)))
        {
            self.k -= 1;
        }
        if self.k == 0 || self.rows.len() < 2 {
            return None;
        }
        let (members, groups) = (Members::All(self.rows.len()), group_mask(&self.rows.layout));
        let question = Arc::new(self);
        if !question.rows.layout.grouped {
            let rule = Rule { earlier: &[], agreed: &groups };
            return Some(Task::new(question, members, MOST_SPLITS, rule));
        }
        // Groups come first. A large one is then a crowded bucket, and gets a plan that suits it.
        Some(Task {
            sketch_words: question.planner(0).plan(&members, &groups).sketch_words,
            question,
            members,
            splits: MOST_SPLITS,
            masks: groups,
            own: 0,
            scan: None,
        })
    }
}

impl Task {
    /// The task for the pairs of `members` that `rule` accepts.
    fn new(question: Arc<Question>, members: Members, splits: usize, rule: Rule) -> Self {
        let plan = question.planner(splits).plan(&members, rule.agreed);
        let scan = plan.masks.is_empty().then(OnceLock::new);
        Task {
            question,
            members,
            splits: splits.saturating_sub(1),
            sketch_words: plan.sketch_words,
            masks: [rule.earlier, if scan.is_some() { rule.agreed } else { &plan.masks }].concat(),
            own: rule.earlier.len() / rule.agreed.len(),
            scan,
        }
    }

    /// Its passes, last first, as a stack wants them. Only a `root` counts towards progress.
    pub fn into_passes(self, root: bool) -> impl Iterator<Item = Pass> {
        let masks = self.own..self.masks.len() / self.question.rows.layout.stride;
        let weight = if root { self.members.len() as f64 / masks.len() as f64 } else { 0.0 };
        let task = Arc::new(self);
        masks.rev().map(move |mask| Pass { task: Arc::clone(&task), mask, weight })
    }
}

impl Pass {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.task.members.len()
    }

    /// The words of sketches that one row meets in a scan.
    pub fn scan_words(&self) -> usize {
        self.len() * self.task.sketch_words
    }

    /// About the time that it takes, counted in rows put in tables.
    pub fn rough_cost(&self) -> usize {
        let each =
            if self.task.scan.is_some() { 1 + self.len() / 64 } else { self.task.question.k };
        self.scan_words().saturating_mul(each)
    }

    /// What to partition, unless this is a scan.
    pub fn source(&self) -> Option<Source<'_>> {
        let Task { question, members, sketch_words, scan, .. } = &*self.task;
        scan.is_none().then(|| Source {
            rows: &question.rows,
            members,
            mask: self.rule().agreed,
            sketch_words: *sketch_words,
        })
    }

    /// Emits the edges from the members in `places` to all later ones.
    pub fn scan(&self, places: Range<usize>, emit: Emit) -> Result<(), Halted> {
        let Task { question, members, sketch_words, scan, .. } = &*self.task;
        let sketches = scan.as_ref().expect("only a scan has these jobs");
        let sketches =
            sketches.get_or_init(|| Sketches::of(&question.rows, members, *sketch_words));
        let (mut scanner, tile) =
            (self.scanner(sketches, emit), (TILE_WORDS / sketch_words).max(64));
        for from in (places.start..sketches.len()).step_by(tile) {
            let end = sketches.len().min(from + tile);
            let ends = vec![end as u32; places.end.min(end) - places.start];
            scanner.scan(places.start, from, &ends)?;
        }
        scanner.check()
    }

    /// Emits the edges inside the buckets of `shard`, and returns tasks for the crowded ones.
    pub fn search(&self, shard: Shard, emit: Emit) -> Result<Vec<Task>, Halted> {
        let Task { question, splits, sketch_words, .. } = &*self.task;
        let table = Table::new(&question.rows, *sketch_words, shard);
        let (mut ends, mut crowded) = (table.ends(), Vec::new());
        for bucket in table.crowded(question.planner(*splits).most_uncrowded(*sketch_words)) {
            trace::reached(if question.rows.layout.grouped { "crowded group" } else { "crowded" });
            let members = Members::These(table.sketches.ids[bucket.clone()].to_vec());
            let task = Task::new(Arc::clone(question), members, *splits, self.rule());
            if task.scan.is_none() {
                trace::reached("masks within masks");
            }
            crowded.push(task);
            // Here its rows then meet nothing.
            bucket.for_each(|place| ends[place] = place as u32 + 1);
        }
        let mut scanner = self.scanner(&table.sketches, emit);
        scanner.scan(0, 0, &ends)?;
        scanner.check()?;
        Ok(crowded)
    }

    fn rule(&self) -> Rule<'_> {
        Rule::new(&self.task.masks, self.task.question.rows.layout.stride, self.mask)
    }

    fn scanner<'a>(&'a self, sketches: &'a Sketches, emit: Emit<'a>) -> Scanner<'a> {
        let Question { rows, first, k, tuning } = &*self.task.question;
        let within = Within { layout: &rows.layout, k: *k, level: tuning.level };
        Scanner::new(sketches, within, Checker::new(rows, *first, *k, self.rule()), emit)
    }
}
