//! Ladders, their explanations and diameters against a naive search.

mod common;
mod naive;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use common::{config, distance, lists};
use hamhop::{Error, Index, Item, NoLadder, Rules, lessons};
use naive::{Naive, tenths};
use proptest::prelude::*;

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
            let admitted = naive.ladders(from);
            for to in words.iter().filter(|word| !word.is_empty()) {
                let exception = (!naive.admits(to)).then(|| naive.exempting(&[to]).ladders(from));
                let all = exception.as_ref().unwrap_or(&admitted);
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
    fn diameters_equal_a_naive_search(words in lists(45), tenths in tenths()) {
        let (naive, index) = Naive::new(&words, &tenths, Rules::default());
        let all = naive.tenths.keys().flat_map(|from| naive.ladders(from).into_values());
        let diameter = all.map(|ladders| ladders[0].len() - 1).max();
        prop_assert_eq!(index.longest_ladders(1).unwrap().map(|ladders| ladders.steps()), diameter);
    }

    #[test]
    fn explanations_have_the_levels_of_a_naive_search(
        words in lists(40),
        tenths in tenths(),
        resize: bool,
        uphill in prop::bool::weighted(0.3),
    ) {
        let (start, listed) = words.split_at(words.len().min(1));
        let (naive, index) = Naive::new(listed, &tenths, Rules { resize, uphill, ..Rules::default() });
        let solver = index.solver(&naive.rules).unwrap();
        let reach: BTreeMap<_, _> = (start.iter().map(String::as_str))
            .chain(naive.tenths.keys().copied())
            .filter(|word| !word.is_empty())
            .map(|from| (from, naive.ladders(from)))
            .collect();
        let steps = |from: &str, to: &str| reach[from].get(to).map(|all| all[0].len() - 1);
        // The words that are each number of steps away by `measure`, while there are any.
        let levels = |measure: &dyn Fn(&str) -> Option<usize>| {
            let level = |at| naive.tenths.keys().copied().filter(|word| measure(word) == Some(at)).collect();
            (1..).map(level).take_while(|level: &Vec<&str>| !level.is_empty()).collect::<Vec<_>>()
        };
        for (&from, &to) in reach.keys().cycle().step_by(7).zip(naive.tenths.keys()) {
            let Ok(explanation) = solver.explain(from, to) else {
                prop_assert!(!resize && distance(from, to).is_none());
                continue;
            };
            let (mut forward, mut back) = (levels(&|word| steps(from, word)), Vec::new());
            forward.insert(0, vec![from]);
            match steps(from, to) {
                Some(steps) => forward.truncate(steps + 1),
                None => back = [vec![vec![to]], levels(&|word| steps(word, to))].concat(),
            }
            prop_assert_eq!(explanation.ladders().map(|all| all.steps()), steps(from, to));
            prop_assert_eq!(explanation.from_start(), forward);
            prop_assert_eq!(explanation.to_target(), back);
        }
    }

    #[test]
    fn a_ladder_via_stops_is_each_leg_in_turn(words in lists(25), tenths in tenths()) {
        let (naive, index) = Naive::new(&words, &tenths, Rules { resize: true, ..Rules::default() });
        let solver = index.solver(&naive.rules).unwrap();
        for stops in naive.tenths.keys().copied().collect::<Vec<_>>().windows(3) {
            let leg = |leg: usize| naive.ladders(stops[leg]).remove(stops[leg + 1]).ok_or(leg);
            let expected = leg(0).and_then(|first| {
                let second = leg(1)?;
                let onward = |a: &Vec<_>| second.iter().map(|b| [&a[..], &b[1..]].concat()).collect::<Vec<_>>();
                Ok(first.iter().flat_map(onward).collect::<Vec<_>>())
            });
            let found = solver.ladders_via(stops[0], &[stops[1].into()], stops[2]);
            let listed = found.as_ref().map(|all| all.iter().collect()).map_err(|why| why.leg);
            prop_assert_eq!(listed, expected);
        }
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
            // A target with a low score is one step on from the nearest of its neighbours.
            let last_step = |to: usize| next[to].iter().filter_map(|&before| steps[before]).min();
            let exception = |to: usize| match distance(&words[from], &words[to]) {
                _ if naive.admits(&words[to]) => None,
                Some(1) => Some(1),
                _ => last_step(to).map(|steps| steps + 1),
            };
            (0..words.len()).map(|to| steps[to].or_else(|| exception(to))).collect::<Vec<_>>()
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
fn allowed_items_are_added_and_have_no_lowest_score() {
    let index = Index::new(["cat", "cog", "dog"]).unwrap().with_scores(&[5.0, 1.0, 5.0]).unwrap();
    let rules = Rules { min_score: Some(3.0), ..Rules::default() };
    let steps = |index: &Index| index.solver(&rules).unwrap().steps("cat", "dog");
    let with_cot = index.allowing(&["cot".into(), "COT".into()]).unwrap();
    assert_eq!(steps(&with_cot), Err(NoLadder::Unconnected));
    assert_eq!(steps(&with_cot.allowing(&["cog".into()]).unwrap()), Ok(3));
    let uphill = Rules { uphill: true, ..Rules::default() };
    assert_eq!(with_cot.solver(&uphill).unwrap_err(), Error::AllowedWithoutScore);

    let codes = Index::from_codes(vec![0, 3]).unwrap();
    let [from, between, to] = [&[0], &[1], &[3]].map(|code| Item::Bits(code));
    assert_eq!(codes.allowing(&[between]).unwrap().ladder(from, to).unwrap(), [from, between, to]);
    assert_eq!(codes.allowing(&["cot".into()]).unwrap_err(), Error::WrongKind);
}
