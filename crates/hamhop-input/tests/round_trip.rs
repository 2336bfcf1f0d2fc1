//! Records are written in each format and read back, from a source that delivers them in scraps.

use std::io::{self, Read};

use hamhop_input::{ErrorKind, Reader, Request, Source};
use proptest::prelude::*;
use serde_json::json;

type Rows = Vec<(String, String)>;

/// Gives at most `size` bytes a read.
struct Scraps<'a> {
    bytes: &'a [u8],
    size: usize,
}

impl Read for Scraps<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.by_ref().take(self.size as u64).read(buffer)
    }
}

fn request(column: &str, id: &str) -> Request {
    let mut request = Request::default();
    (request.columns, request.id) = (vec![column.into()], vec![id.into()]);
    request.options.missing = Some(Vec::new());
    request
}

/// The ids and items of `text`, read as a stream that is idle after every `size` bytes.
fn streamed(text: &str, size: usize, mut request: Request) -> Result<Rows, hamhop_input::Error> {
    request.streamed = true;
    request.reading = hamhop::column::Reading::learn([], &request.options).ok();
    let source = Source::new("test", Scraps { bytes: text.as_bytes(), size });
    let (mut reader, mut rows) =
        (Reader::open(source.with_readiness(|_| false), request)?, Vec::new());
    let mut read = 0;
    while let Some(records) = reader.next_batch()? {
        assert_eq!(records.first, read);
        read += records.len();
        let items = records.items[0].texts().unwrap().iter();
        rows.extend(records.ids.iter().zip(items).map(|(id, item)| (id.into(), item.into())));
    }
    Ok(rows)
}

fn whole(text: &str, request: Request) -> Rows {
    let mut reader = Reader::open(Source::new("test", text.as_bytes()), request).unwrap();
    let records = reader.read_all().unwrap();
    let items = records.items[0].texts().unwrap().iter();
    records.ids.iter().zip(items).map(|(id, item)| (id.into(), item.into())).collect()
}

fn table(rows: &Rows, delimiter: u8, end: csv::Terminator) -> String {
    let mut table =
        csv::WriterBuilder::new().delimiter(delimiter).terminator(end).from_writer(Vec::new());
    table.write_record(["name", "item"]).unwrap();
    rows.iter().for_each(|(id, item)| table.write_record([id, item]).unwrap());
    String::from_utf8(table.into_inner().unwrap()).unwrap()
}

/// The same rows as tables and as JSON.
fn with_any_cells(rows: &Rows) -> Vec<String> {
    let objects: Vec<_> = rows.iter().map(|(id, item)| json!({"name": id, "item": item})).collect();
    vec![
        table(rows, b',', csv::Terminator::CRLF),
        table(rows, b';', csv::Terminator::Any(b'\r')),
        table(rows, b'\t', csv::Terminator::Any(b'\n')),
        serde_json::to_string(&objects).unwrap(),
        serde_json::to_string_pretty(&objects).unwrap(),
        objects.iter().map(|object| format!("{object}\n")).collect(),
    ]
}

/// The same rows as FASTA, FASTQ and columns between spaces.
fn with_plain_cells(rows: &Rows) -> Vec<String> {
    let each = |record: &dyn Fn(&str, &str) -> String| -> String {
        rows.iter().map(|(id, item)| record(id, item)).collect()
    };
    let wrapped = |text: &str| format!("{}\n{}", &text[..text.len() / 2], &text[text.len() / 2..]);
    let qualities = |item: &str| item.replace('A', "@").replace('C', "+");
    vec![
        each(&|id, item| format!(">{id} a > b\r\n{}\r\n", wrapped(item))),
        each(&|id, item| format!("@{id}\n{item}\n+\n{}\n", qualities(item))),
        each(&|id, item| {
            format!("@{id}\n{}\n+{id}\n{}\n", wrapped(item), wrapped(&qualities(item)))
        }),
        "name item\n".to_owned() + &each(&|id, item| format!("  {id}   {item}\n")),
    ]
}

fn rows(id: &'static str, item: &'static str) -> impl Strategy<Value = Rows> {
    prop::collection::vec((id, item), 1..30)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_cells_come_back(rows in rows("[a\",]([a\",;\n\r ]{0,4}b)?", "[x가\"][x가,;|\\\\\\]}\"]{0,4}"), size in 1..40usize) {
        for text in with_any_cells(&rows) {
            prop_assert_eq!(&whole(&text, request("item", "name")), &rows, "{:?}", text);
            prop_assert_eq!(&streamed(&text, size, request("item", "name")).unwrap(), &rows, "{:?}", text);
        }
    }

    #[test]
    fn sequences_come_back(rows in rows("r[0-9]{1,3}", "[ACGT]{1,12}"), size in 1..40usize) {
        for text in with_plain_cells(&rows) {
            prop_assert_eq!(&whole(&text, request("item", "name")), &rows, "{:?}", text);
            prop_assert_eq!(&streamed(&text, size, request("item", "name")).unwrap(), &rows, "{:?}", text);
        }
    }
}

#[test]
fn records_cross_the_ends_of_blocks() {
    let row = |n: usize| (format!("r{n}"), "ACGT".repeat(if n == 9 { 40_000 } else { 1 + n % 7 }));
    let rows: Rows = (0..20_000).map(row).collect();
    for text in [with_any_cells(&rows), with_plain_cells(&rows)].concat() {
        assert!(whole(&text, request("item", "name")) == rows, "{}", &text[..50]);
    }
}

#[test]
fn a_stream_that_turns_out_to_be_a_table_is_refused_however_it_comes() {
    for size in [1, 6, 1000] {
        let error = streamed("Title\numi,n\nAC,1\nAG,2\n", size, Request::default()).unwrap_err();
        assert!(matches!(*error.kind, ErrorKind::NeedsColumn { .. }), "{error}");
    }
}

#[test]
fn an_error_has_its_line_and_record() {
    let text = "name,item\r\n".to_owned() + &"a,b\r\n\r\n".repeat(50_000) + "a,b,c";
    let error = Reader::open(Source::new("test", text.as_bytes()), request("item", "name"))
        .unwrap()
        .read_all()
        .unwrap_err();
    assert_eq!((error.line, error.record), (Some(100_002), Some(50_001)));
}
