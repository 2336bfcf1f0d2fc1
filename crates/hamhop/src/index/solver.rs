//! Shortest ladders.

use std::ops::Range;
use std::sync::Arc;

use super::base::Index;
use super::ladders::Ladders;
use super::rules::{NoLadder, Rules};
use crate::error::{Error, Record, Result};
use crate::graph::{Graph, Layers, Limits, Memo, Walker, Workspace, steps_each};
use crate::items::{Item, Items, Unit};
use crate::search::{Neighbours, Query, Step};
use crate::{memory, work};

/// The queries in one job.
const CHUNK: usize = 1 << 11;

/// Finds ladders in an index under some [`Rules`]. See [`Index::solver`].
///
/// The start need not be listed; the target and every item between must be. Among equally short
/// ladders the highest total score wins, and then the one that sorts first.
///
/// One ladder costs a search around each item that is nearer to an end than the middle is. Once
/// those add up to a quarter of the list, all steps are stored, and later ladders are quicker.
#[derive(Debug)]
pub struct Solver<'a> {
    pub(super) index: &'a Index,
    step: Step,
    memo: Arc<Memo>,
    pub(super) limits: Limits<'a>,
}

impl Index {
    /// A shortest ladder of one-letter steps, with both ends.
    ///
    /// ```
    /// use hamhop::{Index, NoLadder};
    ///
    /// let index = Index::new(["hot", "dot", "dog", "lot", "log", "cog"])?;
    /// assert_eq!(index.ladder("hit", "cog")?, ["hit", "hot", "dot", "dog", "cog"]);
    /// assert_eq!(index.ladder("hit", "cap"), Err(NoLadder::Unlisted));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The reason that there is none.
    pub fn ladder<'a, 'q>(
        &'a self,
        from: impl Into<Item<'a>>,
        to: impl Into<Item<'q>>,
    ) -> Result<Vec<Item<'a>>, NoLadder> {
        self.free_solver(Step::within(1)).ladder(from, to)
    }

    /// Something to find ladders with under `rules`.
    ///
    /// ```
    /// use hamhop::{Index, Rules};
    ///
    /// let index = Index::new(["hot", "dot", "dog", "lot", "log", "cog"])?;
    /// let solver = index.solver(&Rules { avoid: vec!["dot".into()], ..Rules::default() })?;
    /// assert_eq!(solver.ladder("hit", "cog")?, ["hit", "hot", "lot", "log", "cog"]);
    /// assert_eq!(solver.steps("hit", "cog")?, 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::NoScores`], [`Error::BadMinScore`] or [`Error::CannotResize`] if the rules do not
    /// suit the index, and [`Error::WrongKind`] or [`Error::WrongWidth`] for an item to avoid.
    pub fn solver(&self, rules: &Rules) -> Result<Solver<'_>> {
        if self.scores.is_none() && (rules.uphill || rules.min_score.is_some()) {
            return Err(Error::NoScores);
        } else if rules.min_score.is_some_and(f64::is_nan) {
            return Err(Error::BadMinScore);
        } else if rules.resize && (self.width().is_some() || self.spelling().unit != Unit::Letter) {
            return Err(Error::CannotResize);
        }
        let mut solver = self.free_solver(Step { radius: rules.k.into(), resize: rules.resize });
        for &item in &rules.avoid {
            solver.limits.banned.extend(self.find(item, self.length(item)?, &mut Vec::new()));
        }
        solver.limits.banned.sort_unstable();
        (solver.limits.lowest, solver.limits.uphill) = (rules.min_score, rules.uphill);
        Ok(solver)
    }

    pub(super) fn free_solver(&self, step: Step) -> Solver<'_> {
        let limits = Limits { scores: self.scores.as_ref(), ..Limits::default() };
        Solver { index: self, step, memo: self.memos.get(step), limits }
    }

    /// The number of the listed item that equals `item`, which has this `length`.
    #[inline]
    fn find(&self, item: Item, length: usize, row: &mut Vec<u64>) -> Option<u32> {
        self.catalog.space.find(self.query(item, length, row)?)
    }

    /// The same for each of `records`. All are packed first, so that their trips to memory overlap.
    fn find_each(&self, items: &Items, records: Range<usize>) -> Vec<Option<u32>> {
        let (mut rows, mut row) = (Vec::new(), Vec::new());
        let pack = |record| {
            let item = items.get(record as Record)?;
            let (query, start) = (self.query(item, self.length(item).ok()?, &mut row)?, rows.len());
            rows.extend(query.row.iter().copied());
            Some((query.class, start..rows.len()))
        };
        let packed: Vec<_> = records.map(pack).collect();
        let find = |(class, words): (usize, Range<usize>)| {
            self.catalog.space.find(Query { class, row: &rows[words] })
        };
        packed.into_iter().map(|query| query.and_then(find)).collect()
    }
}

impl<'a> Solver<'a> {
    /// The best shortest ladder, with both ends. Listed items are as the list writes them.
    ///
    /// # Errors
    ///
    /// The reason that there is none.
    pub fn ladder<'q>(
        &self,
        from: impl Into<Item<'a>>,
        to: impl Into<Item<'q>>,
    ) -> Result<Vec<Item<'a>>, NoLadder> {
        let from = from.into();
        self.with_layers(from, to.into(), |layers| {
            let mut nodes = Vec::with_capacity(layers.items.len());
            nodes.extend(layers.best(self.neighbours(), self.limits.scores));
            let items = nodes.into_iter().map(|node| self.listed(layers.items[node as usize]));
            items.map(|item| item.map_or(from, |item| self.index.item(item))).collect()
        })
    }

    /// Every shortest ladder: to count, list or draw. They take the room of the items on them,
    /// however many ladders those make.
    ///
    /// # Errors
    ///
    /// The reason that there is none.
    pub fn ladders<'q>(
        &self,
        from: impl Into<Item<'q>>,
        to: impl Into<Item<'q>>,
    ) -> Result<Ladders, NoLadder> {
        let from = from.into();
        self.with_layers(from, to.into(), |layers| {
            Ladders::new(self.index, self.neighbours(), from, layers)
        })
    }

    /// The same between two listed items that are known to be connected.
    pub(super) fn ladders_between(&self, from: u32, to: u32) -> Result<Ladders> {
        self.ladders(self.index.item(from), self.index.item(to)).map_err(|why| match why {
            NoLadder::Invalid(error) => error,
            _ => unreachable!("the ends are connected"),
        })
    }

    /// The number of steps in a shortest ladder.
    ///
    /// # Errors
    ///
    /// The reason that there is none.
    pub fn steps<'q>(
        &self,
        from: impl Into<Item<'q>>,
        to: impl Into<Item<'q>>,
    ) -> Result<u32, NoLadder> {
        self.search(from.into(), to.into(), |walker, workspace, start, target| {
            workspace.meeting.steps(walker, start, target)
        })
    }

    /// The steps from each of `froms` to the same place in `tos`, where there is a ladder. Many
    /// queries share their searches, so this is far faster than asking one at a time.
    ///
    /// # Errors
    ///
    /// [`Error::Uneven`], [`Error::WrongKind`] or [`Error::WrongWidth`] if the ends do not suit,
    /// or [`Error::Memory`].
    pub fn steps_each(&self, froms: &Items, tos: &Items) -> Result<Vec<Option<u32>>> {
        Error::check_len("targets", tos.len(), froms.len())?;
        self.index.check_kind(froms)?;
        self.index.check_kind(tos)?;
        let none = self.neighbours().len() as u32;
        let mut ends = memory::zeroed(froms.len())?;
        let number_ends = |(numbers, ends): (Range<usize>, &mut [(u32, u32)])| {
            let starts = self.index.find_each(froms, numbers.clone());
            let targets = self.index.find_each(tos, numbers.clone());
            let mut unlisted = Vec::new();
            for (at, number) in numbers.enumerate() {
                let target = self.check_ends(starts[at], targets[at]).ok();
                ends[at] = starts[at].zip(target).unwrap_or((none, none));
                unlisted.extend((starts[at].is_none() && target.is_some()).then_some(number));
            }
            Ok(unlisted)
        };
        let jobs = work::ranges(ends.len(), CHUNK).zip(ends.chunks_mut(CHUNK));
        let unlisted = work::map(jobs, number_ends)?.concat();
        let mut answers = steps_each(self.graph(), &ends)?;

        // A start that is not listed has steps of its own, and shares nothing.
        let ask = |&number: &usize| {
            let ends = froms.get(number as Record).zip(tos.get(number as Record));
            ends.map_or(Ok(None), |(from, to)| NoLadder::optional(self.steps(from, to)))
        };
        let found = work::map(unlisted.chunks(CHUNK / 8), |numbers| {
            numbers.iter().map(ask).collect::<Result<Vec<_>>>()
        })?;
        unlisted.iter().zip(found.concat()).for_each(|(&number, steps)| answers[number] = steps);
        Ok(answers)
    }

    #[inline]
    fn neighbours(&self) -> Neighbours<'a> {
        Neighbours::new(&self.index.catalog.space, self.step)
    }

    #[inline]
    pub(super) fn graph(&self) -> Graph<'_> {
        let (neighbours, workspaces) = (self.neighbours(), &self.index.workspaces);
        Graph { neighbours, limits: &self.limits, memo: &self.memo, workspaces }
    }

    /// `item`, unless it is the number for a start that is not listed.
    fn listed(&self, item: u32) -> Option<u32> {
        ((item as usize) < self.neighbours().len()).then_some(item)
    }

    fn with_layers<T>(
        &self,
        from: Item,
        to: Item,
        read: impl FnOnce(&mut Layers) -> T,
    ) -> Result<T, NoLadder> {
        self.search(from, to, |walker, Workspace { meeting, layers, .. }, start, target| {
            Ok(meeting.ladders(walker, start, target, layers)?.then(|| read(layers)))
        })
    }

    /// What `search` finds between the numbers of two ends, unless they are a reason not to look.
    #[inline]
    fn search<T>(
        &self,
        from: Item,
        to: Item,
        search: impl FnOnce(&mut Walker, &mut Workspace, u32, u32) -> Result<Option<T>>,
    ) -> Result<T, NoLadder> {
        let (index, graph) = (self.index, self.graph());
        let (length, target_length) = (index.length(from)?, index.length(to)?);
        if length != target_length && !self.step.resize {
            return Err(NoLadder::Lengths(length, target_length));
        }
        graph.store_if_due()?;
        graph.workspaces.lend(|workspace| {
            let row = &mut workspace.row;
            let start = index.find(from, length, row);
            let target = match self.check_ends(start, index.find(to, target_length, row)) {
                Ok(target) => target,
                Err(why) => return Ok(Err(why)),
            };
            let mut walker = graph.walker();
            let start = match start {
                Some(start) => start,
                None => {
                    let layout = index.layout(length);
                    index.pack(from, &layout, row);
                    walker.start_unlisted(graph.neighbours.finder().of_row(&layout, row)?)
                }
            };
            Ok(search(&mut walker, workspace, start, target)?.ok_or(NoLadder::Unconnected))
        })?
    }

    /// The target, if the rules allow these ends. Each is `None` if it is not listed.
    #[inline]
    fn check_ends(&self, start: Option<u32>, target: Option<u32>) -> Result<u32, NoLadder> {
        let target = target.ok_or(NoLadder::Unlisted)?;
        let is_banned = |item| self.limits.banned.binary_search(&item).is_ok();
        if is_banned(target) || start.is_some_and(is_banned) {
            return Err(NoLadder::Avoided);
        }
        if self.limits.admits(target) { Ok(target) } else { Err(NoLadder::LowScore) }
    }
}
