//! The shortest way between two items, searched from both ends.

use super::layers::Layers;
use super::visited::Visited;
use super::walker::{Walker, Way};
use crate::error::Result;
use crate::trace;

/// A search that always grows its smaller frontier. When a frontier touches the other, every
/// shortest ladder passes through one of the items that it touched.
#[derive(Debug, Default)]
pub(crate) struct Meeting {
    visited: Visited,
    /// By way.
    frontiers: [Vec<u32>; 2],
    next: Vec<u32>,
    middle: Vec<u32>,
}

impl Meeting {
    /// The steps that all searches so far have looked at.
    pub(super) fn cost(&self) -> usize {
        self.visited.looked_at
    }

    /// The fewest steps from `start` to `target`.
    pub fn steps(&mut self, walker: &mut Walker, start: u32, target: u32) -> Result<Option<u32>> {
        let depths = self.meet(walker, start, target, true)?;
        walker.roam();
        Ok(depths.map(|[forward, back]| forward + back))
    }

    /// Fills `layers` with every shortest ladder from `start` to `target`, and returns whether
    /// there is any.
    pub fn ladders(
        &mut self,
        walker: &mut Walker,
        start: u32,
        target: u32,
        layers: &mut Layers,
    ) -> Result<bool> {
        let Some([forward, back]) = self.meet(walker, start, target, false)? else {
            return Ok(false);
        };
        layers.begin(walker.unlisted() as usize + 1)?;
        self.middle.iter().for_each(|&item| _ = layers.add(item, forward));
        let middle = 0..layers.items.len();

        let mut layer = middle.clone();
        for depth in (0..back).rev() {
            let stamp = self.visited.stamp(depth, Way::Back);
            for node in layer.clone() {
                let steps = walker.steps(&[layers.items[node]], Way::Forward, |_| true)?;
                for &item in steps.iter().filter(|&&item| self.visited.has(item, stamp)) {
                    let after = layers.add(item, forward + back - depth);
                    layers.links.push((node as u32, after));
                }
            }
            layer = layer.end..layers.items.len();
        }
        layers.links.reverse();

        let mut layer = middle;
        for depth in (0..forward).rev() {
            let (stamp, first) = (self.visited.stamp(depth, Way::Forward), layers.items.len());
            for node in layer {
                // No step leads back to a start that is unlisted or left out, so it is named here.
                let steps = if depth == 0 {
                    &[start]
                } else {
                    walker.steps(&[layers.items[node]], Way::Back, |_| true)?
                };
                for &item in steps.iter().filter(|&&item| self.visited.has(item, stamp)) {
                    let before = layers.add(item, depth);
                    layers.links.push((before, node as u32));
                }
            }
            layer = first..layers.items.len();
        }
        walker.roam();
        Ok(true)
    }

    /// The distances from each end to the middle. With `hurry`, one middle item is enough.
    #[inline]
    fn meet(
        &mut self,
        walker: &mut Walker,
        start: u32,
        target: u32,
        hurry: bool,
    ) -> Result<Option<[u32; 2]>> {
        self.middle.clear();
        if start == target {
            self.middle.push(start);
            return Ok(Some([0, 0]));
        }
        if walker.keep_straight(start, target)
            && let Some(depths) = self.search(walker, start, target, hurry)?
        {
            trace::reached("straight ladder");
            return Ok(Some(depths));
        }
        walker.roam();
        self.search(walker, start, target, hurry)
    }

    fn search(
        &mut self,
        walker: &mut Walker,
        start: u32,
        target: u32,
        hurry: bool,
    ) -> Result<Option<[u32; 2]>> {
        self.visited.begin(walker)?;
        for (end, way) in [(start, Way::Forward), (target, Way::Back)] {
            self.visited.origin(end, way);
            self.frontiers[way as usize].clear();
            self.frontiers[way as usize].push(end);
        }
        let mut depths = [0, 0];
        loop {
            // A tie goes forward, so the first step is always taken from the start.
            let forward = self.frontiers[0].len() <= self.frontiers[1].len();
            let (way, other) =
                if forward { (Way::Forward, Way::Back) } else { (Way::Back, Way::Forward) };
            let goal = self.visited.stamp(depths[other as usize], other);
            let (frontier, depth) = (&mut self.frontiers[way as usize], &mut depths[way as usize]);
            *depth += 1;
            self.visited.grow(walker, (frontier, &mut self.next), (*depth, way), goal, |item| {
                self.middle.push(item);
                hurry
            })?;
            if !self.middle.is_empty() {
                return Ok(Some(depths));
            } else if self.next.is_empty() {
                return Ok(None);
            }
            std::mem::swap(frontier, &mut self.next);
        }
    }
}
