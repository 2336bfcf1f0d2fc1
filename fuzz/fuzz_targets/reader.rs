//! Any bytes, through the reader alone. The records must not depend on how the bytes arrive, and
//! writing them all back must give a file with the same records.

#![no_main]

use std::io::{self, Read};

use hamhop::{Items, Unit};
use hamhop_input::{Format, Reader, Request, Source};

/// Gives at most `size` bytes a read.
struct Scraps<'a> {
    bytes: &'a [u8],
    size: u64,
}

impl Read for Scraps<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.by_ref().take(self.size).read(buffer)
    }
}

fn request(choice: u8) -> Request {
    let mut request = Request::default();
    let columns = ["", "1", "a", "2..", "1,2", "item", "", ""][usize::from(choice % 8)];
    request.columns.extend((!columns.is_empty()).then(|| columns.into()));
    request.two_items = choice % 8 == 6;
    request.format =
        [Format::Table, Format::Json, Format::Fasta].get(usize::from(choice >> 5)).copied();
    request.skip_invalid = choice & 8 != 0;
    if choice & 16 != 0 {
        request.options.spelling.unit = Unit::Token;
    }
    (request.all_cells, request.verbatim) = (true, true);
    request
}

/// The items, and the file that holds them again.
fn read(bytes: &[u8], size: u64, choice: u8) -> Option<(Items, Vec<u8>)> {
    let source = Source::new("fuzz", Scraps { bytes, size });
    let mut reader = Reader::open(source, request(choice)).ok()?;
    let mut records = reader.read_all().ok()?;
    let text: String = reader.frame().around(records.verbatim.iter()).collect();
    Some((records.items.remove(0).items, reader.frame().encode(&text).into_owned()))
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else { return };
    hamhop::work::with_threads(1, || {
        let whole = read(bytes, u64::MAX, choice);
        let in_scraps = read(bytes, 1 + bytes.len() as u64 % 7, choice);
        assert_eq!(
            whole.as_ref().map(|(items, _)| items),
            in_scraps.as_ref().map(|(items, _)| items)
        );
        if let Some((items, copy)) = whole.filter(|(items, _)| !items.is_empty())
            && let Some((again, _)) = read(&copy, u64::MAX, choice)
            && copy.len() >= bytes.len()
        {
            assert_eq!(items, again);
        }
    });
});
