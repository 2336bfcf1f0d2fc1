//! All the shortest ladders between two items, as one small graph.

use super::Scores;
use crate::search::Space;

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
    /// By node, the best total score after it and the node that gives it.
    best: Vec<(i128, Option<u32>)>,
}

impl Layers {
    /// Empties the layers, for item numbers below `items`.
    pub(super) fn begin(&mut self, items: usize) {
        if self.nodes.is_empty() {
            self.nodes = vec![0; items];
        }
        self.items.clear();
        self.depths.clear();
        self.links.clear();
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
        space: &Space,
        scores: Option<&Scores>,
    ) -> impl Iterator<Item = u32> + use<'_> {
        self.best.clear();
        self.best.resize(self.items.len(), (0, None));
        let row = |node: u32| space.query(self.items[node as usize]).row;
        for &(from, to) in &self.links {
            let total = self.best[to as usize].0
                + scores.map_or(0, |scores| scores.points(self.items[to as usize]));
            let (most, next) = self.best[from as usize];
            if next.is_none_or(|next| total.cmp(&most).then_with(|| row(next).cmp(row(to))).is_gt())
            {
                self.best[from as usize] = (total, Some(to));
            }
        }
        std::iter::successors(Some(self.items.len() as u32 - 1), |&node| self.best[node as usize].1)
    }
}
