//! Bytes from anywhere, unpacked. Binary files are refused here, by name.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::time::Duration;

use file_format::{FileFormat, Kind};
use flate2::bufread::GzDecoder;

use crate::{Encoding, ErrorKind, Foreign};

pub(crate) type Bytes<'a> = Box<dyn Read + Send + 'a>;
pub(crate) type IsReady<'a> = Box<dyn Fn(Duration) -> bool + Send + 'a>;

/// The bytes of a file, which may be gzip or zstd.
pub struct Source<'a> {
    pub(crate) name: String,
    pub(crate) bytes: Bytes<'a>,
    pub(crate) encoding: Encoding,
    pub(crate) is_ready: IsReady<'a>,
}

impl<'a> Source<'a> {
    /// A source of UTF-8 that messages call `name`.
    pub fn new(name: impl Into<String>, bytes: impl Read + Send + 'a) -> Self {
        let (name, bytes) = (name.into(), Box::new(bytes));
        Source { name, bytes, encoding: Encoding::default(), is_ready: Box::new(|_| true) }
    }

    /// The same in another encoding. A byte-order mark overrides it.
    pub fn with_encoding(self, encoding: Encoding) -> Self {
        Source { encoding, ..self }
    }

    /// The same for a pipe or a terminal. `is_ready` waits for at most the given time, and says
    /// whether a read would now return at once.
    pub fn with_readiness(self, is_ready: impl Fn(Duration) -> bool + Send + 'a) -> Self {
        Source { is_ready: Box::new(is_ready), ..self }
    }
}

/// The text that `bytes` hold, not yet decoded, and the encoding that a byte-order mark gives it.
pub(crate) fn unpack(
    bytes: Bytes,
    encoding: Encoding,
) -> Result<(Bytes, Option<&'static encoding_rs::Encoding>), ErrorKind> {
    let (start, bytes) = peek(bytes).map_err(ErrorKind::Unreadable)?;
    let (start, bytes) = match start[..] {
        [0x1f, 0x8b, ..] => peek(Box::new(Gzip(Some(GzDecoder::new(BufReader::new(bytes)))))),
        #[cfg(feature = "zstd")]
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            zstd::Decoder::new(bytes).and_then(|mut decoder| {
                // As far back as `zstd --long` can refer.
                decoder.window_log_max(if usize::BITS < 64 { 30 } else { 31 })?;
                peek(Box::new(decoder))
            })
        }
        _ => Ok((start, bytes)),
    }
    .map_err(ErrorKind::Damaged)?;

    let marked = encoding_rs::Encoding::for_bom(&start).map(|(marked, _)| marked);
    match foreign(&start).filter(|_| marked.is_none() && encoding.named.is_ascii_compatible()) {
        Some(foreign) => Err(foreign.into()),
        None => Ok((bytes, marked)),
    }
}

/// The first bytes, and the whole stream again. A short first line is not kept waiting.
fn peek(mut bytes: Bytes) -> io::Result<(Vec<u8>, Bytes)> {
    let (mut start, mut buffer) = (Vec::new(), [0; 4096]);
    while start.len() < 4 && !start.ends_with(b"\n") {
        let read = read_some(&mut bytes, &mut buffer)?;
        if read == 0 {
            return Ok((start.clone(), Box::new(Cursor::new(start))));
        }
        start.extend_from_slice(&buffer[..read]);
    }
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}

/// One read, which a signal does not interrupt.
pub(crate) fn read_some(bytes: &mut Bytes, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match bytes.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// What a file that starts with `start` is, unless it may be text. Signatures as short as `BM` also
/// start word lists, so they count only in bytes that are no text.
fn foreign(start: &[u8]) -> Option<Foreign> {
    let has_zero = start.contains(&0);
    if !has_zero && str::from_utf8(start).is_ok() {
        return None;
    }
    let holds = |part: &str| memchr::memmem::find(start, part.as_bytes()).is_some();
    let format = FileFormat::from_bytes(start);
    let name = format.extension().to_owned();
    Some(match (format, format.kind()) {
        _ if start.starts_with(b"BAM\x01") || start.starts_with(b"CRAM") => Foreign::Alignments,
        (FileFormat::ApacheParquet, _) => Foreign::Parquet,
        (FileFormat::CompoundFileBinary, _) => Foreign::Workbook,
        (FileFormat::Zip, _) if holds("xl/") || holds(".xml") || holds("spreadsheet") => {
            Foreign::Workbook
        }
        (_, Kind::Compressed) => Foreign::Packed(name),
        (_, Kind::Document) => Foreign::Binary(Some(format.name().to_owned())),
        _ if !has_zero => return None,
        (_, Kind::Archive) => Foreign::Archive(name),
        (FileFormat::ArbitraryBinaryData, _) => Foreign::Binary(None),
        _ => Foreign::Binary(Some(format.name().to_owned())),
    })
}

/// One gzip member after another. Tapes and some servers pad them with zeros, which gzip allows and
/// the crate's own reader of several members does not.
struct Gzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let read = member.read(buffer)?;
            if read > 0 {
                return Ok(read);
            }
            while member.get_mut().fill_buf()?.first() == Some(&0) {
                member.get_mut().consume(1);
            }
            let has_more = !member.get_mut().fill_buf()?.is_empty();
            self.0 =
                self.0.take().filter(|_| has_more).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}
