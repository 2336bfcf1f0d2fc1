//! What the engine refuses.

/// The most letters, or bits, in one item.
pub const MAX_LETTERS: usize = 1_000_000;

/// The most records in one index.
pub const MAX_RECORDS: usize = u32::MAX as usize;

/// Input that the engine cannot work with. Positions count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The item at this position has more than [`MAX_LETTERS`] letters.
    #[error("the item at position {0} is longer than the limit of {MAX_LETTERS} letters")]
    TooLong(usize),
    /// There are more than [`MAX_RECORDS`] records.
    #[error("there are more records than the limit of {MAX_RECORDS}")]
    TooMany,
    /// A column that goes with the records has another length.
    #[error("there are {found} {what} for {records} items; each item needs one")]
    Uneven {
        /// What the column holds.
        what: &'static str,
        /// Its length.
        found: usize,
        /// The number of records.
        records: usize,
    },
    /// The score at this position is infinite or not a number.
    #[error("the score at position {0} is not a finite number")]
    BadScore(usize),
    /// The rules speak of scores, and the index has none.
    #[error("a lowest score or an uphill ladder needs items with scores")]
    NoScores,
    /// Steps were to add or remove a letter, and the positions are bits or jamo.
    #[error("only whole letters can be added or removed, not bits or jamo")]
    CannotResize,
    /// The text is not a radius.
    #[error("{0:?} is neither a whole number from 0 nor a percentage such as 15%")]
    BadRadius(String),
}

impl Error {
    /// Checks that a column of `what` has a value for each of the `records`.
    pub(crate) fn check_len(what: &'static str, found: usize, records: usize) -> Result<(), Error> {
        if found == records { Ok(()) } else { Err(Error::Uneven { what, found, records }) }
    }
}
