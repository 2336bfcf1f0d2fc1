//! `next`, `prev` and `solve`.

use hamhop::{BigUint, next_within, prev_within};

use crate::run;

#[test]
fn numbers_of_any_size_and_base() {
    run("next 2 7 262143", "").prints("3 / 11 / 393215");
    run("next 2147483647 562949953421311", "").prints("3221225471 / 844424930131967");
    run("next 9007199254740992 18446744073709551615", "")
        .prints("9007199254740993 / 27670116110564327423");
    run("next 0xff 0xFF 0b111 +007", "").prints("0x17f / 0x17F / 0b1011 / 11");
    run("next", "0x100 0xA10 0x0010 77777 0b100").prints("0x101 / 0xA11 / 0x11 / 77778 / 0b101");
    run("next", "0x100 0x1g0").says(2, &["0x1g0"]);
    run("next 7 -k 1", "").prints("15");
    run("prev 8 0x1 -k 3", "").prints("6 / 0x0");
    run("next 7 --explain", "").prints(" 7  0111 / 11  1011 /     ^^");
    run("next", format!("0x{}", "f".repeat(100_000)))
        .prints(&format!("0x17{}", "f".repeat(99_999)));
}

#[test]
fn streams_equal_the_library_in_every_layout() {
    let one = || BigUint::from(1u8);
    let edges = (0..140).flat_map(|power| {
        [one() << power, BigUint::from(10u8).pow(power / 3), (one() << power) * 123_456_789u32]
    });
    let edges = edges
        .flat_map(|edge| (0..5u8).map(move |offset| &edge + offset - 1u8))
        .filter(|x| *x != BigUint::ZERO);
    let scattered = (1..40_000u64)
        .map(|n| BigUint::from(n.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (n % 60) | 4));
    let numbers: Vec<BigUint> = edges.chain(scattered).collect();
    let texts: Vec<String> = numbers
        .iter()
        .enumerate()
        .map(|(at, x)| if at % 97 == 0 { format!("00{x}") } else { x.to_string() })
        .collect();
    for (command, step) in [("next", next_within as fn(BigUint, u32) -> _), ("prev", prev_within)] {
        let hex = |x: &BigUint| format!("{x:#x}\n");
        let answers: String = numbers.iter().map(|x| hex(&step(x.clone(), 2).unwrap())).collect();
        assert!(
            run(command, numbers.iter().map(hex).collect::<String>()).out == answers,
            "{command}"
        );
        for (k, input) in [
            (1, texts.join("\n")),
            (2, texts.join(" \r\n")),
            (3, texts.join(" ")),
            (9, format!("{numbers:?}")),
        ] {
            let expected: String =
                numbers.iter().map(|x| format!("{}\n", step(x.clone(), k).unwrap())).collect();
            assert!(run(&format!("{command} -k {k}"), input).out == expected, "{command} -k {k}");
        }
    }
}

#[test]
fn nothing_comes_before_zero() {
    for ran in [run("prev 2 0 3", ""), run("prev", "2 0 3")] {
        assert_eq!(ran.says(1, &["before 0"]).out, "1\n\n2\n");
    }
}

#[test]
fn bad_numbers_are_named_with_their_place() {
    run("next 1 -5", "").says(2, &["argument 2", "negative"]);
    run("next 1 -k 0", "").says(2, &["-k"]);
    for (text, cause) in [
        ("2.5", "decimal point"),
        ("1.23457E+18", "rounded"),
        ("1,000", "comma"),
        ("12a", "not a whole"),
        ("0x", "not a whole"),
        ("0x+1", "not a whole"),
        ("1_0", "not a whole"),
    ] {
        assert_eq!(
            run("next", format!("2\n\n{text}\n4\n")).says(2, &["input:3:", text, cause]).out,
            "3\n"
        );
    }
    run("next", "7\n".repeat(200_000) + "x").says(2, &["input:200001:"]);
    run("next", "1".repeat(100_001)).says(2, &["100000 digits"]);
    for json in ["[1,,2]", "[1 2]", "[1,2", "[1,", "[1,]", "[1] 2"] {
        run("next", json).says(2, &["input:1:", "JSON"]);
    }
    run("next", "[1,\n-2]").says(2, &["input:2:", "negative"]);
}

#[test]
fn solve_answers_as_the_site_does() {
    let problems = r#"{"numbers": [2, 7, 9007199254740992, 18446744073709551615]} {"numbers": []}
        {"begin": "hit", "target": "cog", "words": ["hot", "dot", "dog", "lot", "log", "cog"]}
        {"begin": "hit", "target": "cog", "words": ["hot", "dot", "dog", "lot", "log"]}
        {"begin": "hit", "target": "hot", "words": ["dot", "dog", "cog"]}"#;
    run("solve", problems).prints("[3,11,9007199254740993,27670116110564327423] / [] / 4 / 0 / 0");
    run("solve", "{\"numbers\":\n[1,\n2.5]}").says(2, &["input:3:", "2.5"]);
    run("solve", "{\"numbers\": [1]}\n{\"numbers\": [1}").says(2, &["input:2:", "JSON"]);
    run("solve", r#"{"begin": "a", "words": []}"#).says(2, &["\"target\""]);
    run("solve", "[2, 7]").prints("[3,11]");
    run("next [2, 7]", "").prints("3 / 11");
    run("solve", "7").says(2, &["\"numbers\""]);
    run("solve absent.json", "").says(2, &["absent.json"]);
}
