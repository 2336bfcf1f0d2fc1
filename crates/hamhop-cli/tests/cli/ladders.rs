//! `ladder` and `stats`.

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
fn stops_and_allowed_items_go_with_every_kind_of_answer() {
    run("ladder hit cog --in - --via dot,lot --steps", WORDS).prints("5");
    run("ladder hot hot --in - --via cog --count", WORDS).prints("4");
    run("ladder hit cog --in - --via emu", WORDS).says(1, &["\"emu\" is not in", "--allow"]);
    run("ladder hit cog --in - --via dot --avoid dot", WORDS).says(1, &["--avoid", "dot"]);
    run("ladder hit cog --in - --allow cot --all", WORDS).prints("hit|hot|cot|cog");
    run("ladder cat cot --via coats --resize --steps", "").prints("4");
    run("ladder 0 -1 --in - --as int --width 3 --allow +3 --via 1", "-1\n+1")
        .prints("0 / +1 / +3 / -1");
    run("ladder --queries - --allow zqt,zat --common --no-header", "cat zqt\npig sty")
        .prints("cat|zqt|2 / pig|sty|5");
    run("ladder cat dog --in - --common", "cag\ncog\ndog").says(1, &["no chain"]);
    run("ladder --queries - --via dot", "").says(2, &["--queries", "--via"]);
    run("ladder cold warm --uphill --allow xold", "").says(2, &["--uphill", "--allow"]);
    run("ladder 0 1 --in - --as int --common", "1").says(2, &["--common", "--as"]);
}

#[test]
fn the_search_is_explained_with_or_without_a_ladder() {
    run("ladder hit dog --in - --explain --via lot --no-header", WORDS).prints(
        "hit|0|hit|1|hit / hit|1|hot|1|hot / hit|2|lot|2|dot lot / \
         lot|0|lot|1|lot / lot|1|dot|3|dot hot log / lot|2|dog|2|cog dog",
    );
    let apart = run("ladder 0 -1 --in - --as int --width 4 --explain --no-header", "+1\n-1");
    assert_eq!(apart.says(1, &["no chain"]).out, "0\t0\t\t1\t0\n0\t1\t\t1\t+1\n-1\t0\t\t1\t-1\n");
    assert!(run("ladder lamb ahoy --svg -", "").says(1, &["no chain"]).out.contains("No ladder"));
    run("ladder cold warm --explain --format dot", "").says(2, &["--format dot", "--explain"]);
    run("ladder cold warm --explain --count", "").says(2, &["--explain", "--count"]);
}

#[test]
fn stats_count_distinct_items() {
    run("stats", "cat\r\ncot\r\ncot\n").prints("measure|value / items|2 / edges|1 / components|1 / largest_component|2 / isolated|0 / max_degree|1 / degree_1|2");
    run("stats --diameter --format json", "cat\ncot\ncog\nemu").prints(concat!(
        r#"{"items":4,"edges":2,"components":2,"largest_component":3,"isolated":1,"max_degree":2,"#,
        r#""diameter":2,"longest_ladder":["cat","cot","cog"],"degree_histogram":[1,2,1]}"#
    ));
}
