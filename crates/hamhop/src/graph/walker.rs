//! The steps that may be taken from an item, whether they are stored or searched for.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::limits::Limits;
use super::stored::Stored;
use crate::error::Result;
use crate::search::{Finder, Hit, Neighbours};
use crate::{trace, work};

/// The direction of a walk.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Forward,
    Back,
}

/// Lists steps, on one thread.
pub(crate) struct Walker<'a> {
    neighbours: Neighbours<'a>,
    stored: Option<&'a Stored>,
    limits: &'a Limits<'a>,
    free: bool,
    finder: Option<Box<Finder<'a>>>,
    /// The items that this walker has searched around, and where all walkers add those up.
    searched: (usize, &'a AtomicUsize),
    found: Vec<u32>,
    /// The steps from [`Walker::unlisted`].
    from_unlisted: Vec<u32>,
    /// By way, the end to head straight for.
    straight: Option<[u32; 2]>,
}

impl<'a> Walker<'a> {
    #[inline]
    pub(super) fn new(
        neighbours: Neighbours<'a>,
        stored: Option<&'a Stored>,
        limits: &'a Limits<'a>,
        searched: &'a AtomicUsize,
    ) -> Self {
        Walker {
            neighbours,
            stored,
            limits,
            free: limits.is_free(),
            finder: None,
            searched: (0, searched),
            found: Vec::new(),
            from_unlisted: Vec::new(),
            straight: None,
        }
    }

    /// The number that stands for a start that is not listed: one past the items.
    #[inline]
    pub fn unlisted(&self) -> u32 {
        self.neighbours.len() as u32
    }

    /// Gives that start its `neighbours`. It has no score, so any step from it is uphill.
    pub fn start_unlisted(&mut self, neighbours: &[Hit]) -> u32 {
        let items = neighbours.iter().map(|hit| hit.item);
        self.from_unlisted = items.filter(|&item| self.limits.admits(item)).collect();
        self.unlisted()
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
        let suits = !is_sparse && self.neighbours.are_single_changes() && start != self.unlisted();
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
    ) -> Result<&[u32]> {
        match (self.stored, items) {
            (_, &[item]) if item == self.unlisted() => return Ok(&self.from_unlisted),
            (Some(stored), &[item]) if self.is_plain() => return Ok(stored.edges.of(item)),
            (Some(stored), _) if self.is_plain() => {
                self.found.clear();
                items.iter().for_each(|&item| stored.edges.append_to(item, &mut self.found));
            }
            _ => {
                self.found.clear();
                items.iter().try_for_each(|&item| self.gather(item, way, &mut enter))?;
            }
        }
        Ok(&self.found)
    }

    /// The items of `clique` that a step may end on.
    pub(super) fn members(&self, clique: u32) -> impl Iterator<Item = u32> {
        let members = self.stored.map_or(&[][..], |stored| stored.members.of(clique));
        members.iter().copied().filter(|&item| self.free || self.limits.admits(item))
    }

    /// Whether the stored edges are all the steps, and all allowed.
    #[inline(always)]
    fn is_plain(&self) -> bool {
        self.free && self.stored.is_some_and(|stored| stored.members.total() == 0)
    }

    /// Adds the steps of `item` to those found.
    fn gather(&mut self, item: u32, way: Way, mut enter: impl FnMut(u32) -> bool) -> Result<()> {
        let (limits, before) = (self.limits, self.found.len());
        match (self.straight, self.stored) {
            (None, Some(stored)) => {
                stored.edges.append_to(item, &mut self.found);
                // Uphill, each item reaches another part of a clique, so none may be skipped.
                for &clique in stored.cliques.of(item) {
                    if limits.uphill || enter(clique) {
                        stored.members.append_to(clique, &mut self.found);
                    }
                }
            }
            (ends, _) => self.search(item, ends.map(|ends| ends[way as usize]))?,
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
        Ok(())
    }

    /// Adds the neighbours of `item` to those found: all, or those on the way to a `goal`.
    fn search(&mut self, item: u32, goal: Option<u32>) -> Result<()> {
        let finder = self.finder.get_or_insert_with(|| Box::new(self.neighbours.finder()));
        let hits = match goal {
            Some(goal) => finder.towards(item, goal),
            None => {
                trace::reached("searched steps");
                self.searched.0 += 1;
                if self.searched.0.is_multiple_of(16) {
                    work::checkpoint()?;
                }
                finder.of(item)?
            }
        };
        self.found.extend(hits.iter().map(|hit| hit.item));
        Ok(())
    }
}

impl Drop for Walker<'_> {
    fn drop(&mut self) {
        if let (own @ 1.., all) = self.searched {
            all.fetch_add(own, Relaxed);
        }
    }
}
