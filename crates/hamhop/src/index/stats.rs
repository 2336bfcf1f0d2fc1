//! The shape of the graph of neighbours.

use super::base::Index;
use super::join::Join;
use super::ladders::Ladders;
use crate::error::Result;
use crate::graph::{census, diameter};
use crate::search::{Neighbours, Step};
use crate::{Radius, work};

/// Counts for the graph whose nodes are distinct items and whose edges join neighbours.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The distinct items.
    pub items: usize,
    /// The pairs of neighbours.
    pub edges: u64,
    /// The sets that ladders connect, lone items included.
    pub components: usize,
    /// The items in the largest of those.
    pub largest_component: usize,
    /// The items without a neighbour.
    pub isolated: usize,
    /// The most neighbours of any item.
    pub max_degree: usize,
    /// At place d, the items with d neighbours.
    pub degrees: Vec<usize>,
}

impl Stats {
    /// Each count with the name of its field.
    #[doc(hidden)]
    pub fn counts(&self) -> [(&'static str, u64); 6] {
        [
            ("items", self.items as u64),
            ("edges", self.edges),
            ("components", self.components as u64),
            ("largest_component", self.largest_component as u64),
            ("isolated", self.isolated as u64),
            ("max_degree", self.max_degree as u64),
        ]
    }
}

impl Index {
    /// The statistics of the graph of items within `radius`. No edge is stored.
    ///
    /// ```
    /// let stats = hamhop::Index::new(["cat", "cot", "cot", "dog"])?.stats(1);
    /// assert_eq!((stats.items, stats.edges, stats.components), (3, 1, 2));
    /// # Ok::<(), hamhop::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If memory runs out, for which [`Join::stats`] returns an error.
    pub fn stats(&self, radius: impl Into<Radius>) -> Stats {
        work::or_panic(self.within(radius).stats())
    }

    /// The shortest ladders between two connected items that are as far apart as any, with steps of
    /// up to `k` positions. Their number of steps is the diameter. `None` if there are no items.
    ///
    /// It usually takes a few searches of the whole graph, and at worst one for every 512 items.
    ///
    /// # Errors
    ///
    /// [`Error::Memory`](crate::Error::Memory).
    pub fn longest_ladders(&self, k: u32) -> Result<Option<Ladders>> {
        self.check_ladders()?;
        let solver = self.free_solver(Step::within(k));
        let Some(longest) = diameter(solver.graph())? else { return Ok(None) };
        let (from, to) = longest.ends;
        solver.ladders_between(from.min(to), from.max(to)).map(Some)
    }
}

impl Join<'_> {
    /// The statistics of the graph of distinct items, in the time of [`count`](Join::count).
    ///
    /// # Errors
    ///
    /// [`Error::Memory`](crate::Error::Memory).
    pub fn stats(&self) -> Result<Stats> {
        let (neighbours, sizes) =
            census(Neighbours::new(&self.catalog.space, Step::within(self.radius()?)))?;
        let most = neighbours.iter().max().map(|&most| most as usize);
        let mut degrees = vec![0; most.map_or(0, |most| most + 1)];
        neighbours.iter().for_each(|&degree| degrees[degree as usize] += 1);
        Ok(Stats {
            items: neighbours.len(),
            edges: neighbours.iter().map(|&degree| u64::from(degree)).sum::<u64>() / 2,
            components: sizes.len(),
            largest_component: sizes.iter().max().map_or(0, |&size| size as usize),
            isolated: degrees.first().copied().unwrap_or(0),
            max_degree: most.unwrap_or(0),
            degrees,
        })
    }
}
