//! Ladder puzzles.

use std::fmt;
use std::ops::RangeInclusive;

use super::base::Index;
use super::ladders::Ladders;
use super::rules::Rules;
use super::solver::Solver;
use super::vocabulary::Tiers;
use crate::error::{Error, MoreOptions};
use crate::graph::{Criteria, Sheet, Wanted, puzzles};
use crate::items::{Item, Unit};

/// The lengths of English puzzles, unless another is wished for. Longer words have few ladders,
/// and most of those join inflected ends.
pub const PUZZLE_LENGTHS: RangeInclusive<usize> = 3..=5;

/// The most puzzles that are made at a time.
const MOST: usize = 100_000;

/// The puzzles to make.
#[derive(Clone, Debug, PartialEq)]
pub struct Wish<'a> {
    /// How many.
    pub count: usize,
    /// The letters in their ends, as a reader counts them: a Hangul syllable is always one. `None`
    /// means any, or in the built-in list 3 to 5.
    pub length: Option<usize>,
    /// The steps of their shortest solutions. The default, 4 to 6, is long enough to need thought
    /// and short enough to find.
    pub steps: RangeInclusive<u32>,
    /// Whether each must have only one shortest solution.
    pub unique: bool,
    /// The lowest score in the ends and the solution.
    pub familiar: Option<f64>,
    /// Whether those must be common English words instead, as in [`Rules::common`]. In the
    /// built-in list they always are.
    pub common: bool,
    /// The target that all must have. It need not be familiar.
    pub to: Option<Item<'a>>,
    /// Items to keep out of the ends and the solution. A player may still use them, so they still
    /// count towards the steps.
    pub avoid: Vec<Item<'a>>,
    /// The same seed gives the same puzzles, on every platform.
    pub seed: u64,
    #[doc(hidden)]
    pub _more: MoreOptions,
}

impl Default for Wish<'_> {
    fn default() -> Self {
        Wish {
            count: 1,
            length: None,
            steps: 4..=6,
            unique: false,
            familiar: None,
            common: false,
            to: None,
            avoid: Vec::new(),
            seed: 0,
            _more: MoreOptions,
        }
    }
}

/// Why the puzzles cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoPuzzle {
    /// The wish does not suit the index, or the work failed.
    Invalid(Error),
    /// The list has only this many such puzzles.
    TooFew(usize),
    /// More were wished for than the 100,000 that are made at a time.
    TooMany,
    /// No puzzle has that many steps. There is one with this many, and on all but very large lists
    /// that is the most.
    TooLong(u32),
    /// The target is not in the list.
    Unlisted,
    /// The target is also to be avoided.
    Avoided,
    /// The target has this length, and not the one wished for.
    Length(usize),
}

impl fmt::Display for NoPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            NoPuzzle::Invalid(error) => error.fmt(f),
            NoPuzzle::TooMany => write!(f, "at most {MOST} are made at a time"),
            NoPuzzle::TooFew(1) => write!(f, "the list has only 1 such puzzle"),
            NoPuzzle::TooFew(found) => write!(f, "the list has only {found} such puzzles"),
            NoPuzzle::TooLong(0) => {
                write!(
                    f,
                    "no two familiar items are neighbours; try another length or a lower score"
                )
            }
            NoPuzzle::TooLong(1) => {
                write!(f, "no such puzzle has that many steps; 1 step is possible")
            }
            NoPuzzle::TooLong(most) => {
                write!(f, "no such puzzle has that many steps; 1 to {most} steps are possible")
            }
            NoPuzzle::Unlisted => write!(f, "the target is not in the list"),
            NoPuzzle::Avoided => write!(f, "the target is to be avoided"),
            NoPuzzle::Length(length) => write!(f, "the target has another length, {length}"),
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
    /// Different puzzles, the shortest first, each as its familiar solutions. No word that a player
    /// may type gives a shorter ladder between their ends.
    ///
    /// They mix the numbers of steps, and favour those that need a detour. No end comes twice while
    /// others remain. Those of the built-in list have only words that suit a classroom.
    ///
    /// ```
    /// use hamhop::{Index, NoPuzzle, Wish};
    ///
    /// let index = Index::new(["cat", "cot", "cog", "dog"])?;
    /// let wish = Wish { steps: 3..=5, to: Some("dog".into()), ..Wish::default() };
    /// assert_eq!(index.puzzles(&wish)?[0].best(), ["cat", "cot", "cog", "dog"]);
    /// assert_eq!(index.puzzles(&Wish::default()).unwrap_err(), NoPuzzle::TooLong(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The reason that they cannot be made.
    pub fn puzzles(&self, wish: &Wish) -> Result<Vec<Ladders>, NoPuzzle> {
        if wish.steps.is_empty() || wish.steps.contains(&0) {
            return Err(Error::BadSteps(*wish.steps.start(), *wish.steps.end()).into());
        }
        let index = self.accepted()?;
        let (min_score, avoid) = (wish.familiar, wish.avoid.clone());
        let common = wish.common || (self.is_english() && min_score.is_none());
        let mut familiar = index.solver(&Rules { min_score, common, avoid, ..Rules::default() })?;
        let target = wish.to.map(|to| familiar.puzzle_target(to, wish.length)).transpose()?;
        target.inspect(|&target| familiar.limits.exempt(target));

        let length = wish.length.or(target.map(|target| index.letters(target)));
        let (mut ends, best_ends) = match self.tiers() {
            Some(tiers) => {
                let words = familiar.keep_to_puzzle_words(tiers, target.as_slice())?;
                index.english_ends(words, tiers, length)?
            }
            None => ((0..index.catalog.space.len() as u32).collect(), None),
        };
        let is_end = |&item: &u32| {
            familiar.limits.admits(item)
                && length.is_none_or(|length| index.letters(item) == length)
        };
        ends.retain(is_end);
        let (steps, unique) = (wish.steps.clone(), wish.unique);
        let wanted = Wanted {
            criteria: Criteria { familiar: &familiar.limits, steps, unique },
            ends,
            best_ends: best_ends.map(|best| best.into_iter().filter(is_end).collect()),
            target,
            count: wish.count.min(MOST),
            seed: wish.seed,
        };

        let Sheet { mut puzzles, longest } =
            puzzles(index.solver(&Rules::default())?.graph(), &wanted)?;
        match puzzles.len() {
            0 if wanted.count > 0 => return Err(NoPuzzle::TooLong(longest)),
            found if found < wanted.count => return Err(NoPuzzle::TooFew(found)),
            found if found < wish.count => return Err(NoPuzzle::TooMany),
            _ => puzzles.sort_by_key(|puzzle| puzzle.steps),
        }
        let solved = puzzles.iter().map(|it| familiar.ladders_between(it.start, it.target));
        Ok(solved.collect::<Result<_, _>>()?)
    }

    /// Of the puzzle `words`, those that may be ends, and those of them to use first. The rest only
    /// make up for a `length` that has few good ends.
    fn english_ends(
        &self,
        words: Vec<u32>,
        tiers: &Tiers,
        length: Option<usize>,
    ) -> Result<(Vec<u32>, Option<Vec<u32>>), Error> {
        let good = self.numbers_of(tiers.puzzle_ends.iter().map(Item::Text))?;
        let mut usual = good.clone();
        usual.retain(|&item| PUZZLE_LENGTHS.contains(&self.letters(item)));
        let is_usual = length.is_none() && !usual.is_empty();
        Ok(if is_usual { (usual, None) } else { (words, Some(good)) })
    }

    /// The length of a listed item, as a reader counts it.
    fn letters(&self, item: u32) -> usize {
        match self.item(item) {
            Item::Text(text) if self.spelling().unit == Unit::Jamo => self.letters_in(text),
            _ => self.catalog.space.rows(self.catalog.space.query(item).class).layout.length,
        }
    }
}

impl Solver<'_> {
    fn puzzle_target(&self, to: Item, length: Option<usize>) -> Result<u32, NoPuzzle> {
        let target = self.index.number_of(to)?.ok_or(NoPuzzle::Unlisted)?;
        match self.index.letters(target) {
            _ if self.limits.bans(target) => Err(NoPuzzle::Avoided),
            letters if length.is_some_and(|length| length != letters) => {
                Err(NoPuzzle::Length(letters))
            }
            _ => Ok(target),
        }
    }
}
