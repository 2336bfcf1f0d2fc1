//! Ladders, diameters and puzzles against a naive search.

mod common;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use common::{config, distance, lists};
use hamhop::{Index, NoPuzzle, Rules, Wish, english, lessons};
use proptest::prelude::*;

/// Words with scores in tenths, and the rules as the manual states them.
struct Naive<'a> {
    tenths: BTreeMap<&'a str, i32>,
    rules: Rules<'a>,
}

impl<'a> Naive<'a> {
    fn new(words: &'a [String], tenths: &[i32], rules: Rules<'a>) -> (Self, Index) {
        let mut naive = Naive { tenths: BTreeMap::new(), rules };
        for (word, &score) in words.iter().zip(tenths).filter(|(word, _)| !word.is_empty()) {
            naive.tenths.entry(word).and_modify(|best| *best = score.max(*best)).or_insert(score);
        }
        let scores: Vec<f64> =
            tenths[..words.len()].iter().map(|&tenths| f64::from(tenths) / 10.0).collect();
        (naive, Index::new(words).unwrap().with_scores(&scores).unwrap())
    }

    fn admits(&self, word: &str) -> bool {
        let high_enough =
            |&tenths| self.rules.min_score.is_none_or(|lowest| f64::from(tenths) / 10.0 >= lowest);
        self.tenths.get(word).is_some_and(high_enough) && !self.rules.avoid.contains(&word.into())
    }

    fn steps(&self, from: &str, to: &str) -> bool {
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
    fn ladders(&self, from: &'a str) -> BTreeMap<&'a str, Vec<Vec<&'a str>>> {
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

fn tenths() -> impl Strategy<Value = Vec<i32>> {
    prop_oneof![prop::collection::vec(-1..4, 400), Just(vec![0; 400])]
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn ladders_equal_a_naive_search(
        words in lists(70),
        tenths in tenths(),
        k in prop_oneof![3 => Just(1), 1 => 0..4u32],
        resize: bool,
        uphill in prop::bool::weighted(0.3),
        min_score in prop::option::weighted(0.3, Just(0.1)),
        avoided in 0..3usize,
    ) {
        let (starts, listed) = words.split_at(words.len().min(3));
        let avoid = listed
            .iter()
            .rev()
            .take(avoided)
            .filter(|word| !word.is_empty())
            .map(Into::into)
            .collect();
        let (naive, index) =
            Naive::new(listed, &tenths, Rules { k, resize, uphill, min_score, avoid, ..Rules::default() });
        let solver = index.solver(&naive.rules).unwrap();
        let (mut froms, mut tos, mut steps) = (Vec::new(), Vec::new(), Vec::new());
        // The first queries search for their steps, and the later ones find them stored.
        for from in starts.iter().chain(listed.iter().take(12)).filter(|word| !word.is_empty()) {
            let all = naive.ladders(from);
            for to in words.iter().filter(|word| !word.is_empty()) {
                let expected = all.get(to.as_str());
                let ladders = solver.ladders(from, to).ok();
                let listed = ladders.as_ref().map(|ladders| ladders.iter().collect::<Vec<_>>());
                prop_assert_eq!(listed.as_ref(), expected, "{} {}", from, to);
                if let Some((expected, ladders)) = expected.zip(ladders) {
                    let total = |ladder: &Vec<&str>| {
                        ladder[1..].iter().map(|word| naive.tenths[word]).sum::<i32>()
                    };
                    let best = expected.iter().min_by_key(|ladder| Reverse(total(ladder))).unwrap();
                    prop_assert_eq!(&ladders.best(), best);
                    prop_assert_eq!(&solver.ladder(from, to).unwrap(), best);
                    prop_assert_eq!(ladders.count(), expected.len().into());
                }
                let fewest = expected.map(|ladders| ladders[0].len() as u32 - 1);
                prop_assert_eq!(solver.steps(from, to).ok(), fewest);
                froms.push(from);
                tos.push(to);
                steps.push(fewest);
            }
        }
        prop_assert_eq!(
            solver.steps_each(&froms.into_iter().collect(), &tos.into_iter().collect()).unwrap(),
            steps
        );
    }

    #[test]
    fn diameters_and_puzzles_equal_a_naive_search(
        words in lists(45),
        tenths in tenths(),
        steps in 1..5u32,
        unique: bool,
        seed: u64,
    ) {
        let (naive, index) = Naive::new(&words, &tenths, Rules::default());
        let all: Vec<_> =
            naive.tenths.keys().flat_map(|from| naive.ladders(from).into_values()).collect();
        let diameter = all.iter().map(|ladders| ladders[0].len() - 1).max();
        prop_assert_eq!(index.longest_ladders(1).unwrap().map(|ladders| ladders.steps()), diameter);

        let is_familiar = |ladder: &Vec<&str>| ladder.iter().all(|word| naive.tenths[word] >= 0);
        let good: Vec<_> = all
            .iter()
            .filter(|ladders| ladders.iter().any(is_familiar) && (!unique || ladders.len() == 1))
            .collect();
        let fitting: Vec<_> =
            good.iter().filter(|ladders| ladders[0].len() as u32 == steps + 1).collect();
        let wish = |count| Wish {
            count,
            steps: Some(steps),
            unique,
            familiar: Some(0.0),
            seed,
            ..Wish::default()
        };
        let puzzles = index.puzzles(&wish(fitting.len() / 2)).unwrap();
        let solutions: Vec<_> = puzzles.iter().map(|puzzle| puzzle.best()).collect();
        let ends: BTreeSet<_> = solutions
            .iter()
            .map(|solution| BTreeSet::from([solution[0], solution[steps as usize]]))
            .collect();
        prop_assert_eq!(ends.len(), fitting.len() / 2);
        prop_assert!(solutions.iter().all(|solution| is_familiar(solution)
            && fitting.iter().any(|ladders| ladders.contains(solution))));
        prop_assert_eq!(
            index.puzzles(&wish(fitting.len() / 2 + 1)).unwrap_err(),
            match fitting.len() {
                0 => NoPuzzle::TooLong(
                    good.iter().map(|ladders| ladders[0].len() as u32 - 1).max().unwrap_or(0)
                ),
                both_ways => NoPuzzle::TooFew(both_ways / 2),
            }
        );
    }
}

/// Dense enough to be kept as cliques, and large enough for sweeps of several batches.
#[test]
fn many_queries_on_large_sets_equal_a_plain_search() {
    let mut random = fastrand::Rng::with_seed(1);
    for (length, letters, draws, uphill, min_score) in [
        (2, 40, 900, false, None),
        (2, 40, 900, true, None),
        (2, 40, 900, false, Some(0.5)),
        (5, 6, 700, false, Some(0.1)),
    ] {
        let word = |random: &mut fastrand::Rng| {
            (0..length)
                .map(|_| char::from_u32('가' as u32 + random.u32(..letters)).unwrap())
                .collect()
        };
        let words: Vec<String> =
            (0..draws).map(|_| word(&mut random)).collect::<BTreeSet<_>>().into_iter().collect();
        let tenths: Vec<i32> = words.iter().map(|_| random.i32(..10).rem_euclid(10)).collect();
        let (naive, index) =
            Naive::new(&words, &tenths, Rules { uphill, min_score, ..Rules::default() });
        let next: Vec<Vec<usize>> = words
            .iter()
            .map(|a| (0..words.len()).filter(|&b| naive.steps(a, &words[b])).collect())
            .collect();
        let flood = |from: usize| {
            let (mut steps, mut queue) =
                (vec![None; words.len()], std::collections::VecDeque::from([(from, 0)]));
            while let Some((at, depth)) = queue.pop_front() {
                if steps[at].is_none() {
                    steps[at] = Some(depth);
                    queue.extend(next[at].iter().map(|&to| (to, depth + 1)));
                }
            }
            steps[from] = steps[from].filter(|_| naive.admits(&words[from]));
            steps
        };
        let expected: Vec<Option<u32>> = (0..words.len()).flat_map(flood).collect();
        let froms = words.iter().flat_map(|from| std::iter::repeat_n(from, words.len())).collect();
        let tos = words.iter().cycle().take(expected.len()).collect();
        assert!(index.solver(&naive.rules).unwrap().steps_each(&froms, &tos).unwrap() == expected);
        if !uphill && min_score.is_none() {
            assert_eq!(
                index.longest_ladders(1).unwrap().map(|ladders| ladders.steps() as u32),
                expected.into_iter().flatten().max()
            );
        }
    }
}

#[test]
fn counts_pass_64_bits_without_listing() {
    // Seventy diamonds in a row: two letters turn from a to b in either order.
    let word =
        |done: usize, pair: &str| format!("{}{pair}{}", "bb".repeat(done), "aa".repeat(69 - done));
    let words: Vec<String> =
        (0..70).flat_map(|done| ["ab", "ba", "bb"].map(|pair| word(done, pair))).collect();
    let index = Index::new(words).unwrap();
    let ladders =
        index.solver(&Rules::default()).unwrap().ladders(&word(0, "aa"), &word(69, "bb")).unwrap();
    assert_eq!(ladders.count(), (1u128 << 70).into());
    assert_eq!(ladders.to_iter().next().unwrap(), ladders.best());
}

#[test]
fn pictures_keep_text_as_text_and_say_when_they_show_a_part() {
    let picture = |words: &[String], from: &str, to: &str| {
        let ladders = Index::new(words)
            .unwrap()
            .solver(&Rules::default())
            .unwrap()
            .ladders(from, to)
            .unwrap();
        let svg = ladders.svg();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let texts = document.descendants().filter(|node| node.has_tag_name("text"));
        let texts = texts.map(|text| {
            text.descendants()
                .filter(|node| node.is_text())
                .filter_map(|node| node.text())
                .collect()
        });
        (texts.collect::<Vec<String>>(), ladders.dot())
    };
    let (texts, dot) =
        picture(&["<&\\".into(), "<\"\\".into(), "\u{1}\"\\".into()], "<&'", "\u{1}\"\\");
    assert_eq!(texts, ["<&'", "<&\\", "<\"\\", "\u{fffd}\"\\", "The one shortest ladder, 3 steps"]);
    assert!(dot.contains(r#"label="<&amp;\\""#) && dot.contains(r#"label="<\"\\""#), "{dot}");

    let cube: Vec<String> = (0..256).map(|bits| format!("{bits:08b}")).collect();
    let (texts, dot) = picture(&cube, "00000000", "11111111");
    assert!(
        texts.len() < 128 && texts[texts.len() - 1].contains(" of 40320 shortest ladders"),
        "{texts:?}"
    );
    assert_eq!(dot.matches("->").count(), 1024);
}

#[test]
fn the_lesson_has_its_answers() {
    let words = ["hot", "dot", "dog", "lot", "log", "cog"];
    assert_eq!(lessons::word_conversion("hit", "cog", &words), 4);
    assert_eq!(lessons::word_conversion("hit", "cog", &words[..5]), 0);
}

#[test]
fn the_english_list_is_whole_by_length_and_fit_for_children() {
    let all = english::index(..);
    assert_eq!(
        (0..60).map(|length| english::index(length..=length).len()).sum::<usize>(),
        all.len()
    );
    assert!((110_000..112_000).contains(&all.len()));
    let listed = |word| !all.near(word, 0).unwrap().is_empty();
    assert!(
        ["class", "assess", "cocktail", "grape", "spice", "title", "hello", "swallow", "black"]
            .into_iter()
            .all(listed)
    );
    assert!(!["shit", "fucking", "whores", "kike", "bastards"].into_iter().any(listed));
}
