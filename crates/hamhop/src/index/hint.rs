//! A review of a game in progress, and a clue to the next move.

use super::base::Index;
use super::rules::NoLadder;
use super::solver::Solver;
use super::vocabulary::Tiers;
use crate::error::Error;
use crate::items::Item;

/// How much of a best next move to give away. A position and a letter together would be the word,
/// so each comes alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reveal {
    /// None of it.
    #[default]
    Nothing,
    /// Where the word changes.
    Position,
    /// The letter that comes in.
    Letter,
    /// The next word.
    Word,
}

/// What was given away. Of a move that changes several letters, it tells of the first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clue<'a> {
    /// The place of the letter that changes, from 0. A Hangul syllable is one letter here.
    Position(usize),
    /// The letter that comes in. It is empty if the move only removes one.
    Letter(&'a str),
    /// The next word.
    Word(Item<'a>),
}

/// How a game stands. `taken + left` is `par` and all the steps lost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint<'a> {
    /// The moves made.
    pub taken: u32,
    /// The fewest steps from the last word to the target.
    pub left: u32,
    /// The fewest from the first.
    pub par: u32,
    /// The moves that came no nearer to the target.
    pub lost: Vec<Loss>,
    /// What was asked of the next move, unless the target has been reached.
    pub clue: Option<Clue<'a>>,
}

/// A move that lost steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loss {
    /// The first move is 1, so this is also the place of the word that it made.
    pub number: usize,
    /// How much longer it made the shortest finish.
    pub steps: u32,
}

/// Why a move is against the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Foul {
    /// Its word is not in the list.
    #[error("the new word is not in the list")]
    Unlisted,
    /// Its word is the one before.
    #[error("it changes nothing")]
    Unchanged,
    /// It changes this many positions.
    #[error("it changes {0} positions")]
    TooFar(u32),
    /// It goes from one of these lengths to the other, in a way that the rules do not allow.
    #[error("no one step turns these {0} positions into these {1}")]
    Lengths(usize, usize),
    /// The rules avoid its word.
    #[error("the new word is to be avoided")]
    Avoided,
    /// Its word has too low a score.
    #[error("the new word has too low a score")]
    LowScore,
    /// The rules are uphill, and it is not.
    #[error("it does not raise the score")]
    Downhill,
}

/// Why there is no hint. Moves are numbered as in a [`Loss`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoHint {
    /// This is the first move that breaks a rule.
    #[error("move {0} is not allowed: {1}")]
    Illegal(usize, Foul),
    /// After this move the target is out of reach, as can happen uphill.
    #[error("move {0} leaves no way to the target")]
    DeadEnd(usize),
    /// There is no ladder from the start, or the question itself failed.
    #[error(transparent)]
    NoLadder(#[from] NoLadder),
}

impl From<Error> for NoHint {
    fn from(error: Error) -> Self {
        NoHint::NoLadder(error.into())
    }
}

impl<'a> Solver<'a> {
    /// Reviews a game towards `target`. `played` is its start, and then each word that was played.
    /// It costs a ladder for each.
    ///
    /// A rude word of the built-in list counts once the player has typed it. So par is never
    /// beaten, and no clue leads to one that the player did not bring up.
    ///
    /// ```
    /// use hamhop::{Clue, Index, Reveal, Rules};
    ///
    /// let index = Index::new(["cat", "cut", "cot", "cog", "dog"])?;
    /// let played = ["cat".into(), "cut".into()];
    /// let hint = index.solver(&Rules::default())?.hint(&played, "dog", Reveal::Letter)?;
    /// assert_eq!((hint.taken, hint.left, hint.par), (1, 3, 3));
    /// assert_eq!(hint.clue, Some(Clue::Letter("o")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The reason that there is none. The question fails with [`Error::NoStart`] if nothing was
    /// played, and [`Error::NoWords`] for a position or a letter of a code.
    pub fn hint<'q>(
        &self,
        played: &[Item<'a>],
        target: impl Into<Item<'q>>,
        reveal: Reveal,
    ) -> Result<Hint<'a>, NoHint> {
        let target = target.into();
        let (&start, &last) = played.first().zip(played.last()).ok_or(Error::NoStart)?;
        if self.index.width().is_some() && matches!(reveal, Reveal::Position | Reveal::Letter) {
            return Err(Error::NoWords.into());
        }
        let solver = self.accepting(&[played, &[target]].concat(), [start, target])?;
        for number in 1..played.len() {
            if let Some(foul) = solver.foul(played[number - 1], played[number])? {
                return Err(NoHint::Illegal(number, foul));
            }
        }

        let par = solver.steps(start, target)?;
        let (mut left, mut lost) = (par, Vec::new());
        for (number, &word) in played.iter().enumerate().skip(1) {
            let now = NoLadder::optional(solver.steps(word, target))?;
            let now = now.ok_or(NoHint::DeadEnd(number))?;
            lost.extend((now >= left).then(|| Loss { number, steps: now + 1 - left }));
            left = now;
        }
        let next = match reveal {
            Reveal::Nothing => None,
            _ => solver.plainest_ladder(last, target, self.index.tiers())?.get(1).copied(),
        };
        let clue = next.and_then(|next| clue(self.index, last, next, reveal));
        Ok(Hint { taken: played.len() as u32 - 1, left, par, lost, clue })
    }

    /// A shortest ladder, of puzzle words if one is: a clue should suit whoever plays a puzzle.
    fn plainest_ladder(
        &self,
        from: Item<'a>,
        to: Item,
        tiers: Option<&Tiers>,
    ) -> Result<Vec<Item<'a>>, NoLadder> {
        let best = self.ladder(from, to)?;
        let Some(tiers) = tiers else { return Ok(best) };
        let mut plain = self.clone();
        plain.keep_to_puzzle_words(tiers, &self.index.numbers_of([from, to])?)?;
        let plain = NoLadder::optional(plain.ladder(from, to))?;
        Ok(plain.filter(|plain| plain.len() == best.len()).unwrap_or(best))
    }

    /// What is wrong with going from one word to another in one step.
    fn foul(&self, from: Item, to: Item) -> Result<Option<Foul>, Error> {
        let lengths = (self.index.length(from)?, self.index.length(to)?);
        let distance = self.index.positions().distance(from, to).ok();
        let is_step = |solver: &Solver| {
            NoLadder::optional(solver.steps(from, to)).map(|steps| steps == Some(1))
        };
        Ok(Some(match self.index.number_of(to)? {
            _ if distance == Some(0) => Foul::Unchanged,
            _ if lengths.0 != lengths.1 && !self.step.resize => Foul::Lengths(lengths.0, lengths.1),
            None => Foul::Unlisted,
            Some(item) if self.limits.bans(item) => Foul::Avoided,
            Some(item) if self.limits.is_too_low(item) => Foul::LowScore,
            Some(_) if is_step(self)? => return Ok(None),
            Some(_) if !is_step(&self.index.free_solver(self.step))? => {
                distance.map_or(Foul::Lengths(lengths.0, lengths.1), Foul::TooFar)
            }
            Some(_) if self.limits.uphill => Foul::Downhill,
            // Only a start that is avoided is left.
            Some(_) => return Ok(None),
        }))
    }
}

fn clue<'a>(index: &Index, last: Item, next: Item<'a>, reveal: Reveal) -> Option<Clue<'a>> {
    let (before, after) = match (reveal, last, next) {
        (Reveal::Word, ..) => return Some(Clue::Word(next)),
        (Reveal::Position | Reveal::Letter, Item::Text(before), Item::Text(after)) => {
            (before, after)
        }
        _ => return None,
    };
    let spelling = index.spelling();
    // A letter that is removed is one that the step back would add.
    let (ahead, letter) = match spelling.changes(before, after).first() {
        Some(change) => (&after[..change.start], &after[change.clone()]),
        None => (&before[..spelling.changes(after, before).first()?.start], ""),
    };
    Some(match reveal {
        Reveal::Letter => Clue::Letter(letter),
        _ => Clue::Position(index.letters_in(ahead)),
    })
}
