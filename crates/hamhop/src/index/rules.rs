//! The rules that a ladder follows, and the reasons that there may be none.

use crate::error::{Error, MoreOptions};
use crate::items::Item;

/// What a ladder may do. By default each step changes one position, and may use any listed item.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules<'a> {
    /// The most positions that one step may change.
    pub k: u32,
    /// Whether a step may instead add or remove one letter.
    pub resize: bool,
    /// Whether each step must raise the score.
    pub uphill: bool,
    /// Leaves out the items with a lower score. The two ends may have any.
    pub min_score: Option<f64>,
    /// Leaves out the items that are not common in the built-in list, in place of `min_score`.
    /// Where the index has no scores of its own, the built-in ones also break ties.
    pub common: bool,
    /// Items that may be nowhere on the ladder.
    pub avoid: Vec<Item<'a>>,
    #[doc(hidden)]
    pub _more: MoreOptions,
}

impl Default for Rules<'_> {
    fn default() -> Self {
        Rules {
            k: 1,
            resize: false,
            uphill: false,
            min_score: None,
            common: false,
            avoid: Vec::new(),
            _more: MoreOptions,
        }
    }
}

/// Why there is no ladder.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoLadder {
    /// The start and the target have these lengths.
    #[error("the lengths differ: {0} and {1}")]
    Lengths(usize, usize),
    /// The target must be listed, and is not.
    #[error("the target is not in the list")]
    Unlisted,
    /// The rules avoid one of the ends.
    #[error("one of the ends is avoided")]
    Avoided,
    /// No chain of allowed steps joins the ends.
    #[error("no chain of steps connects them")]
    Unconnected,
    /// The question itself failed, so nothing is known about a ladder.
    #[error(transparent)]
    Invalid(#[from] Error),
}

/// Why there is no ladder by way of some items.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("leg {} has no ladder: {why}", leg + 1)]
pub struct NoLeg {
    /// The first leg that has none. Leg 0 leaves the start.
    pub leg: usize,
    /// The reason.
    pub why: NoLadder,
}

impl NoLadder {
    /// The answer in `result` if there is a ladder, `None` if there is none, and an error only if
    /// the question failed.
    ///
    /// # Errors
    ///
    /// That of [`NoLadder::Invalid`].
    pub fn optional<T>(result: Result<T, NoLadder>) -> Result<Option<T>, Error> {
        match result {
            Ok(answer) => Ok(Some(answer)),
            Err(NoLadder::Invalid(error)) => Err(error),
            Err(_) => Ok(None),
        }
    }
}
