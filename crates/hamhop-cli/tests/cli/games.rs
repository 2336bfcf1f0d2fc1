//! `puzzle`, `hint`, and the tiers of the built-in words.

use crate::{all_words, run};

const WORDS: &str = "hot\ndot\ndog\nlot\nlog\ncog\n";

#[test]
fn puzzles_are_familiar_repeatable_and_at_par() {
    let puzzles = run("puzzle -n 8 --length 4 --steps 5 --seed 3 --no-header", "").out;
    assert_eq!(puzzles.lines().count(), 8);
    assert_eq!(
        puzzles,
        run("puzzle -n 8 --length 4 --steps 5 --seed 3 --no-header --threads 1", "").out
    );
    assert_ne!(puzzles, run("puzzle -n 8 --length 4 --steps 5 --seed 4 --no-header", "").out);
    for puzzle in puzzles.lines() {
        let [from, to, "5", solution] = puzzle.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{puzzle}")
        };
        run(&format!("ladder {from} {to} --steps"), "").prints("5");
        run(&format!("hint --to {to} {solution}"), "").prints("Solved in 5 steps; par is 5.");
        let clue = run(&format!("hint --to {to} {from} --reveal word"), "").out;
        assert!(clue.ends_with(&format!("Try \"{}\".\n", &solution[5..9])), "{puzzle}: {clue}");
        run(&format!("ladder {to} {from} --common --steps"), "").prints("5");
    }
    run("puzzle --in - --steps 17", all_words("ACGT", 8)).says(1, &["1 to 8 steps"]);
    run("puzzle -n 1000000000 --steps 1-9", "").says(1, &["at most 100000"]);
    run("puzzle --in - --steps 9", WORDS).says(1, &["1 to 3 steps"]);
    run("puzzle --in - --steps 3 -n 5", WORDS).says(1, &["only 1 "]);
}

#[test]
fn a_wish_is_met_or_refused_by_name() {
    run("puzzle --length 6 --min-score 90", "").says(1, &["possible", "--steps"]);
    run("puzzle --to fish --length 5", "").says(1, &["--to", "--length"]);
    run("puzzle --to fish --avoid FISH", "").says(1, &["--to", "--avoid"]);
    run("puzzle --to fiish", "").says(1, &["not in the built-in list", "did you mean"]);
    run("puzzle --common --min-score 70", "").says(2, &["--common", "--min-score"]);
    for steps in ["0", "5-3", "3-", "x"] {
        run(&format!("puzzle --steps {steps}"), "").says(2, &["--steps", "3-5"]);
    }
    run("puzzle --in - --common --to dog --steps 2 --no-header", "cag\ncot\ncog\ndog")
        .prints("cot|dog|2|cot cog dog");
    run("puzzle --in - --as int --to -1 --steps 2 --width 2 --no-header", "0\n+1\n-1")
        .prints("0|-1|2|0 +1 -1");
}

#[test]
fn a_hint_reviews_the_game() {
    let hint = |game: &str| run(&format!("hint --in - --to cog {game}"), WORDS);
    hint("hit").prints("0 steps taken, at least 4 left; par is 4.");
    hint("hot dot lot hot --reveal word").prints(
        "3 steps taken, at least 3 left; par is 3. / Move 2 (dot to lot) lost 1 step. / \
         Move 3 (lot to hot) lost 2 steps. / Try \"dot\".",
    );
    hint("dog cog --reveal word").prints("Solved in 1 step; par is 1.");
    hint("dogs --resize --reveal letter --format json")
        .prints(r#"{"taken":0,"left":2,"par":2,"lost":[],"letter":""}"#);
    run("hint --in - --as int --width 2 --to -1 0 --reveal word", "+1\n-1")
        .prints("0 steps taken, at least 2 left; par is 2. / Try \"+1\".");
}

#[test]
fn a_hint_names_the_first_illegal_move_and_gives_nothing_away() {
    let hint = |game: &str| run(&format!("hint --to warm cold {game} --reveal word"), "");
    for (game, parts) in [
        ("cord ward xxxx", ["move 2 (cord to ward)", "changes 2"]),
        ("coxd", ["move 1", "not in the built-in list"]),
        ("colds", ["move 1", "--resize"]),
        ("wold --common", ["move 1", "--common"]),
        ("bold --avoid bold", ["move 1", "--avoid"]),
    ] {
        let ran = hint(game);
        assert!(ran.says(1, &parts).out.is_empty() && !ran.err.contains("card"), "{ran:?}");
    }
    run("hint --to ahoy lamb", "").says(1, &["no ladder"]);
    run("hint --in - --as int --to 1 0 --reveal letter", "1").says(2, &["--as", "--reveal"]);
}

#[test]
fn a_typed_word_is_known_and_a_rude_one_is_never_volunteered() {
    let words = "axe grey colour cafe app donut dreamt poop";
    let known: Vec<String> = words.split(' ').map(|word| format!("{word}|{word}|0")).collect();
    run(&format!("near {words} -k 0 --no-header"), "").prints(&known.join(" / "));
    run("near --queries - --best --no-header", "POOP").prints("POOP|poop|0|exact");
    let near = run("near piss pass --no-header", "").out;
    let found = |word| near.lines().filter(|row| row.split('\t').nth(1) == Some(word)).count();
    assert!(near.starts_with("piss\tpiss\t0\n") && (found("piss"), found("miss")) == (1, 1));
    let neighbours = near.lines().filter(|row| row.starts_with("piss\t")).count() - 1;
    run("near piss --count --no-header", "").prints(&format!("piss|{neighbours}|1"));
    assert!(!run("ladder pass pixs", "").says(1, &["did you mean"]).err.contains("piss"));
}
