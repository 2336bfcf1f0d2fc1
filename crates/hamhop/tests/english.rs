//! The built-in words: what is accepted, what may come up unasked, and what is in a puzzle.

use std::collections::{BTreeMap, BTreeSet};

use hamhop::{
    Clue, Index, Item, Ladders, NoLadder, Reveal, Rules, Spelling, Wish, distance, english,
};

fn words(index: &Index) -> BTreeSet<&str> {
    index.texts().unwrap().iter().collect()
}

fn rude(index: &Index) -> BTreeSet<&str> {
    index.tiers().unwrap().rude.iter().collect()
}

/// The fewest steps between two of `words`, by trying every letter in every place.
fn fewest_steps(words: &BTreeSet<&str>, from: &str, to: &str) -> Option<usize> {
    let (mut seen, mut level) = (BTreeSet::from([from]), vec![from]);
    for steps in 0.. {
        if level.is_empty() || seen.contains(to) {
            return seen.contains(to).then_some(steps);
        }
        let changed = level.iter().flat_map(|word| {
            let with = move |at, letter| format!("{}{letter}{}", &word[..at], &word[at + 1..]);
            (0..word.len()).flat_map(move |at| ('a'..='z').map(move |letter| with(at, letter)))
        });
        let known = changed.filter_map(|word| words.get(word.as_str()).copied());
        level = known.filter(|word| seen.insert(word)).collect();
    }
    None
}

#[test]
fn the_list_is_whole_by_length_and_scored_by_use() {
    let all = english::index(..);
    let by_length = (0..60).map(|length| english::index(length..=length).len());
    assert_eq!(by_length.sum::<usize>(), all.len());
    assert!((116_000..118_000).contains(&all.len()));
    let scores: BTreeMap<&str, f64> =
        all.texts().unwrap().iter().zip(all.to_scores().unwrap()).collect();
    assert!(scores.values().all(|score| (30.0..=90.0).contains(score)));
    for word in ["axe", "grey", "colour", "color", "cafe", "app", "donut", "dreamt"] {
        assert!(scores.contains_key(word), "{word}");
    }
    let rarer_and_rarer =
        ["house", "cottage", "yawn", "hovel", "sleeting"].map(|word| scores[word]);
    assert!(rarer_and_rarer.is_sorted_by(|a, b| a > b), "{rarer_and_rarer:?}");
    for word in ["shit", "shitting", "cums", "arse", "wankers", "sodomise", "honky", "poop"] {
        assert!(rude(&all).contains(word) && !scores.contains_key(word), "{word}");
    }
}

#[test]
fn a_rude_word_is_on_a_ladder_only_as_an_end() {
    let index = english::index(4..=4);
    let (listed, rude) = (words(&index), rude(&index));
    let solver = index.solver(&Rules::default()).unwrap();
    let mut pairs = vec![("drew", "dump"), ("shit", "shit")];
    pairs.extend(rude.iter().zip(rude.iter().rev()).step_by(9).map(|(&a, &b)| (a, b)));
    pairs.extend(rude.iter().step_by(11).flat_map(|&word| [("cold", word), (word, "warm")]));

    let mut all_steps = Vec::new();
    for &(from, to) in &pairs {
        let ladders = solver.ladders(from, to).ok();
        let typed = listed.iter().copied().chain([to]).collect();
        assert_eq!(ladders.as_ref().map(Ladders::steps), fewest_steps(&typed, from, to));
        for word in ladders.iter().flat_map(Ladders::iter).flatten() {
            assert!(listed.contains(word) || word == from || word == to, "{word}");
        }
        all_steps.push(ladders.map(|ladders| ladders.steps() as u32));
    }
    let (froms, tos): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    let each = solver.steps_each(&froms.into_iter().collect(), &tos.into_iter().collect());
    assert_eq!(each.unwrap(), all_steps);

    let avoiding = index.solver(&Rules { avoid: vec!["SHIT".into()], ..Rules::default() });
    assert_eq!(avoiding.unwrap().steps("ship", "shit"), Err(NoLadder::Avoided));
}

#[test]
fn a_rude_move_counts_once_it_is_typed() {
    let index = english::index(4..=4);
    let solver = index.solver(&Rules::default()).unwrap();
    let hint = |played: &[&'static str]| {
        let played: Vec<Item> = played.iter().copied().map(Item::from).collect();
        solver.hint(&played, "bums", Reveal::Word).unwrap()
    };
    let polite = hint(&["cues"]);
    assert_eq!(polite.par, 3);
    assert!(
        matches!(polite.clue, Some(Clue::Word(Item::Text(word))) if words(&index).contains(word))
    );
    let typed = hint(&["cues", "cums"]);
    assert_eq!((typed.par, typed.left, typed.lost.len()), (2, 1, 0));
}

#[test]
fn common_words_are_the_same_in_any_list() {
    let index = english::index(3..=3);
    let shouted = words(&index).into_iter().chain(rude(&index)).map(str::to_uppercase);
    let (own, rules) = (Index::new(shouted).unwrap(), Rules { common: true, ..Rules::default() });
    let ladder = |index: &Index, from, to| {
        let ladders = index.solver(&rules).unwrap().ladders(from, to).unwrap();
        ladders.iter().chain([ladders.best()]).map(|all| all.join(" ").to_lowercase()).collect()
    };
    for (from, to) in [("pig", "sty"), ("sea", "fix"), ("ask", "ads"), ("ape", "man")] {
        let built_in: Vec<String> = ladder(&index, from, to);
        assert_eq!(ladder(&own, from, to), built_in);
    }
}

#[test]
fn puzzles_suit_a_classroom_and_their_par_is_true() {
    let index = english::index(..);
    let tiers = index.tiers().unwrap();
    let uninflected: BTreeSet<&str> = tiers.puzzle_ends.iter().collect();
    let allowed: BTreeSet<&str> = tiers.puzzle_steps.iter().chain(uninflected.clone()).collect();
    let accepted = &words(&index) | &rude(&index);

    let puzzles = index.puzzles(&Wish { count: 20, ..Wish::default() }).unwrap();
    let (mut ends, mut lengths, mut steps) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let mut detours = 0;
    for puzzle in &puzzles {
        let (from, to) = (puzzle.best()[0], puzzle.best()[puzzle.steps()]);
        assert!(puzzle.iter().flatten().all(|word| allowed.contains(word)));
        assert_eq!(fewest_steps(&accepted, from, to), Some(puzzle.steps()));
        detours += usize::from(distance(from, to).unwrap() < puzzle.steps() as u32);
        ends.extend([from, to]);
        lengths.insert(from.len());
        steps.insert(puzzle.steps());
    }
    assert!(ends.len() == 40 && ends.is_subset(&uninflected) && detours >= 16);
    assert_eq!((lengths, steps), ([3, 4, 5].into(), [4, 5, 6].into()));

    let smaller = english::index(english::PUZZLE_LENGTHS);
    let again = smaller.puzzles(&Wish { count: 20, ..Wish::default() }).unwrap();
    assert!(again.iter().map(Ladders::best).eq(puzzles.iter().map(Ladders::best)));
    for length in [6, 7] {
        let puzzles =
            english::index(length..=length).puzzles(&Wish { count: 20, ..Wish::default() });
        assert!(puzzles.unwrap().iter().flat_map(Ladders::best).all(|word| allowed.contains(word)));
    }
}

#[test]
fn the_words_between_two_ends_hold_every_shortest_ladder() {
    let whole = english::index(..);
    let short: Vec<&str> = words(&whole).into_iter().filter(|word| word.len() <= 6).collect();
    let (mut random, mut smaller) = (fastrand::Rng::with_seed(1), 0);
    let mut pairs = vec![("cold", "warm"), ("", "at"), ("cöld", "shit"), ("strength", "a")];
    pairs.extend(
        (0..24)
            .map(|_| [(); 2].map(|()| short[random.usize(..short.len())]).into())
            .collect::<Vec<(_, _)>>(),
    );
    for (number, (from, to)) in pairs.into_iter().enumerate() {
        let rules = Rules { resize: true, k: 1 + u32::from(number % 4 == 3), ..Rules::default() };
        let part = english::index_between(from, to, &rules, Spelling::default()).unwrap();
        let ladders = |index: &Index| {
            let ladders = index.solver(&rules).unwrap().ladders(from, to);
            ladders.map(|ladders| (ladders.count(), ladders.best().join(" ")))
        };
        assert_eq!(ladders(&part), ladders(&whole));
        smaller += usize::from(part.len() < whole.len() / 2);
    }
    assert!(smaller > 10, "{smaller}");
}
