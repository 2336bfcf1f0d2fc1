//! The steps that may be taken from an item, wherever they come from.

use super::resize::Resizer;
use super::stored::Stored;
use super::{Step, Terrain};
use crate::rows::Layout;
use crate::search::{Query, Searcher};
use crate::work;

/// The direction of a walk.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Forward,
    Back,
}

/// Lists steps, on one thread.
pub(crate) struct Walker<'a> {
    terrain: Terrain<'a>,
    stored: Option<&'a Stored>,
    free: bool,
    searchers: Option<Box<(Searcher<'a>, Resizer<'a>)>>,
    searched: usize,
    found: Vec<u32>,
    /// The steps from [`Walker::outside`].
    from_outside: Vec<u32>,
    /// By way, the end to head straight for.
    straight: Option<[u32; 2]>,
    row: Vec<u64>,
}

impl<'a> Walker<'a> {
    pub(super) fn new(terrain: Terrain<'a>) -> Self {
        Walker {
            terrain,
            stored: terrain.moves.stored(),
            free: terrain.limits.is_free(),
            searchers: None,
            searched: 0,
            found: Vec::new(),
            from_outside: Vec::new(),
            straight: None,
            row: Vec::new(),
        }
    }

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

    /// Allows only the steps that put a letter of one end in place of the other's, and returns
    /// whether that is worth trying. No ladder of one-letter steps is shorter than one of those. In
    /// a dense set there usually is one, and it is found among far fewer items.
    pub(super) fn keep_straight(&mut self, start: u32, target: u32) -> bool {
        let is_sparse = self.stored.is_some() && self.cliques() == 0;
        let suits = self.terrain.moves.step == Step { k: 1, resize: false }
            && start != self.outside()
            && !is_sparse;
        self.straight = suits.then_some([target, start]);
        suits
    }

    /// Allows all steps again.
    pub(super) fn roam(&mut self) {
        self.straight = None;
    }

    /// The items one step from each of `items`, or one step before it. A clique is left out unless
    /// `enter` accepts it. The steps of one item may hold the item itself, and no other twice.
    #[inline(always)]
    pub(super) fn steps(
        &mut self,
        items: &[u32],
        way: Way,
        mut enter: impl FnMut(u32) -> bool,
    ) -> &[u32] {
        match (self.stored, items) {
            (_, &[item]) if item == self.outside() => return &self.from_outside,
            (Some(stored), &[item]) if self.is_plain() => return stored.edges.of(item),
            (Some(stored), _) if self.is_plain() => {
                self.found.clear();
                items.iter().for_each(|&item| stored.edges.append_to(item, &mut self.found));
            }
            _ => {
                self.found.clear();
                items.iter().for_each(|&item| self.gather(item, way, &mut enter));
            }
        }
        &self.found
    }

    /// The items of `clique` that a step may end on.
    pub(super) fn members(&self, clique: u32) -> impl Iterator<Item = u32> {
        let members = self.stored.map_or(&[][..], |stored| stored.members.of(clique));
        members.iter().copied().filter(|&item| self.free || self.terrain.limits.admits(item))
    }

    /// Whether the stored edges are all the steps, and all allowed.
    #[inline(always)]
    fn is_plain(&self) -> bool {
        self.free && self.stored.is_some_and(|stored| stored.members.total() == 0)
    }

    /// Adds the steps of `item` to those found.
    fn gather(&mut self, item: u32, way: Way, mut enter: impl FnMut(u32) -> bool) {
        let (Terrain { space, limits, .. }, before) = (self.terrain, self.found.len());
        if let Some(ends) = self.straight {
            self.substitute(space.query(item), space.query(ends[way as usize]).row);
        } else if let Some(stored) = self.stored {
            stored.edges.append_to(item, &mut self.found);
            // Uphill, each item reaches another part of a clique, so none may be skipped.
            for &clique in stored.cliques.of(item) {
                if limits.uphill || enter(clique) {
                    stored.members.append_to(clique, &mut self.found);
                }
            }
        } else {
            let Query { class, row } = space.query(item);
            self.search(&space.rows(class).layout, row);
        }
        if !self.free {
            let climbs = |other| match way {
                Way::Forward => limits.climbs(item, other),
                Way::Back => limits.climbs(other, item),
            };
            self.found
                .extract_if(before.., |&mut other| !(limits.admits(other) && climbs(other)))
                .for_each(drop);
        }
    }

    /// Adds the listed items that are `from` with one more of the letters of `goal`.
    fn substitute(&mut self, from: Query, goal: &[u64]) {
        let (space, class) = (self.terrain.space, from.class);
        let layout = &space.rows(class).layout;
        self.row.clear();
        self.row.extend_from_slice(from.row);
        for (word, (&own, &wanted)) in from.row.iter().zip(goal).enumerate() {
            for field in layout.nonzero_fields(own ^ wanted) {
                self.row[word] = own & !field | wanted & field;
                self.found.extend(space.find(Query { class, row: &self.row }));
            }
            self.row[word] = own;
        }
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
