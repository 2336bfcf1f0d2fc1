//! FASTA and FASTQ.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, anyhow};
use needletail::FastxReader;
use needletail::errors::{ParseError, ParseErrorKind};
use needletail::parser::{FastaReader, FastqReader};

use super::batch::{Batch, Columns};
use super::blocks::{Block, Blocks, RECORD_BYTES};
use super::format::Format;

/// The columns of a record. Its name is its header line up to the first space.
pub(super) const NAMES: [&str; 2] = ["name", "item"];

/// A batch ends after about this many letters.
const BATCH_BYTES: usize = 1 << 16;

pub(super) struct Sequences {
    records: Box<dyn FastxReader>,
    since_record: Arc<AtomicUsize>,
    /// The lines before the parser's first.
    skipped: usize,
    file: String,
}

impl Sequences {
    pub fn open(blocks: Blocks, format: Format) -> Self {
        let file = blocks.name().to_owned();
        let (skipped, since_record) = (blocks.line() - 1, Arc::default());
        let stream =
            Stream { blocks, text: io::Cursor::default(), since_record: Arc::clone(&since_record) };
        let records: Box<dyn FastxReader> = if format == Format::Fasta {
            Box::new(FastaReader::new(stream))
        } else {
            Box::new(FastqReader::new(stream))
        };
        Sequences { records, since_record, skipped, file }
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
            batch.push(columns, self.skipped + record.start_line_number() as usize, cell);
            self.since_record.store(0, Relaxed);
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
        anyhow!("{}:{}: {cause}", self.file, self.skipped + error.position.line as usize)
    }
}

/// Checked text for the parser, which would otherwise hold a whole genome before its length could
/// be refused. Its errors are complete messages.
struct Stream {
    blocks: Blocks,
    text: io::Cursor<String>,
    since_record: Arc<AtomicUsize>,
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.text.position() as usize == self.text.get_ref().len() {
            let Some(block) = self.blocks.next() else { break };
            let Block { text, line, .. } = block.map_err(io::Error::other)?;
            if self.since_record.fetch_add(text.len(), Relaxed) > RECORD_BYTES {
                return Err(io::Error::other(self.blocks.too_long(line)));
            }
            self.text = io::Cursor::new(text);
        }
        self.text.read(buffer)
    }
}
