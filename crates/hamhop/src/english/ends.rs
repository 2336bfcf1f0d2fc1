//! What the ends of a ladder say about the words between them, when steps may resize.
//!
//! Every bound here counts letters that one word has and another lacks. Each must come in by a step
//! that adds it, or by one that changes up to k letters.

use std::ops::RangeInclusive;

use crate::Spelling;

pub(super) struct Ends {
    from: End,
    to: End,
    /// The letters of the target that the start lacks, or fewer.
    new_letters: usize,
    k: usize,
}

struct End {
    length: usize,
    /// By byte, whether the word may have it as a letter.
    has: [bool; 256],
}

impl End {
    fn new(word: &str, spelling: Spelling) -> Self {
        // Beyond ASCII, a letter may equal one that is spelled otherwise.
        let mut has = [!word.is_ascii(); 256];
        word.bytes().for_each(|letter| has[usize::from(letter.to_ascii_lowercase())] = true);
        End { length: spelling.length(word), has }
    }

    /// How many letters of an ASCII `word` this end may have.
    fn shared(&self, word: &str) -> usize {
        word.bytes().filter(|letter| self.has[usize::from(letter.to_ascii_lowercase())]).count()
    }
}

impl Ends {
    pub fn new(from: &str, to: &str, k: u32, spelling: Spelling) -> Self {
        let (from, target) = (End::new(from, spelling), End::new(to, spelling));
        let new_letters = if to.is_ascii() { to.len() - from.shared(to) } else { 0 };
        Ends { from, to: target, new_letters, k: k.max(1) as usize }
    }

    /// The fewest letters that a ladder adds.
    pub fn fewest_added(&self) -> usize {
        self.to.length.saturating_sub(self.from.length)
    }

    /// The most that one of so many `steps` can add. It must remove what it adds too much, and
    /// bring in the other new letters by changes.
    pub fn most_added(&self, steps: usize) -> usize {
        let least_steps = |added: usize| {
            let removed = self.from.length + added - self.to.length;
            added + removed + self.new_letters.saturating_sub(added).div_ceil(self.k)
        };
        let possible = (self.fewest_added()..).take_while(|&added| least_steps(added) <= steps);
        possible.last().unwrap_or(0)
    }

    /// The lengths that a ladder can pass if it adds so many letters.
    pub fn lengths(&self, added: usize) -> RangeInclusive<usize> {
        self.to.length.saturating_sub(added)..=self.from.length + added
    }

    /// No ladder through the listed `word` has fewer steps than this.
    pub fn steps_via(&self, word: &str) -> usize {
        let steps = |end: &End| {
            let changed = word.len().min(end.length).saturating_sub(end.shared(word));
            word.len().abs_diff(end.length) + changed.div_ceil(self.k)
        };
        steps(&self.from) + steps(&self.to)
    }
}
