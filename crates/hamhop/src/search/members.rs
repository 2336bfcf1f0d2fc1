//! The rows that a search is about.

use std::ops::Range;

/// Some of the rows of a set, in ascending order.
#[derive(Clone, Debug)]
pub(super) enum Members {
    All(usize),
    These(Vec<u32>),
}

impl Members {
    pub fn len(&self) -> usize {
        match self {
            Members::All(len) => *len,
            Members::These(ids) => ids.len(),
        }
    }

    /// Those in these `places`.
    pub fn slice(&self, places: Range<usize>) -> Members {
        match self {
            Members::All(_) if places.start == 0 => Members::All(places.end),
            _ => Members::These(places.map(|place| self.id(place)).collect()),
        }
    }

    /// How many at the start pass `test`, given that none after those does.
    #[inline]
    pub fn count_while(&self, test: impl Fn(u32) -> bool) -> usize {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            if test(self.id(middle)) { low = middle + 1 } else { high = middle }
        }
        low
    }

    #[inline(always)]
    pub fn id(&self, at: usize) -> u32 {
        match self {
            Members::All(_) => at as u32,
            Members::These(ids) => ids[at],
        }
    }
}
