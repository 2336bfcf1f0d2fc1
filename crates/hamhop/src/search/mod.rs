//! Exact radius search on packed rows: all pairs, and queries.
//!
//! One idea serves both. A [`plan`] picks masks of positions such that two rows within k agree on
//! at least one whole mask. For each mask the rows are [`spread`] by their masked value into the
//! buckets of a [`table`], and a vector kernel compares rows inside a bucket ([`block`]). A pair
//! counts only under the first mask that it agrees on ([`rule`]), so nothing is reported twice and
//! the masks are independent jobs. A crowded bucket gets a plan of its own.

mod block;
mod check;
mod cover;
mod exact;
mod join;
mod lookup;
mod plan;
mod radius;
mod repeats;
mod rule;
mod space;
mod spread;
mod table;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

pub(crate) use join::Edge;
pub(crate) use lookup::Hit;
pub use radius::Radius;
pub(crate) use repeats::repeats;
pub(crate) use space::{Query, Searcher, Space};

/// The settings that affect speed and never answers. Tests vary them to reach every path.
#[derive(Clone, Copy, Debug)]
struct Tuning {
    level: Level,
    /// What it costs to put a row in a table, as a number of one-word comparisons. It is the same
    /// on every machine, so that plans, and with them the order of pairs, are too.
    table_cost: f64,
    /// The rows in a table, chosen to fit the processor's nearest caches.
    table_rows: usize,
    /// The rows that a join spreads at a time, unless one set alone has more.
    round_rows: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Tuning { level: Level::new(), table_cost: 120.0, table_rows: 1 << 12, round_rows: 1 << 17 }
    }
}

/// Some of the rows of a set, in ascending order.
#[derive(Clone, Debug)]
enum Members {
    All(usize),
    These(Vec<u32>),
}

impl Members {
    fn len(&self) -> usize {
        match self {
            Members::All(len) => *len,
            Members::These(ids) => ids.len(),
        }
    }

    #[inline(always)]
    fn id(&self, at: usize) -> u32 {
        match self {
            Members::All(_) => at as u32,
            Members::These(ids) => ids[at],
        }
    }
}
