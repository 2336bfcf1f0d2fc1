//! The two Programmers problems, with the site's signatures and answers.

use crate::{Index, NoLadder, Rules, next_within, work};

/// Lesson 77885: for each number, the smallest larger one that differs in one or two bits.
///
/// ```
/// assert_eq!(hamhop::lessons::different_bits(&[2, 7]), [3, 11]);
/// ```
///
/// # Panics
///
/// If a number is `u64::MAX`, whose answer has 65 bits. The lesson stops at 10^15, and
/// [`next_within`] has no limit.
pub fn different_bits(numbers: &[u64]) -> Vec<u64> {
    numbers.iter().map(|&x| next_within(x, 2).expect("the answer fits in 64 bits")).collect()
}

/// Lesson 43163: the fewest steps from `begin` to `target`, changing one letter a step, with each
/// new word in `words`. It is 0 when there is no way.
///
/// ```
/// use hamhop::lessons::word_conversion;
///
/// assert_eq!(word_conversion("hit", "cog", &["hot", "dot", "dog", "lot", "log", "cog"]), 4);
/// assert_eq!(word_conversion("hit", "cog", &["hot", "dot", "dog", "lot", "log"]), 0);
/// ```
///
/// # Panics
///
/// If a word has more than [`MAX_LETTERS`](crate::MAX_LETTERS) letters, or memory runs out.
pub fn word_conversion(begin: &str, target: &str, words: &[impl AsRef<str>]) -> u32 {
    let steps = work::unwatched(|| {
        NoLadder::optional(Index::new(words)?.solver(&Rules::default())?.steps(begin, target))
    });
    steps.expect("the words are within the limits").unwrap_or(0)
}
