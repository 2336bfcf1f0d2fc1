//! Ladder puzzles.

use std::fmt;

use super::base::Index;
use super::ladders::Ladders;
use super::rules::Rules;
use crate::error::{Error, MoreOptions};
use crate::graph::{Shortfall, Wanted, puzzles};

/// The steps of a puzzle when any number will do: long enough to need thought, short enough to
/// find.
const PLEASANT: std::ops::RangeInclusive<u32> = 4..=6;

/// The most puzzles that are made at a time.
const MOST: usize = 100_000;

/// The puzzles to make.
#[derive(Clone, Debug, PartialEq)]
pub struct Wish {
    /// How many.
    pub count: usize,
    /// The letters in their items, or `None` for any length.
    pub length: Option<usize>,
    /// The steps of their shortest solutions. `None` means 4 to 6, or any if those are too few.
    pub steps: Option<u32>,
    /// Whether each must have only one shortest solution.
    pub unique: bool,
    /// The lowest score of a familiar item, or `None` if all are familiar.
    pub familiar: Option<f64>,
    /// The same seed gives the same puzzles.
    pub seed: u64,
    #[doc(hidden)]
    pub _more: MoreOptions,
}

impl Default for Wish {
    fn default() -> Self {
        Wish {
            count: 1,
            length: None,
            steps: None,
            unique: false,
            familiar: None,
            seed: 0,
            _more: MoreOptions,
        }
    }
}

/// Why the puzzles cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoPuzzle {
    /// The wish does not suit the index.
    Invalid(Error),
    /// The list has only this many such puzzles.
    TooFew(usize),
    /// More were wished for than the 100,000 that are made at a time.
    TooMany,
    /// No puzzle has that many steps. Any number up to this one is possible, and on all but very
    /// large lists it is the most.
    TooLong(u32),
}

impl fmt::Display for NoPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            NoPuzzle::Invalid(error) => error.fmt(f),
            NoPuzzle::TooMany => write!(f, "at most {MOST} are made at a time"),
            NoPuzzle::TooFew(1) => write!(f, "the list has only 1 such puzzle"),
            NoPuzzle::TooFew(found) => write!(f, "the list has only {found} such puzzles"),
            NoPuzzle::TooLong(0) => write!(
                f,
                "no two familiar items are neighbours; try another length or a lower score"
            ),
            NoPuzzle::TooLong(1) => {
                write!(f, "no such puzzle has that many steps; 1 step is possible")
            }
            NoPuzzle::TooLong(most) => {
                write!(f, "no such puzzle has that many steps; 1 to {most} steps are possible")
            }
        }
    }
}

impl std::error::Error for NoPuzzle {}

impl From<Error> for NoPuzzle {
    fn from(error: Error) -> Self {
        NoPuzzle::Invalid(error)
    }
}

impl Index {
    /// Different puzzles, each as its familiar solutions. The whole list has no shorter ladder
    /// between their ends.
    ///
    /// ```
    /// use hamhop::{Index, NoPuzzle, Wish};
    ///
    /// let index = Index::new(["cat", "cot", "cog", "dog"])?;
    /// let puzzles = index.puzzles(&Wish { steps: Some(3), ..Wish::default() })?;
    /// assert!(puzzles[0].best().contains(&"cog"));
    /// let too_long = index.puzzles(&Wish { steps: Some(9), ..Wish::default() });
    /// assert_eq!(too_long.unwrap_err(), NoPuzzle::TooLong(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The reason that they cannot be made.
    pub fn puzzles(&self, wish: &Wish) -> Result<Vec<Ladders>, NoPuzzle> {
        let space = &self.catalog.space;
        let whole = self.solver(&Rules::default())?;
        let familiar = self.solver(&Rules { min_score: wish.familiar, ..Rules::default() })?;
        let starts = match wish.length {
            Some(length) => space.class_of_length(length).map_or(0..0, |class| space.items(class)),
            None => 0..space.len() as u32,
        };
        let find = |steps| {
            let (count, unique, seed) = (wish.count.min(MOST), wish.unique, wish.seed);
            puzzles(
                whole.graph(),
                Wanted {
                    starts: starts.clone().collect(),
                    familiar: &familiar.limits,
                    steps,
                    unique,
                    count,
                    seed,
                },
            )
        };
        let ends = match wish.steps {
            Some(0) => Err(Shortfall { found: 0, longest: 0 }),
            Some(steps) => find(steps..=steps)?,
            None => match find(PLEASANT)? {
                Err(_) => find(1..=u32::MAX)?,
                found => found,
            },
        };
        let ends = ends.map_err(|Shortfall { found, longest }| match (found, wish.steps) {
            (0, Some(1..) | None) => NoPuzzle::TooLong(longest),
            _ => NoPuzzle::TooFew(found),
        })?;
        if wish.count > MOST {
            return Err(NoPuzzle::TooMany);
        }
        ends.into_iter().map(|(from, to)| Ok(familiar.ladders_between(from, to)?)).collect()
    }
}
