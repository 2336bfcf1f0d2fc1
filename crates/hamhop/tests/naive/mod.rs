//! The oracle for ladders: it tries every word at every step, and lists every ladder.

use std::collections::{BTreeMap, BTreeSet};

use hamhop::{Index, Rules};
use proptest::prelude::*;

use crate::common::distance;

/// Words with scores in tenths, and the rules as the manual states them.
#[derive(Clone)]
pub struct Naive<'a> {
    pub tenths: BTreeMap<&'a str, i32>,
    pub rules: Rules<'a>,
    /// The words that may have any score.
    exempt: Vec<&'a str>,
}

impl<'a> Naive<'a> {
    pub fn new(words: &'a [String], tenths: &[i32], rules: Rules<'a>) -> (Self, Index) {
        let mut naive = Naive { tenths: BTreeMap::new(), rules, exempt: Vec::new() };
        for (word, &score) in words.iter().zip(tenths).filter(|(word, _)| !word.is_empty()) {
            naive.tenths.entry(word).and_modify(|best| *best = score.max(*best)).or_insert(score);
        }
        let scores: Vec<f64> =
            tenths[..words.len()].iter().map(|&tenths| f64::from(tenths) / 10.0).collect();
        (naive, Index::new(words).unwrap().with_scores(&scores).unwrap())
    }

    pub fn exempting(&self, words: &[&'a str]) -> Self {
        Naive { exempt: words.to_vec(), ..self.clone() }
    }

    pub fn admits(&self, word: &str) -> bool {
        let high_enough = |&tenths| {
            self.exempt.contains(&word)
                || self.rules.min_score.is_none_or(|lowest| f64::from(tenths) / 10.0 >= lowest)
        };
        self.tenths.get(word).is_some_and(high_enough) && !self.rules.avoid.contains(&word.into())
    }

    pub fn steps(&self, from: &str, to: &str) -> bool {
        let drops = |long: &str, short: &str| {
            long.char_indices()
                .any(|(at, c)| [&long[..at], &long[at + c.len_utf8()..]].concat() == short)
        };
        let near = distance(from, to).is_some_and(|d| d <= self.rules.k)
            || (self.rules.resize && (drops(from, to) || drops(to, from)));
        near && self.admits(to)
            && (!self.rules.uphill || self.tenths.get(from) < self.tenths.get(to))
    }

    /// By word, every shortest ladder to it, sorted.
    pub fn ladders(&self, from: &'a str) -> BTreeMap<&'a str, Vec<Vec<&'a str>>> {
        let mut found = BTreeMap::from([(from, vec![vec![from]])]);
        let mut frontier = vec![from];
        while !frontier.is_empty() && !self.rules.avoid.contains(&from.into()) {
            let extended = |to: &'a str| {
                let before = frontier
                    .iter()
                    .filter(|word| self.steps(word, to))
                    .flat_map(|word| &found[word]);
                before
                    .map(|ladder| [ladder, &[to][..]].concat())
                    .collect::<BTreeSet<_>>()
                    .into_iter()
                    .collect::<Vec<_>>()
            };
            let new = self
                .tenths
                .keys()
                .filter(|word| !found.contains_key(*word))
                .map(|&to| (to, extended(to)));
            let new: Vec<_> = new.filter(|(_, ladders)| !ladders.is_empty()).collect();
            frontier = new.iter().map(|&(word, _)| word).collect();
            found.extend(new);
        }
        found.retain(|word, _| self.admits(word));
        found
    }
}

pub fn tenths() -> impl Strategy<Value = Vec<i32>> {
    prop_oneof![prop::collection::vec(-1..4, 400), Just(vec![0; 400])]
}
