//! Pairs, queries, clusters and statistics against brute force.

mod common;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use common::{config, distance, lists};
use hamhop::work::{watch, with_threads};
use hamhop::{
    Best, CodeFormat, Codes, Error, Index, Item, Items, Join, Method, NoLadder, Notation, Pair,
    Spelling, Unit,
};
use proptest::prelude::*;

fn naive_pairs(len: usize, distance: impl Fn(usize, usize) -> Option<u32>) -> Vec<Pair> {
    let all = (0..len).flat_map(|a| (a + 1..len).map(move |b| (a, b)));
    all.filter_map(|(a, b)| Some(Pair { a: a as u32, b: b as u32, distance: distance(a, b)? }))
        .collect()
}

fn sorted(mut pairs: Vec<Pair>) -> Vec<Pair> {
    pairs.sort();
    pairs
}

fn batched(join: &Join, size: usize) -> Vec<Pair> {
    let batches: Vec<_> = join.batches(size).map(Result::unwrap).collect();
    assert!(batches.iter().rev().skip(1).all(|batch| batch.len() == size));
    batches.iter().flat_map(|batch| batch.iter()).collect()
}

/// By (group, word), the word that leads its cluster, found as the UMI-tools paper describes.
fn naive_leaders<'a>(
    totals: &BTreeMap<(u32, &'a str), u64>,
    k: u32,
    method: Method,
) -> BTreeMap<(u32, &'a str), &'a str> {
    let mut order: Vec<_> = totals.keys().copied().collect();
    order.sort_by_key(|key| Reverse(totals[key]));
    let mut leaders = BTreeMap::new();
    for leader in order {
        let mut open = vec![leader];
        while let Some(a) = open.pop() {
            if leaders.contains_key(&a) {
                continue;
            }
            leaders.insert(a, leader.1);
            let near =
                totals.keys().filter(|b| a.0 == b.0 && distance(a.1, b.1).is_some_and(|d| d <= k));
            open.extend(
                near.filter(|&b| method == Method::Components || totals[&a] + 1 >= 2 * totals[b]),
            );
        }
    }
    leaders
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn pairs_equal_brute_force(
        words in lists(120),
        k in 0..6u32,
        kinds in 1..4usize,
        unique: bool,
    ) {
        let groups: Vec<u32> = (0..words.len()).map(|at| (at * at % kinds) as u32).collect();
        let is_first = |a: usize| (0..a).all(|b| (&words[b], groups[b]) != (&words[a], groups[a]));
        let counted = |a: usize| !words[a].is_empty() && (!unique || is_first(a));
        let expected = naive_pairs(words.len(), |a, b| {
            distance(&words[a], &words[b])
                .filter(|&d| d <= k && groups[a] == groups[b] && counted(a) && counted(b))
        });
        let shouted = words
            .iter()
            .enumerate()
            .map(|(at, word)| if at % 3 == 0 { word.to_uppercase() } else { word.clone() });
        let index = Index::new(shouted).unwrap();
        let join =
            if kinds > 1 { index.within(k).grouped(&groups).unwrap() } else { index.within(k) };
        let join = if unique { join.unique() } else { join };
        prop_assert_eq!(join.count(), expected.len() as u64);
        prop_assert_eq!(batched(&join, 1 + words.len() % 7), join.pairs());
        prop_assert_eq!(join.pairs(), expected);
    }

    #[test]
    fn queries_equal_brute_force(words in lists(200), k in 0..4u32) {
        let (listed, queries) = words.split_at(words.len() / 3);
        let queries: Vec<String> = queries
            .iter()
            .enumerate()
            .map(|(at, word)| word.replacen('a', ["a", "?"][at % 2], 1))
            .collect();
        let index = Index::new(listed).unwrap();
        let mut near = index.searcher(k);
        let column: Items = queries.iter().collect();
        let streamed: Vec<Pair> = index.search(k).columns(&column).unwrap().iter().collect();
        let counts = index.search(k).count(&column).unwrap();

        for (a, query) in (0..).zip(&queries) {
            let within = |at: usize| {
                Some((
                    distance(query, &listed[at]).filter(|&d| d <= k && !query.is_empty())?,
                    at,
                ))
            };
            let mut expected: Vec<(u32, usize)> = (0..listed.len()).filter_map(within).collect();
            let records = expected.iter().map(|&(distance, b)| Pair { a, b: b as u32, distance });
            prop_assert_eq!(
                sorted(streamed.iter().filter(|pair| pair.a == a).copied().collect()),
                records.collect::<Vec<_>>()
            );

            prop_assert_eq!(counts[a as usize].equal, expected.iter().filter(|hit| hit.0 == 0).count());
            expected.retain(|&(_, at)| !listed[..at].contains(&listed[at]));
            expected.sort();
            let found: Vec<_> = near
                .all(query.into())
                .unwrap()
                .map(|near| (near.distance, near.records[0] as usize))
                .collect();
            prop_assert_eq!(&found, &expected);
            prop_assert_eq!(
                near.count(query.into()).unwrap(),
                expected.iter().filter(|hit| hit.0 > 0).count()
            );
            prop_assert_eq!(
                near.best(query.into()).unwrap(),
                match expected[..] {
                    [] => Best::None,
                    [(0, record), ..] => Best::Exact(record as u32),
                    [(first, _), (second, _), ..] if first == second => Best::Ambiguous(first),
                    [(distance, record), ..] => Best::Corrected { record: record as u32, distance },
                }
            );
        }
    }

    #[test]
    fn clusters_equal_brute_force(
        words in lists(80),
        k in 0..3u32,
        kinds in 1..3usize,
        directional: bool,
        counts in prop::collection::vec(prop_oneof![0..3u64, 0..40u64], 80),
    ) {
        let method = if directional { Method::Directional } else { Method::Components };
        let key = |at: usize| ((at % kinds) as u32, words[at].as_str());
        let present: Vec<usize> = (0..words.len()).filter(|&at| !words[at].is_empty()).collect();
        let mut totals = BTreeMap::new();
        present.iter().for_each(|&at| *totals.entry(key(at)).or_insert(0) += counts[at]);
        let leaders = naive_leaders(&totals, k, method);
        let leader = |at: usize| (key(at).0, leaders[&key(at)]);

        let index = Index::new(&words).unwrap();
        let groups: Vec<u32> = (0..words.len()).map(|at| key(at).0).collect();
        let clusters = index
            .within(k)
            .grouped(&groups)
            .unwrap()
            .clusters(method, Some(&counts[..words.len()]))
            .unwrap();
        let mut seen = Vec::new();
        for &at in &present {
            if !seen.contains(&leader(at)) {
                seen.push(leader(at));
            }
            let cluster = clusters.of(at as u32).unwrap();
            prop_assert_eq!(seen[cluster], leader(at));
            prop_assert_eq!(
                Some(clusters.representative(cluster) as usize),
                (0..words.len()).find(|&other| key(other) == leader(at))
            );
            prop_assert_eq!(
                clusters.size(cluster),
                present.iter().filter(|&&other| leader(other) == leader(at)).count()
            );
        }
        prop_assert_eq!(clusters.len(), seen.len());
        prop_assert!((0..words.len()).all(|at| clusters.of(at as u32).is_none() == words[at].is_empty()));
    }

    #[test]
    fn stats_equal_brute_force(words in lists(80), k in 0..3u32) {
        let totals: BTreeMap<_, _> = words
            .iter()
            .filter(|word| !word.is_empty())
            .map(|word| ((0, word.as_str()), 1))
            .collect();
        let degree = |a: &str| {
            totals.keys().filter(|b| distance(a, b.1).is_some_and(|d| (1..=k).contains(&d))).count()
        };
        let mut sizes = BTreeMap::new();
        naive_leaders(&totals, k, Method::Components)
            .into_values()
            .for_each(|leader| *sizes.entry(leader).or_insert(0) += 1);

        let stats = Index::new(&words).unwrap().stats(k);
        prop_assert_eq!((stats.items, stats.components), (totals.len(), sizes.len()));
        prop_assert_eq!(stats.largest_component, sizes.into_values().max().unwrap_or(0));
        prop_assert_eq!(
            2 * stats.edges as usize,
            totals.keys().map(|key| degree(key.1)).sum::<usize>()
        );
        for (wanted, &items) in stats.degrees.iter().enumerate() {
            prop_assert_eq!(items, totals.keys().filter(|key| degree(key.1) == wanted).count());
        }
    }

    #[test]
    fn codes_of_any_width_equal_brute_force(
        width in 1..=128usize,
        base: u128,
        flips in prop::collection::vec((0..128u32, 0..128u32), 1..40),
        k in 0..6u32,
    ) {
        let all = u128::MAX >> (128 - width);
        let values: Vec<u128> =
            flips.iter().map(|&(a, b)| (base ^ 1 << a ^ 1 << b) & all).collect();
        let expected = naive_pairs(values.len(), |a, b| {
            Some((values[a] ^ values[b]).count_ones()).filter(|&d| d <= k)
        });
        let signed =
            |value: &u128| ((*value << (128 - width)) as i128 >> (128 - width)).to_string();
        let spellings = |value: &u128| {
            [format!("{value:x}"), format!("0X{value:040X}"), value.to_string(), signed(value)]
        };
        for (way, notation) in
            [Notation::Hex, Notation::Hex, Notation::Int, Notation::Int].into_iter().enumerate()
        {
            let format = CodeFormat::new(notation, Some(width), []).unwrap();
            let mut codes = format.codes();
            values
                .iter()
                .for_each(|value| format.push(&spellings(value)[way], &mut codes).unwrap());
            let index = Index::from_codes(codes.clone()).unwrap();
            prop_assert_eq!(&sorted(index.pairs(k)), &expected);
            prop_assert_eq!(index.near(Item::Bits(codes.get(0).unwrap()), 0).unwrap()[0].records[0], 0);
            prop_assert_eq!(index.to_items(), Items::Bits(codes));
        }
    }
}

/// Large enough for the default settings to use masks and threads.
fn skewed(len: usize) -> Vec<u64> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..len).map(|at| random.u64(..) & [u64::MAX, 0xffff_ffff_ff00, 0x3ff_ffff][at % 3]).collect()
}

#[test]
fn a_large_skewed_set_equals_brute_force_on_any_threads() {
    let codes = skewed(24_000);
    let expected = naive_pairs(codes.len(), |a, b| {
        Some((codes[a] ^ codes[b]).count_ones()).filter(|&d| d <= 2)
    });
    let index = Index::from_codes(codes.clone()).unwrap();
    let found = with_threads(1, || index.pairs(2));
    assert_eq!(found, with_threads(5, || index.pairs(2)));
    assert_eq!(sorted(found), expected);
    let distinct = index.within(2).unique().count() as usize;
    let mut queries = codes;
    queries.sort_unstable();
    queries.dedup();
    let counts =
        index.ask_each(&Codes::from(queries).into(), 2, |near, query| near.count(query)).unwrap();
    assert_eq!(counts.iter().sum::<usize>(), 2 * distinct);
}

#[test]
fn endless_output_can_be_refused_or_stopped() {
    let index = Index::from_codes(vec![7; 200_000]).unwrap();
    let stream = |result: Result<(), Error>| {
        index.within(1).stream(|pairs, out| out.extend(pairs), move |_: &[Pair]| result.clone())
    };
    assert_eq!(stream(Err(Error::TooMany)), Err(Error::TooMany));
    assert_eq!(watch(|_| false, || stream(Ok(()))), None);
    assert_eq!(index.within(1).count(), 19_999_900_000);
}

#[test]
fn batches_are_the_pairs_in_their_order_however_they_repeat() {
    let mut random = fastrand::Rng::with_seed(1);
    let codes: Vec<u64> = (0..5000).map(|_| random.u64(..64) * random.u64(..64)).collect();
    let expected = naive_pairs(codes.len(), |a, b| {
        Some((codes[a] ^ codes[b]).count_ones()).filter(|&d| d <= 2)
    });
    let index = Index::from_codes(codes).unwrap();
    let pairs = index.pairs(2);
    assert!([999, 100_000].into_iter().all(|size| batched(&index.within(2), size) == pairs));
    assert!(sorted(pairs) == expected);

    let mut batches = index.within(2).batches(10);
    assert_eq!(watch(|_| false, || batches.next()), None);
    assert_eq!(batches.nth(3), Some(Err(Error::Stopped)));
}

#[test]
fn a_query_of_the_wrong_kind_or_width_is_an_error() {
    let (words, mut bytes) = (Index::new(["cat"]).unwrap(), Codes::new(8).unwrap());
    bytes.push(&[7]).unwrap();
    let codes = Index::from_codes(bytes).unwrap();
    assert_eq!(words.near(Item::Bits(&[7]), 1), Err(Error::WrongKind));
    assert_eq!(codes.near("07", 1), Err(Error::WrongKind));
    assert_eq!(codes.ladder("07", "07"), Err(NoLadder::Invalid(Error::WrongKind)));
    for (query, bits) in [(&[256][..], 9), (&[0, 7], 128), (&[], 0)] {
        assert_eq!(
            codes.near(Item::Bits(query), 1),
            Err(Error::WrongWidth { listed: 8, query: bits })
        );
    }
    let wide = Items::from(Codes::from(vec![7]));
    assert_eq!(codes.search(1).best(&wide), Err(Error::WrongWidth { listed: 8, query: 64 }));
    assert_eq!(words.search(1).columns(&wide), Err(Error::WrongKind));
    assert_eq!((wide.get(1), words.to_items().get(1), wide.get(u32::MAX)), (None, None, None));
}

#[test]
fn letters_are_graphemes_after_composing_and_folding() {
    let apart = |a: &str, b: &str, spelling| {
        let index = Index::from_items([a, b].into_iter().collect(), spelling).unwrap();
        let paired = index.pairs(9).first().map(|pair| pair.distance);
        assert_eq!(Spelling::distance(spelling, a, b).ok(), paired);
        paired
    };
    let plain = Spelling::default();
    for (a, b, expected) in [
        ("CAFÉ", "cafe\u{301}", Some(0)),
        ("ΟΔΟΣ", "οδος", Some(0)),
        ("J\u{30c}", "ǰ", Some(0)),
        ("straße", "STRAẞE", Some(0)),
        ("straße", "strasse", None),
        ("a👩‍👩‍👧", "a🇰🇷", Some(1)),
        ("a\r\nb", "a-b", Some(1)),
        ("가격", "\u{1100}\u{1161}\u{110c}\u{1169}\u{11a8}", Some(1)),
    ] {
        assert_eq!(apart(a, b, plain), expected, "{a} {b}");
    }
    assert_eq!(apart("Éa", "éA", Spelling { case_sensitive: true, ..plain }), Some(2));
    assert_eq!(apart("가격", "각족", Spelling { unit: Unit::Jamo, ..plain }), Some(3));
}
