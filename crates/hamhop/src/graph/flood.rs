//! A breadth-first search from one item to all that it reaches.

use super::visited::Visited;
use super::walker::{Walker, Way};
use crate::error::Result;

#[derive(Debug, Default)]
pub(super) struct Flood {
    visited: Visited,
    level: Vec<u32>,
    /// The items reached, nearest first.
    pub order: Vec<u32>,
    /// Where the farthest of them start.
    pub rim: usize,
}

impl Flood {
    /// Reaches all that can be reached from `start`.
    pub fn run(&mut self, walker: &mut Walker, start: u32) -> Result<()> {
        self.begin(walker, start)?;
        while self.advance(walker)? {}
        Ok(())
    }

    pub fn begin(&mut self, walker: &Walker, start: u32) -> Result<()> {
        self.visited.begin(walker)?;
        self.visited.origin(start, Way::Forward);
        self.order.clear();
        self.order.push(start);
        self.rim = 0;
        Ok(())
    }

    /// Reaches one step further, and returns whether anything was there.
    pub fn advance(&mut self, walker: &mut Walker) -> Result<bool> {
        let depth = self.farthest().1 + 1;
        let levels = (&self.order[self.rim..], &mut self.level);
        self.visited.grow(walker, levels, (depth, Way::Forward), u32::MAX, |_| false)?;
        self.rim = self.order.len();
        self.order.extend(&self.level);
        Ok(!self.level.is_empty())
    }

    /// The steps from the start to `item`, if it was reached.
    #[inline]
    pub fn depth(&self, item: u32) -> Option<u32> {
        self.visited.depth(item)
    }

    /// The last item reached, and its depth.
    pub fn farthest(&self) -> (u32, u32) {
        let item = self.order[self.order.len() - 1];
        (item, self.depth(item).unwrap_or_default())
    }
}
