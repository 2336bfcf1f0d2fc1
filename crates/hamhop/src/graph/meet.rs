//! The shortest way between two items, searched from both ends.

use super::layers::Layers;
use super::marks::Marks;
use super::walker::{Walker, Way};

/// A search that always grows its smaller frontier. When a frontier touches the other, every
/// shortest ladder passes through one of the items that it touched.
#[derive(Debug, Default)]
pub(crate) struct Meeting {
    marks: Marks,
    /// By way.
    frontiers: [Vec<u32>; 2],
    next: Vec<u32>,
    middle: Vec<u32>,
}

impl Meeting {
    /// The steps that all searches so far have looked at.
    pub(super) fn cost(&self) -> usize {
        self.marks.looked_at
    }

    /// The fewest steps from `start` to `target`.
    pub fn steps(&mut self, walker: &mut Walker, start: u32, target: u32) -> Option<u32> {
        let depths = self.meet(walker, start, target, true);
        walker.roam();
        depths.map(|[forward, back]| forward + back)
    }

    /// Fills `layers` with every shortest ladder from `start` to `target`.
    pub fn ladders(
        &mut self,
        walker: &mut Walker,
        start: u32,
        target: u32,
        layers: &mut Layers,
    ) -> Option<()> {
        let [forward, back] = self.meet(walker, start, target, false)?;
        layers.begin(walker.outside() as usize + 1);
        self.middle.iter().for_each(|&item| _ = layers.add(item, forward));
        let middle = 0..layers.items.len();

        let mut layer = middle.clone();
        for depth in (0..back).rev() {
            let mark = self.marks.mark(depth, Way::Back);
            for node in layer.clone() {
                let steps = walker.steps(&[layers.items[node]], Way::Forward, |_| true);
                for &item in steps.iter().filter(|&&item| self.marks.has(item, mark)) {
                    let after = layers.add(item, forward + back - depth);
                    layers.links.push((node as u32, after));
                }
            }
            layer = layer.end..layers.items.len();
        }
        layers.links.reverse();

        let mut layer = middle;
        for depth in (0..forward).rev() {
            let (mark, first) = (self.marks.mark(depth, Way::Forward), layers.items.len());
            for node in layer {
                // No step leads back to a start that is unlisted or left out, so it is named here.
                let steps = if depth == 0 {
                    &[start]
                } else {
                    walker.steps(&[layers.items[node]], Way::Back, |_| true)
                };
                for &item in steps.iter().filter(|&&item| self.marks.has(item, mark)) {
                    let before = layers.add(item, depth);
                    layers.links.push((before, node as u32));
                }
            }
            layer = first..layers.items.len();
        }
        walker.roam();
        Some(())
    }

    /// The distances from each end to the middle. With `hurry`, one middle item is enough.
    #[inline]
    fn meet(
        &mut self,
        walker: &mut Walker,
        start: u32,
        target: u32,
        hurry: bool,
    ) -> Option<[u32; 2]> {
        self.middle.clear();
        if start == target {
            self.middle.push(start);
            return Some([0, 0]);
        }
        let straight =
            walker.keep_straight(start, target).then(|| self.search(walker, start, target, hurry));
        straight.flatten().or_else(|| {
            walker.roam();
            self.search(walker, start, target, hurry)
        })
    }

    fn search(
        &mut self,
        walker: &mut Walker,
        start: u32,
        target: u32,
        hurry: bool,
    ) -> Option<[u32; 2]> {
        self.marks.begin(walker);
        for (end, way) in [(start, Way::Forward), (target, Way::Back)] {
            self.marks.origin(end, way);
            self.frontiers[way as usize].clear();
            self.frontiers[way as usize].push(end);
        }
        let mut depths = [0, 0];
        loop {
            // A tie goes forward, so the first step is always taken from the start.
            let forward = self.frontiers[0].len() <= self.frontiers[1].len();
            let (way, other) =
                if forward { (Way::Forward, Way::Back) } else { (Way::Back, Way::Forward) };
            let goal = self.marks.mark(depths[other as usize], other);
            let (frontier, depth) = (&mut self.frontiers[way as usize], &mut depths[way as usize]);
            *depth += 1;
            self.marks.grow(walker, (frontier, &mut self.next), (*depth, way), goal, |item| {
                self.middle.push(item);
                hurry
            });
            if !self.middle.is_empty() {
                return Some(depths);
            } else if self.next.is_empty() {
                return None;
            }
            std::mem::swap(frontier, &mut self.next);
        }
    }
}
