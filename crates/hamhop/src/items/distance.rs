//! The distance between two items.

use super::pack::pack_texts;
use super::{Item, Spelling};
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
/// [`Error::Lengths`] if the lengths differ, [`Error::WrongKind`] for a text and a code, and
/// [`Error::TooLong`].
pub fn distance<'a>(a: impl Into<Item<'a>>, b: impl Into<Item<'a>>) -> Result<u32> {
    Spelling::default().distance(a, b)
}

impl Spelling {
    /// The same as [`distance`], in this spelling.
    pub fn distance<'a>(self, a: impl Into<Item<'a>>, b: impl Into<Item<'a>>) -> Result<u32> {
        match (a.into(), b.into()) {
            (Item::Bits(a), Item::Bits(b)) if a.len() == b.len() => {
                Ok(a.iter().zip(b).map(|(a, b)| (a ^ b).count_ones()).sum())
            }
            (Item::Bits(a), Item::Bits(b)) => Err(Error::Lengths(64 * a.len(), 64 * b.len())),
            (Item::Text(a), Item::Text(b)) => {
                // They are packed as a list would be, so that there is one meaning of a position.
                let (_, sets) =
                    work::unwatched(|| pack_texts(&[a, b].into_iter().collect(), self))?;
                match &sets[..] {
                    [] => Ok(0),
                    [set] if set.records.len() == 2 => {
                        Ok(set.rows.layout.distance(set.rows.row(0), set.rows.row(1)))
                    }
                    _ => Err(Error::Lengths(self.length(a), self.length(b))),
                }
            }
            _ => Err(Error::WrongKind),
        }
    }
}
