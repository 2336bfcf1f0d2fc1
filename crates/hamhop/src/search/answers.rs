//! The hits of consecutive queries.

use std::ops::Range;

use super::found::Hit;
use crate::error::Result;
use crate::memory;

pub(crate) struct Answers {
    first: usize,
    /// By query, where its hits start, and then their number.
    starts: Vec<usize>,
    hits: Vec<Hit>,
}

impl Answers {
    /// Sorts out the hits of `queries`, each of which comes with the number of its query.
    pub(super) fn group<'a>(
        queries: Range<usize>,
        found: impl Iterator<Item = &'a (u32, Hit)> + Clone,
    ) -> Result<Self> {
        // Counts are kept two places on, so that the filling pass leaves each start in its place.
        let mut starts: Vec<usize> = memory::zeroed(queries.len() + 2)?;
        found.clone().for_each(|&(query, _)| starts[query as usize - queries.start + 2] += 1);
        (2..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut hits = memory::filled(Hit { distance: 0, item: 0 }, starts[queries.len() + 1])?;
        found.for_each(|&(query, hit)| {
            let next = &mut starts[query as usize - queries.start + 1];
            (hits[*next], *next) = (hit, *next + 1);
        });
        starts.pop();
        Ok(Answers { first: queries.start, starts, hits })
    }

    /// The hits of `query`, in no order.
    #[inline]
    pub fn of(&self, query: usize) -> &[Hit] {
        &self.hits[self.starts[query - self.first]..self.starts[query - self.first + 1]]
    }
}
