//! A solver among the tiers of words: it lets in what a person has typed, or keeps to puzzle words.

use std::borrow::Cow;

use super::rules::Rules;
use super::solver::Solver;
use super::vocabulary::Tiers;
use crate::error::Result;
use crate::items::Item;

impl<'a> Solver<'a> {
    /// The solver for a ladder between these ends. A start needs no exception, as it need not even
    /// be listed.
    #[inline]
    pub(super) fn between(&self, from: Item, to: Item) -> Result<Cow<'_, Solver<'a>>> {
        let excludes_nothing = self.limits.floor.is_none() && self.index.tiers().is_none();
        let is_in = |item| !self.limits.is_too_low(item);
        if excludes_nothing || self.index.number_of(to)?.is_some_and(is_in) {
            return Ok(Cow::Borrowed(self));
        }
        self.accepting(&[from, to], [from, to]).map(Cow::Owned)
    }

    /// The same solver, but with the rude words among `typed`, and the `ends` whatever their score.
    pub(super) fn accepting(&self, typed: &[Item], ends: [Item; 2]) -> Result<Solver<'a>> {
        let mut solver = if !self.index.has_rude_word(typed)? {
            self.clone()
        } else {
            let index = self.index.accepted()?;
            let avoid = self.avoided.iter().map(Item::from).collect();
            let mut solver = index.solver(&Rules { avoid, ..self.rules.clone() })?;
            let typed = index.numbers_of(typed.iter().copied())?;
            let rude = index.vocabulary.rude.iter().copied();
            solver.limits.ban(rude.filter(|item| typed.binary_search(item).is_err()));
            solver
        };
        solver.index.numbers_of(ends)?.into_iter().for_each(|end| solver.limits.exempt(end));
        Ok(solver)
    }

    /// Bans all but the puzzle words, which it returns, and the `ends`.
    pub(super) fn keep_to_puzzle_words(&mut self, tiers: &Tiers, ends: &[u32]) -> Result<Vec<u32>> {
        let words = tiers.puzzle_steps.iter().chain(tiers.puzzle_ends.iter());
        let words = self.index.numbers_of(words.map(Item::Text))?;
        let mut is_banned = vec![true; self.graph().len()];
        words.iter().chain(ends).for_each(|&item| is_banned[item as usize] = false);
        self.limits.ban((0..).zip(is_banned).filter_map(|(item, banned)| banned.then_some(item)));
        Ok(words)
    }
}
