//! The distance between two items.

use super::pack::pack_texts;
use super::{Item, Positions, Spelling};
use crate::error::{Error, Result};
use crate::work;

/// The number of positions in which two items differ. Text has the default [`Spelling`].
///
/// ```
/// use hamhop::{Error, Item, distance};
///
/// assert_eq!(distance("cold", "Cord"), Ok(1));
/// assert_eq!(distance(Item::Bits(&[0b0111]), Item::Bits(&[0b1011])), Ok(2));
/// assert_eq!(distance("cold", "colder"), Err(Error::Lengths(4, 6)));
/// ```
///
/// # Errors
///
/// [`Error::Lengths`] if the lengths differ, [`Error::WrongKind`] for a text and a code, and those
/// of [`Index::from_items`](crate::Index::from_items).
pub fn distance<'a>(a: impl Into<Item<'a>>, b: impl Into<Item<'a>>) -> Result<u32> {
    Positions::default().distance(a, b)
}

impl Spelling {
    /// The same as [`distance`], in this spelling.
    pub fn distance<'a>(self, a: impl Into<Item<'a>>, b: impl Into<Item<'a>>) -> Result<u32> {
        Positions::from(self).distance(a, b)
    }
}

impl Positions {
    /// The same as [`distance`], with these positions. Where parts differ in length, the error has
    /// the lengths of the first that do.
    pub fn distance<'a>(&self, a: impl Into<Item<'a>>, b: impl Into<Item<'a>>) -> Result<u32> {
        match (a.into(), b.into()) {
            (Item::Text(a), Item::Text(b)) => self.text_distance(a, b),
            (Item::Bits(a), Item::Bits(b)) => {
                self.check_for_codes()?;
                if a.len() != b.len() {
                    return Err(Error::Lengths(64 * a.len(), 64 * b.len()));
                }
                Ok(a.iter().zip(b).map(|(a, b)| (a ^ b).count_ones()).sum())
            }
            _ => Err(Error::WrongKind),
        }
    }

    pub(crate) fn check_for_codes(&self) -> Result<()> {
        match (self.wildcards.is_empty(), self.parts) {
            (false, _) => Err(Error::Conflict("codes", "wildcards")),
            (_, 2..) => Err(Error::Conflict("codes", "several parts")),
            _ => Ok(()),
        }
    }

    /// They are packed as a list would be, so that there is one meaning of a position.
    fn text_distance(&self, a: &str, b: &str) -> Result<u32> {
        let (_, sets) =
            work::unwatched(|| pack_texts(&[a, b].into_iter().collect(), self.clone()))?;
        match &sets[..] {
            [] => Ok(0),
            [set] if set.records.len() == 2 => {
                Ok(set.rows.layout.distance(set.rows.row(0), set.rows.row(1)))
            }
            _ => {
                let mut parts = self.part_lengths(a).zip(self.part_lengths(b));
                let differing = parts.find(|(a, b)| a != b).filter(|_| self.parts > 1);
                let whole = (self.length(a), self.length(b));
                let (a, b) = differing.map_or(whole, |(a, b)| (a as usize, b as usize));
                Err(Error::Lengths(a, b))
            }
        }
    }
}
