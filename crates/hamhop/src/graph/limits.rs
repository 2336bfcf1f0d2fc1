//! The rules that rule out items and steps.

use super::scores::Scores;

/// Which items and steps a ladder may use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Limits<'a> {
    /// The scores that break ties, and that an uphill step must raise.
    pub scores: Option<&'a Scores>,
    pub floor: Option<Floor<'a>>,
    pub uphill: bool,
    /// Ascending.
    pub banned: Vec<u32>,
}

/// Leaves out the items with a low score.
#[derive(Clone, Debug)]
pub(crate) struct Floor<'a> {
    pub scores: &'a Scores,
    pub lowest: f64,
    /// The items that stay in all the same, ascending.
    pub exempt: Vec<u32>,
}

impl Limits<'_> {
    /// Whether every item and step is allowed.
    pub fn is_free(&self) -> bool {
        self.floor.is_none() && !self.uphill && self.banned.is_empty()
    }

    /// Whether a step may end on `item`.
    #[inline]
    pub fn admits(&self, item: u32) -> bool {
        !self.is_too_low(item) && !self.bans(item)
    }

    #[inline]
    pub fn bans(&self, item: u32) -> bool {
        self.banned.binary_search(&item).is_ok()
    }

    #[inline]
    pub fn is_too_low(&self, item: u32) -> bool {
        self.floor.as_ref().is_some_and(|floor| {
            floor.scores.of(item) < floor.lowest && floor.exempt.binary_search(&item).is_err()
        })
    }

    /// Lets `item` in whatever its score.
    pub fn exempt(&mut self, item: u32) {
        if let Some(Floor { exempt, .. }) = &mut self.floor {
            exempt.insert(exempt.partition_point(|&other| other < item), item);
        }
    }

    /// Keeps `items` out, as well as those that are banned already.
    pub fn ban(&mut self, items: impl IntoIterator<Item = u32>) {
        self.banned.extend(items);
        self.banned.sort_unstable();
    }

    /// Whether the scores allow a step between these neighbours.
    #[inline]
    pub fn climbs(&self, from: u32, to: u32) -> bool {
        !self.uphill || self.scores.is_some_and(|scores| scores.of(from) < scores.of(to))
    }
}
