//! FASTA and FASTQ.

use anyhow::{Result, anyhow};
use needletail::FastxReader;
use needletail::errors::{ParseError, ParseErrorKind};
use needletail::parser::{FastaReader, FastqReader};

use super::batch::{Batch, Columns};
use super::blocks::{Blocks, Progress};
use super::format::Format;

/// The columns of a record. Its name is its header line up to the first space.
pub(super) const NAMES: [&str; 2] = ["name", "item"];

pub(super) struct Sequences {
    records: Box<dyn FastxReader>,
    progress: Progress,
    file: String,
}

impl Sequences {
    pub fn open(blocks: Blocks, format: Format) -> Self {
        let file = blocks.name().to_owned();
        let (stream, progress) = blocks.into_stream("");
        let records: Box<dyn FastxReader> = if format == Format::Fasta {
            Box::new(FastaReader::new(stream))
        } else {
            Box::new(FastqReader::new(stream))
        };
        Sequences { records, progress, file }
    }

    /// The next records, or `None` at the end.
    pub fn next_batch(&mut self, columns: &Columns) -> Result<Option<Batch>> {
        let mut batch = Batch::new(columns);
        let mut joined = Vec::new();
        while !batch.is_full() {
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
            batch.push(columns, self.progress.record_at(record.start_line_number()), cell);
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
        anyhow!("{}:{}: {cause}", self.file, self.progress.record_at(error.position.line))
    }
}
