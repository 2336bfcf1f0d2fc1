//! Shortest ladders, and the rules that they follow.

use std::ops::Range;
use std::sync::Arc;

use super::{Index, Ladders, Source};
use crate::graph::{Layers, Limits, Moves, Step, Terrain, Walker, Workspace, steps_each};
use crate::rows::Layout;
use crate::search::Query;
use crate::{Error, Item, Items, Unit, pages, work};

/// The queries in one job.
const CHUNK: usize = 1 << 11;

/// What a ladder may do. By default each step changes one position, and may use any listed item.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules<'a> {
    /// The most positions that one step may change.
    pub k: usize,
    /// Whether a step may instead add or remove one letter.
    pub resize: bool,
    /// Whether each step must raise the score.
    pub uphill: bool,
    /// Leaves out the items with a lower score. The start may be one, as it need not be listed.
    pub min_score: Option<f64>,
    /// Items that may be nowhere on the ladder.
    pub avoid: Vec<Item<'a>>,
}

impl Default for Rules<'_> {
    fn default() -> Self {
        Rules { k: 1, resize: false, uphill: false, min_score: None, avoid: Vec::new() }
    }
}

/// Why there is no ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoLadder {
    /// The start and the target have these lengths.
    #[error("the lengths differ: {0} and {1}")]
    Lengths(usize, usize),
    /// The target must be listed, and is not.
    #[error("the target is not in the list")]
    Unlisted,
    /// The rules avoid one of the ends.
    #[error("one of the ends is avoided")]
    Avoided,
    /// The target's score is below the lowest allowed.
    #[error("the target's score is too low")]
    LowScore,
    /// No chain of allowed steps joins the ends.
    #[error("no chain of steps connects them")]
    Unconnected,
}

/// Finds ladders in an index under some [`Rules`]. See [`Index::solver`].
///
/// The start need not be listed; the target and every item between must be. Among equally short
/// ladders the highest total score wins, and then the one that sorts first.
#[derive(Debug)]
pub struct Solver<'a> {
    pub(super) index: &'a Index,
    moves: Arc<Moves>,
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
    pub fn ladder<'a, 'q>(
        &'a self,
        from: impl Into<Item<'a>>,
        to: impl Into<Item<'q>>,
    ) -> Result<Vec<Item<'a>>, NoLadder> {
        self.free_solver(Step { k: 1, resize: false }).ladder(from, to)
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
    pub fn solver(&self, rules: &Rules) -> Result<Solver<'_>, Error> {
        if self.scores.is_none() && (rules.uphill || rules.min_score.is_some()) {
            return Err(Error::NoScores);
        } else if rules.resize && (self.width().is_some() || self.spelling().unit != Unit::Letter) {
            return Err(Error::CannotResize);
        }
        let mut solver = self.free_solver(Step { k: rules.k, resize: rules.resize });
        let listed = |&item| self.find(item, self.length(item)?, &mut Vec::new());
        let mut banned: Vec<u32> = rules.avoid.iter().filter_map(listed).collect();
        banned.sort_unstable();
        solver.limits =
            Limits { lowest: rules.min_score, uphill: rules.uphill, banned, ..solver.limits };
        Ok(solver)
    }

    pub(super) fn free_solver(&self, step: Step) -> Solver<'_> {
        let limits = Limits { scores: self.scores.as_ref(), ..Limits::default() };
        Solver { index: self, moves: self.moves.get(step, || Moves::new(step)), limits }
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
            let item = items.get(record)?;
            let (query, start) = (self.query(item, self.length(item)?, &mut row)?, rows.len());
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
    pub fn ladder<'q>(
        &self,
        from: impl Into<Item<'a>>,
        to: impl Into<Item<'q>>,
    ) -> Result<Vec<Item<'a>>, NoLadder> {
        let from = from.into();
        self.with_layers(from, to.into(), |layers| {
            let mut nodes = Vec::with_capacity(layers.items.len());
            nodes.extend(layers.best(&self.index.catalog.space, self.limits.scores));
            let items = nodes.into_iter().map(|node| self.listed(layers.items[node as usize]));
            items.map(|item| item.map_or(from, |item| self.index.item(item))).collect()
        })
    }

    /// Every shortest ladder: to count, list or draw.
    pub fn ladders<'q>(
        &self,
        from: impl Into<Item<'q>>,
        to: impl Into<Item<'q>>,
    ) -> Result<Ladders, NoLadder> {
        let from = from.into();
        self.with_layers(from, to.into(), |layers| Ladders::new(self, from, layers))
    }

    /// The number of steps in a shortest ladder.
    pub fn steps<'q>(
        &self,
        from: impl Into<Item<'q>>,
        to: impl Into<Item<'q>>,
    ) -> Result<u32, NoLadder> {
        self.index.workspaces.lend(|workspace| {
            let mut walker = self.terrain().walker();
            let (start, target) = self.ends(&mut walker, workspace, from.into(), to.into())?;
            workspace.meeting.steps(&mut walker, start, target).ok_or(NoLadder::Unconnected)
        })
    }

    /// The steps from each of `froms` to the same place in `tos`, where there is a ladder. Many
    /// queries share their searches, so this is far faster than asking one at a time.
    pub fn steps_each(&self, froms: &Items, tos: &Items) -> Result<Vec<Option<u32>>, Error> {
        Error::check_len("targets", tos.len(), froms.len())?;
        let outside = self.index.catalog.space.len() as u32;
        let mut ends = pages::zeroed(froms.len());
        // A start that is not listed has steps of its own, and shares nothing.
        let unlisted = work::map(
            work::ranges(ends.len(), CHUNK).zip(ends.chunks_mut(CHUNK)),
            |(numbers, ends)| {
                let (starts, targets) = (
                    self.index.find_each(froms, numbers.clone()),
                    self.index.find_each(tos, numbers.clone()),
                );
                let mut unlisted = Vec::new();
                for (((number, ends), start), target) in numbers.zip(ends).zip(starts).zip(targets)
                {
                    *ends = match (start, self.check_ends(start, target)) {
                        (Some(start), Ok(target)) => (start, target),
                        (None, Ok(_)) => {
                            let steps = froms
                                .get(number)
                                .zip(tos.get(number))
                                .and_then(|(from, to)| self.steps(from, to).ok());
                            unlisted.push((number, steps));
                            (outside, outside)
                        }
                        (_, Err(_)) => (outside, outside),
                    };
                }
                unlisted
            },
        );
        let mut answers = steps_each(self.terrain(), &ends);
        unlisted.into_iter().flatten().for_each(|(number, steps)| answers[number] = steps);
        Ok(answers)
    }

    pub(super) fn terrain(&self) -> Terrain<'_> {
        let Index { catalog, workspaces, .. } = self.index;
        Terrain { space: &catalog.space, moves: &self.moves, limits: &self.limits, workspaces }
    }

    /// `item`, unless it is the number for a start that is not listed.
    pub(super) fn listed(&self, item: u32) -> Option<u32> {
        ((item as usize) < self.index.catalog.space.len()).then_some(item)
    }

    fn with_layers<T>(
        &self,
        from: Item,
        to: Item,
        read: impl FnOnce(&mut Layers) -> T,
    ) -> Result<T, NoLadder> {
        self.index.workspaces.lend(|workspace| {
            let mut walker = self.terrain().walker();
            let (start, target) = self.ends(&mut walker, workspace, from, to)?;
            let Workspace { meeting, layers, .. } = workspace;
            meeting.ladders(&mut walker, start, target, layers).ok_or(NoLadder::Unconnected)?;
            Ok(read(layers))
        })
    }

    /// The numbers of the start and the target, or the reason to search no further.
    #[inline]
    fn ends(
        &self,
        walker: &mut Walker,
        workspace: &mut Workspace,
        from: Item,
        to: Item,
    ) -> Result<(u32, u32), NoLadder> {
        let index = self.index;
        let (length, target_length) =
            index.length(from).zip(index.length(to)).ok_or(NoLadder::Unlisted)?;
        if length != target_length && !self.moves.step.resize {
            return Err(NoLadder::Lengths(length, target_length));
        }
        let start = index.find(from, length, &mut workspace.row);
        let target = self.check_ends(start, index.find(to, target_length, &mut workspace.row))?;
        let start = start.unwrap_or_else(|| {
            let layout = match &index.source {
                Source::Text(_, alphabet) => Layout::letters(length, alphabet.bits),
                Source::Bits(layout) => *layout,
            };
            index.pack(from, &layout, &mut workspace.row);
            walker.start_outside(&layout, &workspace.row)
        });
        Ok((start, target))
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
