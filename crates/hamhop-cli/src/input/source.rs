//! A file or standard input as UTF-8 bytes, whatever its compression and encoding.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Decoding;
use crate::output;

pub(super) struct Source {
    /// What messages call it.
    pub name: String,
    pub bytes: Box<dyn Read + Send>,
    /// Whether the bytes come from another encoding, whose faults have become U+FFFD.
    pub transcoded: bool,
    /// Whether a person is typing them.
    pub typed: bool,
}

/// Whether `path` is `-`, which means standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

impl Source {
    pub fn open(path: &Path, decoding: Decoding) -> Result<Self> {
        let name = if is_dash(path) { "standard input".into() } else { path.display().to_string() };
        if is_dash(path) && io::stdin().is_terminal() {
            output::note("reading standard input; Ctrl-D ends it");
            output::hide_progress();
            return Ok(Source {
                name,
                bytes: Box::new(io::stdin()),
                transcoded: false,
                typed: true,
            });
        }
        let open = || -> Result<_> {
            let bytes: Box<dyn Read + Send> =
                if is_dash(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
            let (start, bytes) = peek(bytes)?;
            let bytes: Box<dyn Read + Send> = match start[..] {
                [0x1f, 0x8b, ..] => Box::new(flate2::read::MultiGzDecoder::new(bytes)),
                [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
                    Box::new(zstd::Decoder::new(bytes)?)
                }
                [b'P', b'K', 3, 4] => {
                    bail!("it is a zip archive or an Excel workbook; unpack it, or save it as CSV")
                }
                [0xfd, b'7', b'z', b'X'] | [b'B', b'Z', b'h', b'1'..=b'9'] => {
                    bail!("it is packed with xz or bzip2; pipe it through xzcat or bzcat")
                }
                _ => Box::new(bytes),
            };
            peek(bytes).context("the file is cut off or damaged")
        };
        let (start, bytes) = open().with_context(|| format!("cannot read {name}"))?;
        let encoding =
            encoding_rs::Encoding::for_bom(&start).map(|(marked, _)| marked).or(decoding.encoding);
        if encoding.is_none() {
            return Ok(Source { name, bytes: Box::new(bytes), transcoded: false, typed: false });
        }
        let encoding = encoding.filter(|&encoding| encoding != encoding_rs::UTF_8);
        let bytes = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(bytes);
        Ok(Source { name, bytes: Box::new(bytes), transcoded: encoding.is_some(), typed: false })
    }
}

/// The first four bytes, and the whole stream again. A shorter first line is not kept waiting.
fn peek(mut bytes: impl Read + Send) -> io::Result<(Vec<u8>, impl Read + Send)> {
    let mut start = Vec::new();
    while start.len() < 4
        && !start.ends_with(b"\n")
        && bytes.by_ref().take(1).read_to_end(&mut start)? > 0
    {}
    Ok((start.clone(), Cursor::new(start).chain(bytes)))
}
