//! A source cut into blocks of valid text that threads can take on their own.

use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Result, anyhow};
use hamhop::MAX_LETTERS;
use memchr::{memchr, memchr_iter, memrchr};

use super::Decoding;
use super::numbers::MAX_DIGITS;
use super::source::Source;

const BLOCK_BYTES: usize = 64 << 10;
/// No record is read further than this. It is room for the longest item, in any script.
pub(super) const RECORD_BYTES: usize = 16 << 20;
/// The most line ends and bytes in the head, which shows the format and holds any header.
const HEAD_LINES: usize = 100;
const HEAD_BYTES: usize = 1 << 20;

/// Where a block may end.
#[derive(Clone, Copy)]
pub enum Cut {
    Lines,
    Spaces,
    Commas,
}

pub struct Block {
    pub text: String,
    /// The number of its first line, from 1.
    pub line: usize,
    /// Whether it ends the source. There is always such a block, though it may be empty.
    pub last: bool,
}

pub struct Blocks {
    source: Source,
    pub cut: Cut,
    /// Read, and not yet in a block.
    pending: Vec<u8>,
    line: usize,
    ended: bool,
    done: bool,
}

impl Blocks {
    pub fn open(path: &Path, decoding: Decoding) -> Result<Self> {
        let source = Source::open(path, decoding)?;
        Ok(Blocks {
            source,
            cut: Cut::Lines,
            pending: Vec::new(),
            line: 1,
            ended: false,
            done: false,
        })
    }

    /// What messages call the source.
    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// The number of the next line.
    pub(super) fn line(&self) -> usize {
        self.line
    }

    /// Skips the blank lines at the start, and returns the first byte that is not a space.
    pub fn first_byte(&mut self) -> Result<Option<u8>> {
        loop {
            let blank = self.pending.len() - self.pending.trim_ascii_start().len();
            let first = self.pending.get(blank).copied();
            let lines = memrchr(b'\n', &self.pending[..blank]).map_or(0, |end| end + 1);
            self.line += memchr_iter(b'\n', &self.pending[..lines]).count();
            self.pending.drain(..lines);
            if first.is_some() || !self.read()? {
                return Ok(first);
            }
        }
    }

    /// The first lines, which stay unread. They are the same however a pipe delivers them.
    pub(super) fn head(&mut self) -> Result<String> {
        self.first_byte()?;
        let lines = if self.source.typed { 0 } else { HEAD_LINES };
        let end = |bytes: &[u8]| {
            let end = memchr::memchr2_iter(b'\n', b'\r', bytes).nth(lines);
            end.filter(|&end| end < HEAD_BYTES)
                .or((bytes.len() >= HEAD_BYTES).then_some(HEAD_BYTES))
        };
        while end(&self.pending).is_none() && self.read()? {}
        let head = &self.pending[..end(&self.pending).unwrap_or(self.pending.len())];
        // The head may stop inside a character, which is no fault.
        let whole = str::from_utf8(head)
            .err()
            .filter(|error| error.error_len().is_none())
            .map_or(head.len(), |error| error.valid_up_to());
        self.checked(with_line_feeds(head[..whole].to_vec()))
    }

    /// Reads past `start`, which is the start of the head.
    pub(super) fn pass(&mut self, start: &str) {
        self.pending.drain(..start.len());
        self.line += start.matches('\n').count();
    }

    /// All the text that is left, and the number of its first line.
    pub fn read_all(mut self) -> Result<(String, usize)> {
        self.cut = Cut::Commas;
        let line = self.line;
        Ok((self.map(|block| Ok(block?.text)).collect::<Result<_>>()?, line))
    }

    /// Reads more, and returns whether there was any.
    fn read(&mut self) -> Result<bool> {
        let before = self.pending.len();
        if before > RECORD_BYTES {
            return Err(self.too_long(self.line));
        }
        self.pending.resize(before + BLOCK_BYTES, 0);
        let read = loop {
            match if self.ended {
                Ok(0)
            } else {
                self.source.bytes.read(&mut self.pending[before..])
            } {
                Ok(read) => break read,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    return Err(anyhow!(
                        "{}:{}: the file is cut off or damaged: {error}",
                        self.name(),
                        self.line
                    ));
                }
            }
        };
        self.pending.truncate(before + read);
        self.ended = read == 0;
        Ok(!self.ended)
    }

    fn next_block(&mut self) -> Result<Block> {
        let mut searched = 0;
        let end = loop {
            let fresh = &self.pending[searched..];
            let cut = match self.cut {
                Cut::Lines => memrchr(b'\n', fresh)
                    .or_else(|| memrchr(b'\r', &fresh[..fresh.len().saturating_sub(1)])),
                Cut::Spaces => memrchr(b'\n', fresh)
                    .or_else(|| fresh.iter().rposition(u8::is_ascii_whitespace)),
                Cut::Commas => memrchr(b',', fresh),
            };
            if let Some(cut) = cut {
                break searched + cut + 1;
            }
            searched = self.pending.len();
            if !self.read()? {
                break searched;
            }
        };
        let mut rest = Vec::with_capacity(self.pending.len() - end + BLOCK_BYTES);
        rest.extend_from_slice(&self.pending[end..]);
        let mut bytes = std::mem::replace(&mut self.pending, rest);
        bytes.truncate(end);

        let block = Block {
            text: self.checked(with_line_feeds(bytes))?,
            line: self.line,
            last: self.ended && self.pending.is_empty(),
        };
        self.line += memchr_iter(b'\n', block.text.as_bytes()).count();
        Ok(block)
    }

    /// `bytes`, which start at the current line, as text.
    fn checked(&self, bytes: Vec<u8>) -> Result<String> {
        let fault = |before: &[u8], cause| {
            anyhow!("{}:{}: {cause}", self.name(), self.line + memchr_iter(b'\n', before).count())
        };
        if let Some(at) = memchr(0, &bytes) {
            return Err(fault(
                &bytes[..at],
                "this is a binary file; if it is UTF-16 text, give --encoding utf-16le or utf-16be",
            ));
        }
        if let Some(at) = self
            .source
            .transcoded
            .then(|| memchr::memmem::find(&bytes, "\u{fffd}".as_bytes()))
            .flatten()
        {
            return Err(fault(&bytes[..at], "these bytes cannot be decoded; check --encoding"));
        }
        String::from_utf8(bytes).map_err(|error| {
            let before = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            fault(
                before,
                "this is not UTF-8 text; name its encoding, as in --encoding cp949 or \
                 --encoding windows-1252",
            )
        })
    }

    pub(super) fn too_long(&self, line: usize) -> anyhow::Error {
        anyhow!(
            "{}:{line}: a record runs on past {} MB; the limits are {MAX_LETTERS} letters an item \
             and {MAX_DIGITS} digits a number",
            self.name(),
            RECORD_BYTES >> 20
        )
    }
}

/// `bytes` with LF in place of CR, if they end their lines with CR alone.
fn with_line_feeds(mut bytes: Vec<u8>) -> Vec<u8> {
    if memchr(b'\n', &bytes).is_none() && memchr(b'\r', &bytes).is_some() {
        bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    bytes
}

impl Iterator for Blocks {
    type Item = Result<Block>;

    fn next(&mut self) -> Option<Result<Block>> {
        (!self.done).then(|| {
            let block = self.next_block();
            self.done = block.as_ref().map_or(true, |block| block.last);
            block
        })
    }
}
