//! The built-in English word list, derived from SCOWL. `NOTICE` beside the list has its licence.
//!
//! A word's score is 100 minus its SCOWL size: from 90 for the most familiar words down to 30.

use std::ops::{Bound, RangeBounds};

use crate::{Index, Items, Spelling, Texts, work};

/// The lowest score of a common word.
pub const COMMON: f64 = 65.0;

/// Lines of a word, a space and a size of two digits, sorted by length and then by word.
static LIST: &str = include_str!("words.txt");

/// An index of the words with these `lengths`, with their scores. Other lengths cost nothing.
///
/// ```
/// let index = hamhop::english::index(4..=4);
/// assert_eq!(index.ladder("cold", "warm")?.len(), 5);
/// # Ok::<(), hamhop::NoLadder>(())
/// ```
pub fn index(lengths: impl RangeBounds<usize>) -> Index {
    index_spelled(lengths, Spelling::default())
}

/// The same, for queries in another `spelling`. The words are all in small letters.
pub fn index_spelled(lengths: impl RangeBounds<usize>, spelling: Spelling) -> Index {
    let too_short = |length| !(lengths.start_bound(), Bound::Unbounded).contains(&length);
    let mut rest = &LIST[first_line_that_is_not(too_short)..];
    let (mut words, mut scores) = (Texts::default(), Vec::new());
    let mut length = 0;
    while !rest.is_empty() {
        // Lines of one length have one size, so only a longer word needs a search for its end.
        if rest.as_bytes()[length] != b' ' {
            length = word_length(rest);
        }
        if !lengths.contains(&length) {
            break;
        }
        words.push(&rest[..length]);
        let size = rest.as_bytes()[length + 1..length + 3]
            .iter()
            .fold(0, |size, digit| 10 * size + digit - b'0');
        scores.push(f64::from(100 - size));
        rest = &rest[length + 4..];
    }
    let index =
        work::unwatched(|| Index::from_items(Items::Text(words), spelling)?.with_scores(&scores));
    index.expect("the list is within every limit")
}

fn word_length(line: &str) -> usize {
    line.find(' ').unwrap_or(0)
}

/// The offset of the first line whose word is not `too_short`, by bisection.
fn first_line_that_is_not(too_short: impl Fn(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, LIST.len());
    while low < high {
        let line = LIST[..low.midpoint(high)].rfind('\n').map_or(0, |end| end + 1);
        let length = word_length(&LIST[line..]);
        if too_short(length) { low = line + length + 4 } else { high = line }
    }
    low
}
