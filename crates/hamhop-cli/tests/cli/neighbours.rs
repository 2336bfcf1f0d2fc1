//! `near`, `pairs` and `clusters`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::{all_words, head, run, run_beside};

#[test]
fn near_lists_counts_and_corrects() {
    run("near AA TT --in -", "AT\nAA\nTA\nat")
        .prints("query|item|distance / AA|AA|0 / AA|AT|1 / AA|TA|1 / TT|AT|1 / TT|TA|1");
    run("near AA --in - --count", "AT\nAA\nTA\nat").prints("query|neighbours|equal / AA|2|1");
    run("near --best AA TT AC GG --in -", "AT\nAA\nTA\nCC")
        .prints("query|item|distance|status / AA|AA|0|exact / TT||1|ambiguous / AC||1|ambiguous / GG|||none");
    run("near --best atg atn --in - --no-header", "ATG\nATG")
        .prints("atg|ATG|0|exact / atn|ATG|1|corrected");
    run("near 0F --in - --as hex --rows --no-header", "ff\n0e\n0e").prints("1|2|1 / 1|3|1");
    let list = [("list", "sample,code\nliver,AAAA\nlung,CCCC")];
    run_beside(
        &list,
        "near --queries - --query-id name --in list --column code --id sample --best --no-header",
        ">r1 x\nCCCA\n",
    )
    .prints("r1|lung|1|corrected");
}

#[test]
fn near_does_not_guess_or_miss_in_silence() {
    let best = |query| {
        run(
            &format!("near {query} --best --in - --column 2 --id 1 --no-header"),
            "a,AC\nb,AC\nc,GT\nc,GT",
        )
    };
    best("AC GT").prints("AC||0|ambiguous / GT|c|0|exact");
    best("ACGT").says(0, &["no query has the length"]);
    let list = encoding_rs::EUC_KR.encode("가격").0;
    run_beside(
        &[("queries", "가족")],
        "near --in - --encoding cp949 --queries queries --query-encoding utf-8 --no-header",
        list,
    )
    .prints("가족|가격|1");
}

#[test]
fn streamed_queries_keep_their_numbers() {
    let queries = "CCCC\n".repeat(99_999) + "AAAT";
    run_beside(&[("list", "AAAA")], "near GAAA --queries - --in list --rows --no-header", queries)
        .prints("1|1|1 / 100001|1|1");
}

#[test]
fn pairs_of_letters() {
    run("pairs", "NCGT\nACGT").prints("a|b|distance / NCGT|ACGT|1");
    run("pairs --id name --no-header", ">s1\nACGT\n>s2\nACGA\n").prints("s1|s2|1");
    run("pairs --rows --no-header", "cat\n\nCAT\ncot").prints("1|2|0 / 1|3|1 / 2|3|1");
    run("pairs --unique --format json", "cat\nCAT\ncot")
        .prints(r#"{"a":"cat","b":"cot","distance":1}"#);
    run("pairs --column 1 --id 2,3 --no-header", "aa,x,1\nab,y,2").prints("x:1|y:2|1");
    run("pairs --case-sensitive --count", "cat\nCAT\ncot").prints("1");
    run("pairs -k 40% --no-header", "aaaa\naabb\naaaaa\naaabb").prints("aaaaa|aaabb|2");
    run("pairs --column s --group-by v,j --rows --no-header", "s,v,j\naa,1,23\nab,12,3\nab,1,23")
        .prints("1|3|1");
}

#[test]
fn pairs_of_codes() {
    let pairs = |options: &str, input| run(&format!("pairs --rows --no-header {options}"), input);
    pairs("--as int -k 3", "5\n5").prints("1|2|0");
    pairs("--as int -k 64", "-1\n0").prints("1|2|64");
    pairs("--as int -k 3", "0\n7").prints("1|2|3");
    pairs("--as hex -k 4", "0000000000000000\n0001000100010001").prints("1|2|4");
    pairs("--as hex", "f\n000000000000000f").says(2, &[":2:", "--width"]);
    pairs("--as hex --skip-invalid", "f\n000000000000000f").says(2, &["--width"]);
    pairs("--as hex --width 64", "f\n000000000000000f").prints("1|2|0");
    pairs("--as int", "18446744073709551616").says(2, &["64 bits", "--width"]);
    pairs("--as int --width 8", "-129").says(2, &["8 bits"]);
}

#[test]
fn hashes_are_not_compared_as_letters_unasked() {
    let hashes = "913b62e63db46686\n913b62e63db46689\n";
    run("pairs", hashes).says(2, &["--as hex"]);
    run("pairs", format!("phash\n{hashes}")).says(2, &["--as hex"]);
    run("pairs", hashes.replace('\n', "  a.jpg\n")).says(2, &["--column"]);
    run("pairs --as text --count", hashes).prints("1");
    run("pairs --count", "0101010101010101\n0101010101010100").prints("1");
    run("pairs --count", "ACACACACACACACAC\nACACACACACACACAA").prints("1");
}

#[test]
fn clusters_keep_every_record_and_column() {
    run("clusters", "AAAA\nAAAA\nCCCCC").prints(
        "item|cluster|representative|size / AAAA|1|AAAA|2 / AAAA|1|AAAA|2 / CCCCC|2|CCCCC|1",
    );
    run("clusters --column umi", "size,umi\n\"a\tb\",AC\nc,\nd,AA")
        .prints(
            "size_input|umi|cluster|representative|size / \"a\tb\"|AC|1|AA|2 / c|||| / d|AA|1|AA|2",
        )
        .says(0, &["1 record with an empty item"]);
}

#[test]
fn directional_ties_ignore_input_order() {
    let rows = ["AAAA,10", "AATT,1.0E+01", "AAAT,1"];
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let out = run(
            "clusters --column 1 --counts 2 --method directional",
            order.map(|row| rows[row]).join("\n"),
        )
        .out;
        assert!(
            out.lines().any(|row| row.starts_with("AAAT\t") && row.ends_with("\tAAAA\t2")),
            "{out}"
        );
    }
}

#[test]
fn a_deep_component_is_one_cluster() {
    let out = run("clusters --no-header", all_words("ACGT", 10)).out;
    assert_eq!(
        out.lines().filter(|row| row.ends_with("\t1\tAAAAAAAAAA\t1048576")).count(),
        1 << 20
    );
}

#[test]
fn a_radius_past_the_length_is_answered_without_its_pairs() {
    let words = all_words("ACGT", 9);
    run("pairs -k 9 --count", &words).prints("34359607296");
    assert!(run("clusters -k 100%", &words).out.ends_with("\t1\tAAAAAAAAA\t262144\n"));
}

#[test]
fn equal_records_are_counted_without_listing() {
    let copies = "913b62e63db46686\n".repeat(1_000_000);
    run("pairs --as hex --count", &copies).prints("499999500000");
    assert!(run("clusters --as hex", &copies).out.ends_with("\t1\t913b62e63db46686\t1000000\n"));
    assert!(head("pairs --as hex --rows", &copies).starts_with("a\tb\tdistance\n1\t2\t0\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_radius_needs_no_memory() {
    let hash = |n: u64| BuildHasherDefault::<DefaultHasher>::default().hash_one(n);
    let letter = |n: u64| ['A', 'C', 'G', 'T'][hash(n) as usize % 4];
    let reads: String = (0..1000)
        .flat_map(|read| (0..45).map(move |at| letter(45 * read + at)).chain(['\n']))
        .collect();
    // A table for each choice of 6 positions in 45 would take gigabytes.
    let script = format!("ulimit -v 150000; exec '{}' pairs -k 6 --threads 1", crate::HAMHOP);
    let mut shell = std::process::Command::new("sh");
    crate::finish(
        shell.args(["-c", &script]).stdout(std::process::Stdio::piped()),
        reads.as_bytes(),
    )
    .prints("a|b|distance");
}

#[test]
fn output_is_the_same_on_any_threads() {
    for command in ["pairs --english", "clusters --english --method directional"] {
        let alone = run(&format!("{command} --threads 1"), "").out;
        assert!(alone.len() > 500_000 && alone == run(&format!("{command} --threads 7"), "").out);
    }
}
