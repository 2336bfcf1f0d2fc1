//! Small codes for the letters that a list uses.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::spelling::{Letter, is_bytewise};
use super::{Spelling, Texts};
use crate::rows::Layout;

/// The letters of a list, numbered from 1 in sorted order. Code 0 is for any other letter, which
/// only a query can hold, and so it differs from every listed letter.
#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    pub spelling: Spelling,
    /// The bits that a code needs.
    pub bits: usize,
    /// By byte, before folding.
    ascii: Box<[u32; 256]>,
    chars: HashMap<char, u32>,
    clusters: HashMap<String, u32>,
}

/// The letters and lengths of some texts.
pub(super) struct Survey {
    ascii: [bool; 256],
    chars: HashSet<char>,
    clusters: HashSet<String>,
    pub lengths: Vec<u32>,
    /// Whether each byte was a letter.
    pub bytewise: bool,
}

impl Survey {
    pub fn of(texts: &Texts, records: Range<usize>, spelling: Spelling) -> Self {
        let bytes = texts.joined(records.clone()).as_bytes();
        let bytewise = is_bytewise(bytes);
        let (mut ascii, mut chars, mut clusters) =
            ([false; 256], HashSet::default(), HashSet::default());
        let capped = |length| u32::try_from(length).unwrap_or(u32::MAX);
        let lengths = if bytewise {
            bytes.iter().for_each(|&byte| ascii[usize::from(byte)] = true);
            records.map(|record| capped(texts.bytes(record).len())).collect()
        } else {
            let length_of = |record| {
                let mut length = 0;
                spelling.each_letter(&texts[record], |letter| {
                    length += 1;
                    match letter {
                        Letter::Char(c) if c.is_ascii() => ascii[c as usize] = true,
                        Letter::Char(c) => _ = chars.insert(c),
                        Letter::Cluster(cluster) if clusters.contains(cluster) => {}
                        Letter::Cluster(cluster) => _ = clusters.insert(cluster.to_owned()),
                    }
                });
                capped(length)
            };
            records.map(length_of).collect()
        };
        Survey { ascii, chars, clusters, lengths, bytewise }
    }
}

impl Alphabet {
    pub(super) fn new(surveys: &[Survey], spelling: Spelling) -> Self {
        let mut chars: HashSet<char> = surveys.iter().flat_map(|s| &s.chars).copied().collect();
        let seen = (0..128).filter(|&byte| surveys.iter().any(|s| s.ascii[usize::from(byte)]));
        chars.extend(seen.map(|byte: u8| spelling.fold(char::from(byte))));
        let clusters: HashSet<&String> = surveys.iter().flat_map(|s| &s.clusters).collect();

        let mut letters: Vec<(char, Option<&String>)> =
            chars.into_iter().map(|c| (c, None)).collect();
        letters.extend(
            clusters
                .into_iter()
                .filter_map(|cluster| Some((cluster.chars().next()?, Some(cluster)))),
        );
        letters.sort_unstable();

        let mut alphabet = Alphabet {
            spelling,
            bits: letters.len().max(1).ilog2() as usize + 1,
            ascii: Box::new([0; 256]),
            chars: HashMap::default(),
            clusters: HashMap::default(),
        };
        for (code, letter) in (1..).zip(letters) {
            match letter {
                (_, Some(cluster)) => _ = alphabet.clusters.insert(cluster.clone(), code),
                (c, None) if c.is_ascii() => alphabet.ascii[c as usize] = code,
                (c, None) => _ = alphabet.chars.insert(c, code),
            }
        }
        for capital in 'A'..='Z' {
            alphabet.ascii[capital as usize] = alphabet.ascii[spelling.fold(capital) as usize];
        }
        alphabet
    }

    /// Fills `row` with `text`, which has the length of `layout`.
    #[inline]
    pub fn pack(&self, text: &str, layout: &Layout, row: &mut [u64]) {
        // No letter is shorter than a byte, and no Hangul syllable shorter than its three jamo.
        if text.len() == layout.length && is_bytewise(text.as_bytes()) {
            return self.pack_bytes(text.as_bytes(), layout, row);
        }
        row.fill(0);
        let (mut word, mut free) = (0, 64);
        self.spelling.each_letter(text, |letter| {
            let code = match letter {
                Letter::Char(c) if c.is_ascii() => Some(&self.ascii[c as usize]),
                Letter::Char(c) => self.chars.get(&c),
                Letter::Cluster(cluster) => self.clusters.get(cluster),
            };
            if free < self.bits {
                (word, free) = (word + 1, 64);
            }
            free -= self.bits;
            row[word] |= code.map_or(0, |&code| u64::from(code) << free);
        });
    }

    /// The same for a text whose bytes are its letters.
    #[inline]
    pub(super) fn pack_bytes(&self, text: &[u8], layout: &Layout, row: &mut [u64]) {
        let mut rest = text;
        for word in row {
            let letters;
            (letters, rest) = rest.split_at(rest.len().min(layout.fields));
            let codes = letters.iter().map(|&byte| u64::from(self.ascii[usize::from(byte)]));
            *word = codes.fold(0, |word, code| word << self.bits | code)
                << (64 - self.bits * letters.len());
        }
    }
}
