//! Input and output that must be refused, with the place and the cause.

use crate::formats::gzip;
use crate::{all_words, run};

#[test]
fn cut_off_files() {
    let words = all_words("ACGT", 7);
    for packed in [gzip(words.as_bytes()), zstd::encode_all(words.as_bytes(), 1).unwrap()] {
        for kept in [12, packed.len() / 2, packed.len() - 2] {
            assert_eq!(
                run("pairs", &packed[..kept]).says(2, &["standard input", "cut off"]).out,
                ""
            );
        }
    }
    run("pairs", "@a\nACGT\n+\nIIII\n@b\nACGT\n").says(2, &["input:5:", "cut off"]);
    run("pairs", "\n@a\nACGT\n+\nIIII\n@b\nACGT\n+\nII").says(2, &["input:6:", "cut off"]);
    run("pairs", "@a\nAC\n+\nII\n\n\n@b\nAC\n+\nI\n").says(2, &["input:7:", "cut off"]);
    run("pairs", "[\"cat\",\n\"cot\"").says(2, &["input:2:", "JSON"]);
}

#[test]
fn broken_tables() {
    run("pairs --column a", "a,b\r\nx,1\r\ny,2,3\r\n").says(2, &["input:3:", "3 cells"]);
    run("pairs --column a", "a,b\nx,\"1\ny,2\nz,3\n").says(2, &["input:2:", "never closed"]);
    run("pairs --column a", "a\tb\nx\t\"big\ny\t5\"\n").says(2, &["input:2:", "takes in the rows"]);
    run("pairs --column a", "a\nx,1\ny,2\n").says(2, &["input:2:", "2 cells"]);
    run("pairs --column word", "a\nb\nc\nd\nword\ne").says(2, &["no header"]);
    run("pairs --column a --as int", "a,b\n1,x\n1.23457E+18,y")
        .says(2, &["input:3:", "spreadsheet"]);
    run("pairs --column a --as hex", "a;b\n1,23457E+18;y").says(2, &["input:2:", "spreadsheet"]);
    run("clusters --column a --counts n", "a;n\nx;1.000").says(2, &["input:2:", "1.000"]);
}

#[test]
fn columns_are_listed_when_none_fits() {
    let table = "Title\numi,reads\nAC,1\nAG,2\n";
    run("pairs", table).says(2, &["--column", "\"umi\", \"reads\""]);
    run("pairs --column unit", table).says(2, &["\"unit\"", "\"umi\", \"reads\""]);
    run("pairs --column umi --group-by gene", table).says(2, &["\"gene\"", "\"umi\", \"reads\""]);
    run("pairs --column 3", table).says(2, &["\"3\""]);
    run("pairs --column a", "a,a\nx,y").says(2, &["more than one"]);
    run("pairs --id name", "cat\ncot").says(2, &["\"name\""]);
    run("near --queries -", table).says(2, &["--query-column"]);
}

#[test]
fn files_that_are_not_items() {
    run("pairs", b"cat\n\x7fELF\0\x01").says(2, &["binary"]);
    run("pairs", "[\"cat\",\n[\"cot\"]]").says(2, &["input:2:", "must be a string"]);
    run("pairs", "```json\n[\"cat\"]\n```").says(2, &["Markdown"]);
    run("pairs .", "").says(2, &["cannot read ."]);
    run("near --queries - --in -", "").says(2, &["both"]);
}

#[test]
fn messages_never_pass_on_control_characters() {
    let ran = run("pairs --as hex", "\u{1b}[2J");
    assert!(!ran.says(2, &["\\u{1b}[2J"]).err.contains('\u{1b}'));
}

#[test]
fn the_longest_item_passes_and_a_longer_one_does_not() {
    let longest = "a".repeat(999_999);
    run("pairs --count", format!("{longest}b\n{longest}é")).prints("1");
    run("pairs", format!("a\n{longest}bc")).says(2, &["input:2:", "1000000 letters"]);
    run("pairs --as hex --width 1000001", "f").says(2, &["1000000 bits"]);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::process::{Command, Stdio};

    use crate::{HAMHOP, finish};

    #[test]
    fn endless_records_are_refused_in_little_memory() {
        for (start, endless, command) in [
            ("", "tr '\\0' a </dev/zero", "pairs"),
            ("", "tr '\\0' 1 </dev/zero", "next"),
            ("", "tr '\\0' [ </dev/zero", "pairs"),
            ("", "tr '\\0' [ </dev/zero", "solve"),
            (">a\\n", "yes ACGT", "pairs"),
            ("a,b\\nx,\"", "yes", "pairs --column a"),
        ] {
            let script =
                format!("ulimit -v 600000; (printf '{start}'; {endless}) | {HAMHOP} {command}");
            finish(Command::new("sh").args(["-c", &script]).stdout(Stdio::piped()), b"")
                .says(2, &["limits"]);
        }
    }

    #[test]
    fn a_list_too_large_for_memory_is_an_error() {
        for (list, options) in [
            ("yes ACGTACGTACGTACGTACGT", ""),
            ("yes 1 | head -100000", "--as int --width 1000000"),
            ("seq 12000000", "--as int"),
        ] {
            let script = format!("ulimit -v 400000; {list} | {HAMHOP} pairs --count {options}");
            finish(Command::new("sh").args(["-c", &script]).stdout(Stdio::piped()), b"")
                .says(2, &["out of memory", "MB more"]);
        }
    }

    #[test]
    fn a_full_disk_is_an_error() {
        for command in [
            "next 1",
            "ladder cold warm",
            "pairs --english",
            "stats --english",
            "puzzle",
            "near cold",
            "man",
        ] {
            let full = std::fs::File::create("/dev/full").unwrap();
            finish(Command::new(HAMHOP).args(command.split(' ')).stdout(full), b"")
                .says(2, &["No space left"]);
        }
    }
}

#[test]
fn deeply_nested_json_is_refused() {
    let deep = "[".repeat(500_000) + &"]".repeat(500_000);
    for command in ["pairs", "next", "solve"] {
        run(command, &deep).says(2, &["input:1:"]);
    }
    run("solve", format!("{{\"words\": {deep}}}")).says(2, &["input:1:"]);
}
