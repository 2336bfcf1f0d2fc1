//! `ladder`, `puzzle` and `stats`.

use crate::{all_words, head, run, run_beside};

const WORDS: &str = "hot\ndot\ndog\nlot\nlog\ncog\n";

#[test]
fn a_shortest_ladder_has_both_ends() {
    run("ladder cold warm", "").prints("cold / cord / card / ward / warm");
    run("ladder hit COG --in -", WORDS).prints("hit / hot / dot / dog / cog");
    run("ladder hit cog --in - --all", WORDS).prints("hit|hot|dot|dog|cog / hit|hot|lot|log|cog");
    run("ladder hit cog --in - --avoid dog,x --format json", WORDS)
        .prints(r#"["hit","hot","lot","log","cog"]"#);
    run("ladder hit cog --in - -k 2 --steps", WORDS).prints("2");
    run("ladder aaa aba --in - --steps", "baa\nbba\naba").prints("1");
    run("ladder hot hot --in - --steps", "hot").prints("0");
    run("ladder cat cot --in - --steps", "cat\r\ncot\r\ncot\n").prints("1");
    run("ladder at coat --in - --resize", "cat\ncoat").prints("at / cat / coat");
    run("ladder 0 -1 --in - --as int --width 2", "-1\n+1").prints("0 / +1 / -1");
}

#[test]
fn decomposed_hangul_is_the_same_text() {
    let list =
        "\u{1100}\u{1161}\u{1100}\u{1167}\u{11a8}\n\u{1100}\u{1161}\u{110c}\u{1169}\u{11a8}\n";
    run("ladder 가격 가족 --in - --steps", list).prints("1");
    run("ladder 가격 가족 --in - --steps --unit jamo", format!("{list}가곡")).prints("2");
}

#[test]
fn no_ladder_comes_with_its_reason() {
    run("ladder hit hots --in -", "hots").says(1, &["lengths differ", "3", "4"]);
    run("ladder aat ccc --in -", "aac\naaa\nccc").says(1, &["no chain"]);
    run("ladder hit hot --in -", "dot\ndog\ncog")
        .says(1, &["not in the list", "did you mean \"dot\""]);
    run("ladder cold wold --common", "").says(1, &["--common"]);
    run("ladder hit cog --in - --avoid cog", WORDS).says(1, &["--avoid"]);
    run("ladder hit cog --in absent.txt", "").says(2, &["absent.txt"]);
    run("ladder hit cog --in - --uphill", WORDS).says(2, &["--score"]);
}

#[test]
fn scores_choose_and_limit() {
    let table = "variant;fitness\naa;1\nab;0,5\nba;3,25\nbb;2\nca;1,5\ncb;1,75\n";
    let ladder =
        |options: &str| run(&format!("ladder aa bb --in - --column variant{options}"), table);
    ladder("").prints("aa / ab / bb");
    ladder(" --score fitness").prints("aa / ba / bb");
    ladder(" --score fitness --uphill").prints("aa / ca / cb / bb");
    ladder(" --score fitness --min-score 1 --count").prints("1");
    run("ladder a b --in - --column 1 --score 2", "a\t7\nb\t1,234").says(2, &[":2:", "thousands"]);
}

#[test]
fn exploding_ladders_are_counted_and_streamed() {
    let words = all_words("ab", 10);
    run("ladder aaaaaaaaaa bbbbbbbbbb --in - --count", &words).prints("3628800");
    assert!(
        head("ladder aaaaaaaaaa bbbbbbbbbb --in - --all", &words)
            .starts_with("aaaaaaaaaa\taaaaaaaaab\taaaaaaaabb\t")
    );
}

#[test]
fn queries_come_in_any_layout() {
    for queries in [
        "from to\nhit cog\nhot  hot\ndog hots",
        "hit\tcog\nhot\thot\ndog\thots",
        "From,To,n\nhit,cog,1\nhot,hot,2\ndog,hots,3",
    ] {
        run_beside(&[("list", WORDS)], "ladder --queries - --in list", queries)
            .prints("from|to|steps / hit|cog|4 / hot|hot|0 / dog|hots|");
    }
    run("ladder --queries - --query-column b,a --format json", "a,b\nwarm,cold")
        .prints(r#"{"from":"cold","to":"warm","steps":4}"#);
    run("ladder --queries -", "cold warm\ncold\n").says(2, &[":2:", "two items"]);
}

#[test]
fn pictures_go_to_a_file_but_never_over_the_list() {
    assert!(run("ladder cold warm --format dot", "").out.contains("label=\"card\""));
    assert!(run("ladder cold warm --svg -", "").out.ends_with("</svg>\n"));
    run("ladder cold warm --steps --svg picture.svg", "").prints("4");
    run("ladder cold warm --svg absent/picture.svg", "").says(2, &["absent/picture.svg"]);
    run_beside(&[("list", WORDS)], "ladder hit cog --in list --svg ./list", "")
        .says(2, &["overwrite"]);
}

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
        run(&format!("ladder {from} {to} --common"), "").prints(&solution.replace(' ', " / "));
        run(&format!("ladder {to} {from} --common --steps"), "").prints("5");
    }
    run("puzzle --in - --steps 17", all_words("ACGT", 8)).says(1, &["1 to 8 steps"]);
    run("puzzle -n 1000000000", "").says(1, &["at most 100000"]);
    run("puzzle --in - --steps 9", WORDS).says(1, &["1 to 3 steps"]);
    run("puzzle --in - --steps 3 -n 5", WORDS).says(1, &["only 1 "]);
}

#[test]
fn stats_count_distinct_items() {
    run("stats", "cat\r\ncot\r\ncot\n").prints("measure|value / items|2 / edges|1 / components|1 / largest_component|2 / isolated|0 / max_degree|1 / degree_1|2");
    run("stats --diameter --format json", "cat\ncot\ncog\nemu").prints(concat!(
        r#"{"items":4,"edges":2,"components":2,"largest_component":3,"isolated":1,"max_degree":2,"#,
        r#""diameter":2,"longest_ladder":["cat","cot","cog"],"degree_histogram":[1,2,1]}"#
    ));
}
