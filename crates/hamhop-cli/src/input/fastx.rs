//! FASTA and FASTQ.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::{Arc, Mutex};

use anyhow::{Result, anyhow};
use needletail::FastxReader;
use needletail::errors::{ParseError, ParseErrorKind};
use needletail::parser::{FastaReader, FastqReader};

use super::batch::{Batch, Columns};
use super::blocks::{Blocks, RECORD_BYTES};
use super::format::Format;
use super::trim;

/// The columns of a record. Its name is its header line up to the first space.
pub(super) const NAMES: [&str; 2] = ["name", "item"];

/// A batch ends after about this many letters.
const BATCH_BYTES: usize = 1 << 16;

pub(super) struct Sequences {
    records: Box<dyn FastxReader>,
    shared: Arc<Mutex<Shared>>,
    file: String,
}

impl Sequences {
    pub fn open(blocks: Blocks, format: Format) -> Self {
        let file = blocks.name().to_owned();
        let shared =
            Arc::new(Mutex::new(Shared { dropped: blocks.line() - 1, ..Shared::default() }));
        let lines_each = if format == Format::Fasta { usize::MAX } else { 4 };
        let stream = Stream {
            blocks,
            text: io::Cursor::default(),
            lines: 0,
            lines_each,
            shared: Arc::clone(&shared),
        };
        let records: Box<dyn FastxReader> = if format == Format::Fasta {
            Box::new(FastaReader::new(stream))
        } else {
            Box::new(FastqReader::new(stream))
        };
        Sequences { records, shared, file }
    }

    /// The next records, or `None` at the end.
    pub fn next_batch(&mut self, columns: &Columns) -> Result<Option<Batch>> {
        let mut batch = Batch::new(columns);
        let mut joined = Vec::new();
        while batch.columns[0].joined(0..batch.lines.len()).len() + batch.lines.len() < BATCH_BYTES
        {
            let record = match self.records.next() {
                Some(Ok(record)) => record,
                Some(Err(error)) => return Err(self.explain(error)),
                None => break,
            };
            let mut letters = record.raw_seq();
            if letters.iter().fold(false, |any, &byte| any | (byte <= b' ')) {
                joined.clear();
                joined.extend(letters.iter().filter(|byte| !byte.is_ascii_whitespace()));
                letters = &joined;
            }
            let name = || {
                record.id().trim_ascii().split(u8::is_ascii_whitespace).next().unwrap_or_default()
            };
            let cell = |at| {
                str::from_utf8(if at == 0 { name() } else { letters })
                    .expect("checked text, cut at ASCII")
            };
            batch.push(columns, record_at(&self.shared, record.start_line_number()), cell);
        }
        Ok(Some(batch).filter(|batch| !batch.lines.is_empty()))
    }

    fn explain(&self, error: ParseError) -> anyhow::Error {
        let cause = match error.kind {
            ParseErrorKind::Io => return anyhow!(error.msg),
            ParseErrorKind::UnexpectedEnd => "the file is cut off inside a record",
            ParseErrorKind::UnequalLengths => {
                "the sequence and its qualities differ in length; the file may be cut off"
            }
            _ => "a FASTQ record must be four lines: @name, sequence, + and qualities",
        };
        anyhow!("{}:{}: {cause}", self.file, record_at(&self.shared, error.position.line))
    }
}

/// What the parser's two sides tell each other.
#[derive(Default)]
struct Shared {
    /// The bytes given to the parser since its last record.
    since_record: usize,
    /// The lines dropped before that record.
    dropped: usize,
    /// For each line dropped after it, the lines that the parser had been given by then.
    ahead: VecDeque<usize>,
}

/// Notes a record at what the parser calls `line`, and returns that line's number in the file.
fn record_at(shared: &Mutex<Shared>, line: u64) -> usize {
    let mut shared = shared.lock().expect("no reader panics");
    shared.since_record = 0;
    while shared.ahead.pop_front_if(|given| *given < line as usize).is_some() {
        shared.dropped += 1;
    }
    shared.dropped + line as usize
}

/// Text for the parser, without the spaces around lines and the blank lines between records that it
/// would refuse. It stops a whole genome from being read as one item. Its errors are whole
/// messages.
struct Stream {
    blocks: Blocks,
    text: io::Cursor<String>,
    /// The lines given so far.
    lines: usize,
    /// A blank line inside a record of this many is an empty sequence.
    lines_each: usize,
    shared: Arc<Mutex<Shared>>,
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.text.position() as usize == self.text.get_ref().len() {
            let Some(block) = self.blocks.next().transpose().map_err(io::Error::other)? else {
                break;
            };
            let mut shared = self.shared.lock().expect("no reader panics");
            if shared.since_record > RECORD_BYTES {
                return Err(io::Error::other(self.blocks.too_long(block.line)));
            }
            shared.since_record += block.text.len();
            let mut text = String::with_capacity(block.text.len() + 1);
            for line in block.text.lines().map(trim) {
                if line.is_empty() && self.lines.is_multiple_of(self.lines_each) {
                    shared.ahead.push_back(self.lines);
                } else {
                    text.extend([line, "\n"]);
                    self.lines += 1;
                }
            }
            self.text = io::Cursor::new(text);
        }
        self.text.read(buffer)
    }
}
