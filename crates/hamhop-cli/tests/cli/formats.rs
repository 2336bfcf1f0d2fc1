//! The same records, saved in every way that people save them.

use std::io::Write;

use crate::run;

const PAIR: &str = "a|b|distance / 가격|가족|1";

pub fn gzip(text: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(text).unwrap();
    packed.finish().unwrap()
}

#[test]
fn lists_in_any_dress() {
    for list in [
        "가격\n가족",
        "\u{feff}가격\r\n\r\n가족\r\n",
        "가격\r가족\r",
        "; two words\n  >a\n  가격\n  >b\n  가족",
        "@a\n가격 \n+\nIIIIII\n\n@empty\n\n+\n\n@b\n가족\n+\nIIIIII\n\n\n\n",
        "\n\n  가격\t\n\u{a0}가족 \n \n",
        "\"가격\"\n\"가족\"\n",
        "[\"가격\",\n \"\\uac00\\uc871\"]",
        "\n>a, b\n가\r\n격\n\n>c\n가족",
        "@a\n가격\n+\nIIIIII\n@b\n가족\n+b\n@@@@@@\n\n",
    ] {
        run("pairs", list).prints(PAIR).says(0, &[]);
    }
}

#[test]
fn tables_in_any_dress() {
    for table in [
        "id,word\n1,가격\n2,가족",
        "id\tWord\r\n\"1\t\"\t가격\r\n2\t가족\r\n",
        "Words, all of them;;\n;;\nid; WORD ;share\n1;가격;0,5\n;;\n2;\"가족\";1,5\n",
        "sep=;\nword;note\n가격;\"two\nlines\"\n가족;5\" disc",
        "word\n가격\n가족",
        "Word\nword,n\n가격,1\n가족,2",
        "Word,\nword,n\n가격,1\n가족,2",
        "n, \"word\"\n1, \"가격\"\n2, \"가족\"",
        "word,\r가격,\r가족,\r",
    ] {
        run("pairs --column word", table).prints(PAIR);
    }
    run("pairs --column 0", ",0\n0,가격\n1,가족").prints(PAIR);
    run("pairs --column 2", "1;가격;0,5\n2;가족;1,5").prints(PAIR);
}

#[test]
fn quoted_cells_may_span_any_number_of_lines() {
    let row = |word, lines| format!("{word},\"{}\"\r\n", "a,\"\"b\n".repeat(lines));
    let table =
        ["word,note\n", &row("가격", 100_000), &row("x", 3).repeat(20_000), &row("가족", 1)]
            .concat();
    run("pairs --column word --unique", &table).prints(PAIR);
    run("pairs --column word", table + "one,too,many").says(2, &[":180005:"]);
}

#[test]
fn compression_and_encodings() {
    let text = "가격\n가족\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let members = [gzip(&text.as_bytes()[..4]), gzip(&text.as_bytes()[4..])].concat();
    for bytes in [
        utf16(u16::to_le_bytes),
        gzip(&utf16(u16::to_be_bytes)),
        members,
        zstd::encode_all(text.as_bytes(), 1).unwrap(),
    ] {
        run("pairs", bytes).prints(PAIR);
    }
    let korean = encoding_rs::EUC_KR.encode(text).0;
    run("pairs --encoding cp949", &korean).prints(PAIR);
    run("pairs --encoding cp949", format!("\u{feff}{text}")).prints(PAIR);
    run("pairs", &korean).says(2, &[":1:", "--encoding cp949"]);
    run("pairs --encoding euc-kr", b"a\nb\xff\xff").says(2, &[":2:", "--encoding"]);
}

#[test]
fn padded_and_far_reaching_compression() {
    let text = "가격\n가족\n".as_bytes();
    run("pairs", [gzip(&text[..7]), vec![0; 9], gzip(&text[7..]), vec![0; 20_000]].concat())
        .prints(PAIR);
    let mut long = zstd::Encoder::new(Vec::new(), 1).unwrap();
    long.window_log(28).unwrap();
    long.write_all(text).unwrap();
    run("pairs", long.finish().unwrap()).prints(PAIR);
}

#[test]
fn encodings_go_by_their_python_names_too() {
    let text = "가격\n가족\n";
    let (korean, wide) =
        (encoding_rs::EUC_KR.encode(text).0, text.encode_utf16().flat_map(u16::to_le_bytes));
    run("pairs --encoding utf-8-sig", text).prints(PAIR);
    run("pairs --encoding euc_kr", korean).prints(PAIR);
    run("pairs --encoding utf-16-le", wide.collect::<Vec<_>>()).prints(PAIR);
    run("pairs --encoding latin_1 --no-header", b"\xe9a\n\xe9b").prints("éa|éb|1");
}

#[test]
fn queries_in_utf8_are_not_decoded_like_their_list() {
    let folder = tempfile::tempdir().unwrap();
    let (list, korean) = (folder.path().join("list"), |text| encoding_rs::EUC_KR.encode(text).0);
    std::fs::write(&list, korean("가격\n책")).unwrap();
    let near = format!("near --in {} --encoding cp949 --queries - --no-header", list.display());
    for queries in [korean("ab1\n가족"), "ab1\n가족".as_bytes().into()] {
        run(&near, queries).prints("가족|가격|1");
    }
    // These two bytes are UTF-8 too.
    run(&near, korean("책")).prints("책|책|0");
}

#[test]
fn empty_input_gives_an_empty_table() {
    for input in [&b""[..], b"\n \n", b"[]", &gzip(b"")] {
        run("pairs", input).prints("a|b|distance");
        run("clusters --as hex", input).prints("item|cluster|representative|size");
        run("near --queries -", input).prints("query|item|distance");
        run("next", input).prints("");
    }
    run("pairs --column x --group-by y", "").prints("a|b|distance");
    run("pairs --column x", "x,y\n").prints("a|b|distance");
    run("ladder --queries -", "").prints("from|to|steps");
}

#[test]
fn records_without_an_item_keep_their_numbers() {
    run("pairs --rows --no-header", r#"["cat", null, "", "cot"]"#)
        .prints("1|4|1")
        .says(0, &["2 records with an empty"]);
    run("pairs --as int --rows --no-header", "[18446744073709551615, null, \"-2\"]")
        .prints("1|3|1");
    run("pairs --as int --rows --no-header --skip-invalid", "1\nx\n3")
        .prints("1|3|1")
        .says(0, &["1 record as malformed"]);
    run("clusters --column a --counts n --skip-invalid --no-header", "a,n\nx,1,2\ny,many\nz,2.0")
        .prints("x|1,2||| / y|many||| / z|2.0|1|z|1");
}

#[test]
fn output_reads_back_unchanged() {
    let items = ["a\tb", "\"ab", "a\"b", "a\nb", "a\\b", "a\u{1b}b"];
    let input = serde_json::to_string(&items).unwrap();
    let table = run("clusters -k 0", &input).out;
    let rows =
        csv::ReaderBuilder::new().delimiter(b'\t').from_reader(table.as_bytes()).into_records();
    assert_eq!(rows.map(|row| row.unwrap()[0].to_owned()).collect::<Vec<_>>(), items);
    let lines = run("clusters -k 0 --format json", &input).out;
    let objects = lines
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["item"].clone());
    assert_eq!(objects.collect::<Vec<_>>(), items);
}
