//! The built-in English words as they are stored. `english/NOTICE` has their sources and licences.

#![cfg_attr(not(feature = "english"), expect(dead_code, reason = "only `english` reads it all"))]

use std::ops::{Range, RangeBounds};
use std::sync::LazyLock;

/// Lines such as `cold 88E`, sorted by length and then by word: the word, its score and its tier.
static LIST: &str = if cfg!(feature = "english") { include_str!("english/words.txt") } else { "" };
/// The bytes of a line after its word.
const TAIL: usize = 5;

/// The lowest score of a common word.
pub const COMMON: f64 = 65.0;

/// What a word may be used for. Each tier allows all that those before it do.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tier {
    /// It is accepted when typed.
    Rude,
    /// It may come up unasked.
    Ordinary,
    /// It may be in the solution of a puzzle.
    PuzzleStep,
    /// It may be an end of one.
    PuzzleEnd,
}

pub(crate) struct Entry {
    pub word: &'static str,
    pub score: f64,
    pub tier: Tier,
}

/// The words with these `lengths`, in order. Other lengths cost nothing.
pub(crate) fn entries(lengths: impl RangeBounds<usize>) -> impl Iterator<Item = Entry> {
    let wanted = (0..SECTIONS.len()).filter(move |length| lengths.contains(length));
    wanted.flat_map(|length| lines(length).map(move |line| entry(length, line)))
}

/// The score of `word`, in capitals or not, unless it is rude or unknown.
pub(crate) fn score(word: &str) -> Option<f64> {
    let word = word.to_ascii_lowercase();
    let lines = (word.len() < SECTIONS.len()).then(|| lines(word.len()))?;
    let line = partition_point(lines.clone(), |line| entry(word.len(), line).word < word.as_str());
    let entry = lines.contains(&line).then(|| entry(word.len(), line))?;
    (entry.word == word && entry.tier != Tier::Rude).then_some(entry.score)
}

/// By length, the bytes of the lines with words of that length.
static SECTIONS: LazyLock<Vec<Range<usize>>> = LazyLock::new(|| {
    let (mut sections, mut start) = (Vec::new(), 0);
    while start < LIST.len() {
        let length = sections.len();
        let end = partition_point(start..LIST.len(), |byte| length_at(byte) <= length);
        sections.push(start..end);
        start = end;
    }
    sections
});

/// The length of the word in the line that holds this byte.
fn length_at(byte: usize) -> usize {
    let line = LIST[..byte].rfind('\n').map_or(0, |end| end + 1);
    LIST[line..].find(' ').expect("each line has a space")
}

/// The numbers of the lines in the section for `length`.
fn lines(length: usize) -> Range<usize> {
    0..SECTIONS[length].len() / (length + TAIL)
}

#[inline]
fn entry(length: usize, line: usize) -> Entry {
    let start = SECTIONS[length].start + line * (length + TAIL);
    let tail = &LIST.as_bytes()[start + length..][..TAIL];
    let tier = match tail[3] {
        b'!' => Tier::Rude,
        b'S' => Tier::PuzzleStep,
        b'E' => Tier::PuzzleEnd,
        _ => Tier::Ordinary,
    };
    let score = f64::from(10 * (tail[1] - b'0') + (tail[2] - b'0'));
    Entry { word: &LIST[start..start + length], score, tier }
}

/// The first of `numbers` that is not `before`, by bisection.
fn partition_point(mut numbers: Range<usize>, before: impl Fn(usize) -> bool) -> usize {
    while !numbers.is_empty() {
        let middle = numbers.start.midpoint(numbers.end);
        if before(middle) { numbers.start = middle + 1 } else { numbers.end = middle }
    }
    numbers.start
}
