//! `dedupe`, and the greedy clusters behind it.

use std::process::Command;

use crate::{HAMHOP, run};

#[test]
fn greedy_clusters_do_not_chain() {
    let chain = "w,n\naaa,1\naab,3\nabb,2\n";
    let labels = |options: &str| {
        let out = run(&format!("clusters --column w --no-header {options}"), chain).out;
        out.lines().map(|row| row.split('\t').nth(3).unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(labels("--method components"), "aaa aaa aaa");
    assert_eq!(labels("--method greedy"), "aaa aaa abb");
    assert_eq!(labels("--method greedy --score n"), "aab aab aab");
    run("dedupe --column w --score n", chain).prints("w,n / aab,3");
    run("dedupe --column w --method components --counts n", chain).prints("w,n / aab,3");
    run("dedupe --column w --score n", "w,n\naaa,\naab,3").says(2, &["--skip-invalid"]);
    run("dedupe --column w --counts n", chain).says(2, &["--counts", "--score"]);
    run("clusters --column w --score n", chain).says(2, &["--score", "greedy"]);
}

#[test]
fn the_output_is_the_input_without_its_dropped_records() {
    // Each text is what comes before the dropped record, that record, and what comes after.
    for (options, before, dropped, after) in [
        ("", "# words\r\n cat \r\n", "cot\r\n", "dog"),
        (
            " --column w",
            "\u{feff}Title\nw;note\n\"cat\";\"a\nb\"\n",
            "cot;\n",
            "dog;\"5\"\" disc\"\n",
        ),
        (" --column 2", "  7 cat\n", "  3 cot\n", " 12 dog\n"),
        (" --column i", "[Head],\n[Data],\ns,i\na,cat\n", "b,cot\n", "[More],\ns,i\nc,cut\n"),
        ("", ";note\n>a x\nca\nt\n", ">b\ncot\n", ">c\ndog\n"),
        ("", "@a\ncat\n+a\nIII\n", "@b\ncot\n+\n@II\n", "@c\ndog\n+\nIII\n"),
        ("", "@a\ncat\n+\nIII\n@e\n\n+\n\n", "@b\ncot\n+\nIII\n", "@f\r\n\r\n+\r\n\r\n"),
        ("", "[\"cat\"", ", \"cot\"", ", \"d\\u006fg\"]\n"),
        (" --column w", "[\n  {\"w\": \"cat\", \"n\": 1.50}", ",\n  {\"w\": \"cot\"}", "\n]\n"),
        ("", "{\"a\": \"cat\"", ", \"b\": \"cot\"", ", \"c\": \"dog\"}\n"),
        (" --column w", "{\"w\": \"cat\"}\n", "{\"w\": \"cot\"}\n", "{\"w\": \"dog\"}\n"),
        (" --as hex --extract :(.*)", "p:0f\n", "p:0e\n", "p:f0\n"),
        ("", "", "", ""),
    ] {
        let ran = run(&format!("dedupe{options}"), [before, dropped, after].concat());
        assert_eq!((ran.code, ran.out), (0, [before, after].concat()), "{}", ran.err);
    }
}

#[test]
fn records_that_were_left_out_are_not_lost() {
    run("dedupe --column s", "s,n\nACGT,1\nNone,2\nACGA,3\n,4\n")
        .prints("s,n / ACGT,1 / None,2 / ,4")
        .says(0, &["keeps 2 records"]);
}

#[test]
fn the_output_keeps_the_encoding() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let wide =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let korean = |text: &str| encoding_rs::EUC_KR.encode(text).0.into_owned();
    for encode in [&wide as &dyn Fn(&str) -> Vec<u8>, &korean] {
        std::fs::write(&file, encode("가격\n가족\n사랑\n")).unwrap();
        let ran =
            Command::new(HAMHOP).args(["dedupe", "--encoding", "cp949"]).arg(file.path()).output();
        assert_eq!(ran.unwrap().stdout, encode("가격\n사랑\n"));
    }
}
