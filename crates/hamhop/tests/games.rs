//! Puzzles and hints against a naive search.

mod common;
mod naive;

use std::collections::BTreeSet;

use common::{config, distance, lists};
use hamhop::{
    Clue, Error, Foul, Index, Item, NoHint, NoPuzzle, Positions, Reveal, Rules, Spelling, Unit,
    Wish,
};
use naive::{Naive, tenths};
use proptest::prelude::*;

/// The solutions of a sheet.
fn sheet(index: &Index, wish: &Wish) -> Vec<Vec<String>> {
    let puzzles = index.puzzles(wish).unwrap();
    puzzles.iter().map(|puzzle| puzzle.best().into_iter().map(String::from).collect()).collect()
}

fn ends<S: AsRef<str>>(ladder: &[S]) -> BTreeSet<&str> {
    BTreeSet::from([ladder[0].as_ref(), ladder[ladder.len() - 1].as_ref()])
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn puzzles_equal_a_naive_search(
        words in lists(45),
        tenths in tenths(),
        (fewest, more) in (1..5u32, 0..3u32),
        unique: bool,
        has_target in prop::bool::weighted(0.3),
        seed: u64,
    ) {
        let (naive, index) = Naive::new(&words, &tenths, Rules::default());
        let listed = || naive.tenths.keys().copied();
        let to = listed().next().filter(|_| has_target);
        let avoided = listed().skip(1).last();
        let is_familiar =
            |word: &&str| Some(*word) == to || (naive.tenths[word] >= 0 && Some(*word) != avoided);
        let good: Vec<Vec<&str>> = (listed().flat_map(|from| naive.ladders(from).into_values()))
            .filter(|ladders| !unique || ladders.len() == 1)
            .flatten()
            .filter(|ladder| ladder.iter().all(is_familiar) && (to.is_none() || ladder.last() == to.as_ref()))
            .collect();
        let steps = fewest..=fewest + more;
        let fitting: Vec<_> = good.iter().filter(|it| steps.contains(&(it.len() as u32 - 1))).collect();
        let pairs: BTreeSet<_> = fitting.iter().map(|ladder| ends(ladder)).collect();
        let wish = |count| Wish {
            count,
            steps: steps.clone(),
            unique,
            familiar: Some(0.0),
            to: to.map(Item::from),
            avoid: avoided.map(Item::from).into_iter().collect(),
            seed,
            ..Wish::default()
        };

        let all = sheet(&index, &wish(pairs.len()));
        prop_assert_eq!(&all.iter().map(|ladder| ends(ladder)).collect::<BTreeSet<_>>(), &pairs);
        prop_assert!(all.iter().all(|solution| fitting.iter().any(|ladder| solution == *ladder)));
        prop_assert!(all.is_sorted_by_key(Vec::len));
        let longest = good.iter().map(|ladder| ladder.len() as u32 - 1).max().unwrap_or(0);
        prop_assert_eq!(
            index.puzzles(&wish(pairs.len() + 1)).unwrap_err(),
            if pairs.is_empty() { NoPuzzle::TooLong(longest) } else { NoPuzzle::TooFew(pairs.len()) }
        );

        // An end comes twice only if no puzzle with two new ends was left.
        let some = sheet(&index, &wish(pairs.len().min(4)));
        let used: BTreeSet<&str> = some.iter().flat_map(|ladder| ends(ladder)).collect();
        prop_assert!(used.len() == 2 * some.len() || pairs.iter().all(|pair| !pair.is_disjoint(&used)));
    }

    #[test]
    fn hints_equal_a_naive_search(
        words in lists(50),
        tenths in tenths(),
        resize: bool,
        uphill in prop::bool::weighted(0.2),
        min_score in prop::option::weighted(0.3, Just(0.1)),
        seed: u64,
    ) {
        let rules = Rules { resize, uphill, min_score, ..Rules::default() };
        let (naive, index) = Naive::new(&words, &tenths, rules);
        let solver = index.solver(&naive.rules).unwrap();
        let (listed, mut random) = (Vec::from_iter(naive.tenths.keys().copied()), fastrand::Rng::with_seed(seed));
        for &start in listed.iter().take(8) {
            let reached = naive.ladders(start).into_keys().collect::<Vec<_>>();
            let target = random.choice(reached).unwrap_or(listed[0]);
            let naive = naive.exempting(&[start, target]);
            let is_legal = |from: &str, to: &str| from != to && naive.steps(from, to);
            let left = |from| Some(naive.ladders(from).get(target)?[0].len() as u32 - 1);

            // A random walk, which now and then jumps anywhere.
            let mut played = vec![start];
            for _ in 0..random.usize(..4) {
                let (last, jumps) = (played[played.len() - 1], random.u8(..6) == 0);
                let moves = listed.iter().copied().filter(|to| jumps || is_legal(last, to));
                played.extend(random.choice(moves.collect::<Vec<_>>()));
            }
            let items: Vec<Item> = played.iter().copied().map(Item::from).collect();
            let illegal = (1..played.len()).find(|&at| !is_legal(played[at - 1], played[at]));
            let dead_end = played.iter().position(|word| left(word).is_none());
            match (solver.hint(&items, target, Reveal::Word), illegal.or(dead_end)) {
                (Err(NoHint::Illegal(number, _)), _) => prop_assert_eq!(Some(number), illegal),
                (Err(NoHint::DeadEnd(number)), first) => prop_assert_eq!(Some(number), first),
                (Err(_), first) => prop_assert_eq!(first, Some(0)),
                (Ok(hint), first) => {
                    prop_assert_eq!(first, None);
                    let lefts: Vec<u32> = played.iter().filter_map(|word| left(word)).collect();
                    let lost = (1..lefts.len()).map(|at| (at, lefts[at] + 1 - lefts[at - 1]));
                    prop_assert_eq!(
                        Vec::from_iter(hint.lost.iter().map(|loss| (loss.number, loss.steps))),
                        Vec::from_iter(lost.filter(|&(_, steps)| steps > 0))
                    );
                    let taken = played.len() - 1;
                    prop_assert_eq!((hint.taken, hint.par, hint.left), (taken as u32, lefts[0], lefts[taken]));
                    match hint.clue {
                        Some(Clue::Word(Item::Text(next))) => {
                            prop_assert!(is_legal(played[taken], next));
                            prop_assert_eq!(left(next), Some(hint.left - 1));
                        }
                        clue => prop_assert_eq!((clue, hint.left), (None, 0)),
                    }
                }
            }
        }
    }
}

#[test]
fn a_foul_says_what_is_wrong() {
    let index = Index::new(["cat", "cot", "cut", "hat", "cog", "dog", "coat"]).unwrap();
    let index = index.with_scores(&[2.0, 3.0, 0.0, 1.0, 4.0, 5.0, 3.0]).unwrap();
    let avoid = vec!["cog".into()];
    let rules = Rules { min_score: Some(1.0), uphill: true, avoid, ..Rules::default() };
    let solver = index.solver(&rules).unwrap();
    for (word, foul) in [
        ("CAT", Foul::Unchanged),
        ("coat", Foul::Lengths(3, 4)),
        ("cxt", Foul::Unlisted),
        ("cog", Foul::Avoided),
        ("cut", Foul::LowScore),
        ("dog", Foul::TooFar(3)),
        ("hat", Foul::Downhill),
    ] {
        let hint = solver.hint(&["cat".into(), word.into()], "cot", Reveal::Nothing);
        assert_eq!(hint, Err(NoHint::Illegal(1, foul)));
    }
    assert_eq!(solver.hint(&[], "cot", Reveal::Nothing), Err(Error::NoStart.into()));
}

#[test]
fn a_clue_is_only_what_was_asked() {
    let jamo = Spelling { unit: Unit::Jamo, ..Spelling::default() };
    for (spelling, from, to, position, letter) in [
        (Spelling::default(), "CAT", "cot", 1, "o"),
        (Spelling::default(), "cat", "cart", 2, "r"),
        (Spelling::default(), "cart", "cat", 2, ""),
        (Spelling::default(), "cats", "cat", 3, ""),
        (jamo, "사랑", "사람", 1, "람"),
    ] {
        let index = Index::from_items([to].into_iter().collect(), spelling).unwrap();
        let solver = index.solver(&Rules { resize: spelling != jamo, ..Rules::default() }).unwrap();
        let clue = |reveal| solver.hint(&[from.into()], to, reveal).unwrap().clue;
        assert_eq!(clue(Reveal::Nothing), None);
        assert_eq!(clue(Reveal::Position), Some(Clue::Position(position)));
        assert_eq!(clue(Reveal::Letter), Some(Clue::Letter(letter)));
    }
}

#[test]
fn a_length_counts_syllables() {
    let words = ["사랑", "사람", "abcdef", "abcdeg", "가", "각"].into_iter().collect();
    let index = Index::from_items(words, Spelling { unit: Unit::Jamo, ..Spelling::default() });
    let wish = |length| Wish { length: Some(length), steps: 1..=1, ..Wish::default() };
    for (length, pair) in [(1, ["가", "각"]), (2, ["사랑", "사람"]), (6, ["abcdef", "abcdeg"])]
    {
        assert_eq!(ends(&sheet(index.as_ref().unwrap(), &wish(length))[0]), BTreeSet::from(pair));
    }
}

#[test]
fn the_longest_puzzle_of_a_long_chain_is_found() {
    let letter = |number: u32| char::from_u32(0x20000 + number).unwrap();
    let chain = (0..=20_000u32).map(|at| String::from_iter([at / 2, at.div_ceil(2)].map(letter)));
    let index = Index::new(chain).unwrap();
    let wish = |steps| Wish { steps: steps..=steps, ..Wish::default() };
    assert_eq!(index.puzzles(&wish(20_003)).unwrap_err(), NoPuzzle::TooLong(20_000));
    let longest = &sheet(&index, &wish(20_000))[0];
    assert_eq!(longest.len(), 20_001);
    assert!(longest.windows(2).all(|step| distance(&step[0], &step[1]) == Some(1)));
}

#[test]
fn tokens_and_parts_are_counted_as_positions() {
    let tokens = Positions::from(Spelling { unit: Unit::Token, ..Spelling::default() });
    let parts = Positions { parts: 2, ..Positions::default() };
    for (positions, items, letter) in [
        (tokens, ["K AE1 T", "K AE1 CH", "B AE1 CH", "K AE1"], "CH"),
        (parts, ["ka+t", "ka+c", "ba+c", "k+at"], "c"),
    ] {
        let index = Index::from_items(items.into_iter().collect(), positions).unwrap();
        let wish = Wish { length: Some(3), steps: 2..=2, ..Wish::default() };
        assert_eq!(ends(&sheet(&index, &wish)[0]), ends(&items[..3]));

        let solver = index.solver(&Rules::default()).unwrap();
        let hint = |played: &[Item<'static>], reveal| solver.hint(played, items[2], reveal);
        let clue = |reveal| hint(&[items[0].into()], reveal).unwrap().clue.unwrap();
        assert_eq!(clue(Reveal::Position), Clue::Position(2));
        assert_eq!(clue(Reveal::Letter), Clue::Letter(letter));
        let misfit = hint(&[items[0].into(), items[3].into()], Reveal::Nothing);
        assert!(matches!(misfit, Err(NoHint::Illegal(1, Foul::Lengths(..)))), "{misfit:?}");
    }
}
