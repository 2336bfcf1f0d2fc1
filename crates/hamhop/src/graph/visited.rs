//! Breadth-first search, a level at a time, with stamps that never need clearing.

use super::walker::{Walker, Way};
use crate::error::Result;
use crate::memory;
use crate::trace::{self, lowered};

/// Past this, a search might run out of stamps, so they start again.
const LAST_BASE: u32 = lowered(u32::MAX as usize / 2, 200) as u32;

/// How far each item is from the start, or from the target, of the current search.
///
/// A stamp is `base + 2 * depth + way`. Each search starts above every stamp of the one before, so
/// an item is unseen exactly when its stamp is below `base`.
#[derive(Debug, Default)]
pub(super) struct Visited {
    items: Vec<u32>,
    /// `base + way` for the cliques that this search has entered that way.
    cliques: Vec<u32>,
    base: u32,
    highest: u32,
    /// The steps that have been looked at, as a measure of cost.
    pub looked_at: usize,
}

impl Visited {
    /// Forgets the last search.
    #[inline]
    pub fn begin(&mut self, walker: &Walker) -> Result<()> {
        if self.highest > LAST_BASE {
            trace::reached("stamps start again");
            *self = Visited { looked_at: self.looked_at, ..Visited::default() };
        }
        if self.items.is_empty() {
            self.items = memory::zeroed(walker.unlisted() as usize + 1)?;
        }
        if self.cliques.len() < walker.cliques() {
            self.cliques = memory::zeroed(walker.cliques())?;
        }
        self.base = self.highest + 2;
        self.highest = self.base;
        Ok(())
    }

    #[inline]
    pub fn stamp(&self, depth: u32, way: Way) -> u32 {
        self.base + 2 * depth + way as u32
    }

    #[inline]
    pub fn has(&self, item: u32, stamp: u32) -> bool {
        self.items[item as usize] == stamp
    }

    /// The steps to `item` from the end that reached it, if one did.
    #[inline]
    pub fn depth(&self, item: u32) -> Option<u32> {
        Some(self.items[item as usize].checked_sub(self.base)? / 2)
    }

    /// Makes `item` the one at depth 0.
    pub fn origin(&mut self, item: u32, way: Way) {
        self.items[item as usize] = self.stamp(0, way);
    }

    /// Takes one level of a breadth-first search. Plainly:
    ///
    /// ```text
    /// for other in steps(frontier) {
    ///     if items[other] == goal && met(other) { return }
    ///     if other is unseen { items[other] = stamp(depth, way); next.push(other) }
    /// }
    /// ```
    ///
    /// Whether an item is unseen cannot be predicted. So it is written to `next` either way, and
    /// only the length depends on the answer: the next item overwrites one that was not new. A
    /// clique is entered once each way, because that visit stamps all its members.
    #[inline]
    pub fn grow(
        &mut self,
        walker: &mut Walker,
        (frontier, next): (&[u32], &mut Vec<u32>),
        (depth, way): (u32, Way),
        goal: u32,
        mut met: impl FnMut(u32) -> bool,
    ) -> Result<()> {
        debug_assert!(frontier.iter().all(|&item| self.has(item, self.stamp(depth - 1, way))));
        let (base, stamp, entered) = (self.base, self.stamp(depth, way), self.stamp(0, way));
        self.highest = self.highest.max(stamp);
        let (items, cliques) = (&mut self.items[..], &mut self.cliques[..]);
        let mut len = 0;
        next.clear();
        for some in frontier.chunks(16) {
            let steps = walker.steps(some, way, |clique| {
                std::mem::replace(&mut cliques[clique as usize], entered) != entered
            })?;
            self.looked_at += steps.len() + some.len();
            next.resize(len + steps.len(), 0);
            let next = &mut next[..];
            for &other in steps {
                let old = items[other as usize];
                if old == goal && met(other) {
                    return Ok(());
                }
                items[other as usize] = std::hint::select_unpredictable(old < base, stamp, old);
                next[len] = other;
                len += usize::from(old < base);
            }
        }
        next.truncate(len);
        Ok(())
    }
}
