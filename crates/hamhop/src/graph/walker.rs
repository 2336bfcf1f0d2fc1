//! The steps that may be taken from an item, wherever they come from.

use super::components::Components;
use super::resize::Resizer;
use super::stored::Stored;
use super::{Moves, Scores, Workspaces};
use crate::rows::Layout;
use crate::search::{Query, Searcher, Space};
use crate::work;

/// Which items and steps a ladder may use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Limits<'a> {
    pub scores: Option<&'a Scores>,
    pub lowest: Option<f64>,
    pub uphill: bool,
    /// Ascending.
    pub banned: Vec<u32>,
}

impl Limits<'_> {
    /// Whether every item and step is allowed.
    pub fn is_free(&self) -> bool {
        self.lowest.is_none() && !self.uphill && self.banned.is_empty()
    }

    /// Whether a step may end on `item`.
    #[inline]
    pub fn admits(&self, item: u32) -> bool {
        let high_enough =
            self.scores.zip(self.lowest).is_none_or(|(scores, lowest)| scores.of(item) >= lowest);
        high_enough && self.banned.binary_search(&item).is_err()
    }

    /// Whether the scores allow a step between these neighbours.
    #[inline]
    pub fn climbs(&self, from: u32, to: u32) -> bool {
        !self.uphill || self.scores.is_some_and(|scores| scores.of(from) < scores.of(to))
    }
}

/// Items, the steps between them, and the limits on both.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub space: &'a Space,
    pub moves: &'a Moves,
    pub limits: &'a Limits<'a>,
    pub workspaces: &'a Workspaces,
}

impl<'a> Terrain<'a> {
    pub fn walker(self) -> Walker<'a> {
        if self.moves.stored().is_none() && self.moves.is_worth_storing(self.space) {
            self.moves.store(self.space);
        }
        Walker {
            terrain: self,
            stored: self.moves.stored(),
            free: self.limits.is_free(),
            searchers: None,
            searched: 0,
            found: Vec::new(),
            from_outside: Vec::new(),
        }
    }

    /// The components without limits. Work that asks for them walks widely, so steps get stored.
    pub(super) fn components(self) -> &'a Components {
        self.moves.components.get_or_init(|| {
            self.moves.store(self.space);
            Components::new(Terrain { limits: &Limits::default(), ..self })
        })
    }
}

/// The direction of a walk.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Forward,
    Back,
}

/// Lists steps, on one thread.
pub(crate) struct Walker<'a> {
    pub terrain: Terrain<'a>,
    stored: Option<&'a Stored>,
    free: bool,
    searchers: Option<Box<(Searcher<'a>, Resizer<'a>)>>,
    searched: usize,
    found: Vec<u32>,
    /// The steps from [`Walker::outside`].
    from_outside: Vec<u32>,
}

impl Walker<'_> {
    /// The number that stands for a start that is not listed: one past the items.
    #[inline]
    pub fn outside(&self) -> u32 {
        self.terrain.space.len() as u32
    }

    /// Makes `row` the start that is not listed. It has no score, so any step from it is uphill.
    pub fn start_outside(&mut self, layout: &Layout, row: &[u64]) -> u32 {
        self.found.clear();
        self.search(layout, row);
        self.from_outside.clear();
        self.from_outside
            .extend(self.found.iter().filter(|&&item| self.terrain.limits.admits(item)));
        self.outside()
    }

    /// The number of cliques.
    pub(super) fn cliques(&self) -> usize {
        self.stored.map_or(0, |stored| stored.members.len())
    }

    /// The items one step from `item`, or one step before it. A clique is left out unless `enter`
    /// accepts it. The list may hold `item` itself, and holds no other item twice.
    #[inline(always)]
    pub(super) fn steps(&mut self, item: u32, way: Way, enter: impl FnMut(u32) -> bool) -> &[u32] {
        match self.stored {
            _ if item == self.outside() => &self.from_outside,
            Some(stored) if self.free && stored.members.total() == 0 => stored.edges.of(item),
            _ => self.gather(item, way, enter),
        }
    }

    /// The items of `clique` that a step may end on.
    pub(super) fn members(&self, clique: u32) -> impl Iterator<Item = u32> {
        let members = self.stored.map_or(&[][..], |stored| stored.members.of(clique));
        members.iter().copied().filter(|&item| self.free || self.terrain.limits.admits(item))
    }

    fn gather(&mut self, item: u32, way: Way, mut enter: impl FnMut(u32) -> bool) -> &[u32] {
        let Terrain { space, limits, .. } = self.terrain;
        self.found.clear();
        if let Some(stored) = self.stored {
            self.found.extend_from_slice(stored.edges.of(item));
            // Uphill, each item reaches another part of a clique, so none may be skipped.
            for &clique in
                stored.cliques.of(item).iter().filter(|&&clique| limits.uphill || enter(clique))
            {
                self.found.extend_from_slice(stored.members.of(clique));
            }
        } else {
            let Query { class, row } = space.query(item);
            self.search(&space.rows(class).layout, row);
        }
        if !self.free {
            let climbs = |other| {
                if way == Way::Forward {
                    limits.climbs(item, other)
                } else {
                    limits.climbs(other, item)
                }
            };
            self.found.retain(|&other| limits.admits(other) && climbs(other));
        }
        &self.found
    }

    /// Adds the neighbours of `row` to those found.
    fn search(&mut self, layout: &Layout, row: &[u64]) {
        let Terrain { space, moves, .. } = self.terrain;
        let (searcher, resizer) = &mut **self.searchers.get_or_insert_with(|| {
            Box::new((space.searcher(moves.step.k.into()), Resizer::new(space)))
        });
        if let Some(class) = space.class_of_length(layout.length) {
            self.found.extend(searcher.near(Query { class, row }).iter().map(|hit| hit.item));
        }
        if moves.step.resize {
            resizer.shorter(layout, row, &mut self.found);
            resizer.longer(layout, row, &mut self.found);
        }
        self.searched += 1;
        if self.searched.is_multiple_of(64) {
            work::checkpoint();
        }
    }
}

impl Drop for Walker<'_> {
    fn drop(&mut self) {
        if self.searched > 0 {
            self.terrain.moves.note_searched(self.searched);
        }
    }
}
