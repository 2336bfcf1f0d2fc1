//! All the shortest ladders between two items, as one small graph.

use std::ops::Add;

use super::scores::{Points, Scores};
use crate::error::Result;
use crate::search::Neighbours;
use crate::{memory, trace};

/// The items on shortest ladders, as nodes, and the steps between them. The last node is the start.
#[derive(Debug, Default)]
pub(crate) struct Layers {
    /// By node.
    pub items: Vec<u32>,
    /// By node, its steps from the start.
    pub depths: Vec<u32>,
    /// Steps from node to node. Every link out of a node comes before every link into it.
    pub links: Vec<(u32, u32)>,
    /// By item, its node. A value is stale unless that node names the item back.
    nodes: Vec<u32>,
    /// By node, the next one on the best ladder from it.
    next: Vec<Option<u32>>,
}

impl Layers {
    /// Empties the layers, for item numbers below `items`.
    pub(super) fn begin(&mut self, items: usize) -> Result<()> {
        if self.nodes.is_empty() {
            self.nodes = memory::zeroed(items)?;
        }
        self.items.clear();
        self.depths.clear();
        self.links.clear();
        Ok(())
    }

    /// The node of `item`, which is added if it is new.
    #[inline]
    pub(super) fn add(&mut self, item: u32, depth: u32) -> u32 {
        let node = &mut self.nodes[item as usize];
        if self.items.get(*node as usize) != Some(&item) {
            *node = self.items.len() as u32;
            self.items.push(item);
            self.depths.push(depth);
        }
        *node
    }

    /// The nodes of the ladder with the highest total score, and then the first in sort order.
    pub fn best(
        &mut self,
        neighbours: Neighbours,
        scores: Option<&Scores>,
    ) -> impl Iterator<Item = u32> + use<'_> {
        match scores.map(|scores| scores.points(&self.items)) {
            None => self.choose(neighbours, &vec![Nothing; self.items.len()]),
            Some(Points::Small(points)) => self.choose(neighbours, &points),
            Some(Points::Big(points)) => {
                trace::reached("scores far apart");
                self.choose(neighbours, &points);
            }
        }
        std::iter::successors(Some(self.items.len() as u32 - 1), |&node| self.next[node as usize])
    }

    /// Finds each node's best next one, given the `points` of each.
    fn choose<P>(&mut self, neighbours: Neighbours, points: &[P])
    where
        P: Clone + Default + Ord + Add<Output = P>,
    {
        self.next.clear();
        self.next.resize(self.items.len(), None);
        // By node, the best total after it. The order of the links has it ready when it is read.
        let mut totals = vec![P::default(); self.items.len()];
        for &(from, to) in &self.links {
            let total = totals[to as usize].clone() + points[to as usize].clone();
            let is_better = |chosen: u32| {
                let order =
                    || neighbours.order(self.items[chosen as usize], self.items[to as usize]);
                total.cmp(&totals[from as usize]).then_with(order).is_gt()
            };
            if self.next[from as usize].is_none_or(is_better) {
                (totals[from as usize], self.next[from as usize]) = (total, Some(to));
            }
        }
    }
}

/// The points of an item without a score. They all tie, and take no memory.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Nothing;

impl Add for Nothing {
    type Output = Nothing;

    fn add(self, _: Nothing) -> Nothing {
        Nothing
    }
}
