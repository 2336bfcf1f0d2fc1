//! The rules that rule out items and steps.

use super::scores::Scores;

/// Which items and steps a ladder may use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Limits<'a> {
    pub scores: Option<&'a Scores>,
    pub lowest: Option<f64>,
    pub uphill: bool,
    /// Ascending.
    pub banned: Vec<u32>,
}

impl Limits<'_> {
    /// Whether every item and step is allowed.
    pub fn is_free(&self) -> bool {
        self.lowest.is_none() && !self.uphill && self.banned.is_empty()
    }

    /// Whether a step may end on `item`.
    #[inline]
    pub fn admits(&self, item: u32) -> bool {
        let high_enough =
            self.scores.zip(self.lowest).is_none_or(|(scores, lowest)| scores.of(item) >= lowest);
        high_enough && self.banned.binary_search(&item).is_err()
    }

    /// Whether the scores allow a step between these neighbours.
    #[inline]
    pub fn climbs(&self, from: u32, to: u32) -> bool {
        !self.uphill || self.scores.is_some_and(|scores| scores.of(from) < scores.of(to))
    }
}
