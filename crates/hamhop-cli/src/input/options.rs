//! What the user says about the input, and what a command wants from it.

use encoding_rs::Encoding;
use hamhop::{Notation, Spelling, Unit};

/// The option of every command that reads text.
#[derive(clap::Args, Clone, Copy)]
pub struct Decoding {
    /// The encoding of the input, if it is not UTF-8 and has no byte-order mark, such as cp949
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
}

pub fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    // The web's list of names lacks the ones that Windows and Python users know best.
    let name = match name.to_ascii_lowercase().as_str() {
        "cp949" | "ms949" | "uhc" => "windows-949",
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "latin-1" => "latin1",
        _ => name,
    };
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("try cp949, euc-kr, windows-1252, shift_jis or utf-16le")
}

/// The options of every command that reads items.
#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct Reading {
    /// The column of a table that holds the items: a name, or a number from 1 if there is no header
    #[arg(long, value_name = "COLUMN")]
    pub column: Option<String>,
    /// What the items are [default: text, unless they look like hashes]
    #[arg(long = "as", value_name = "KIND")]
    pub kind: Option<Kind>,
    /// The bits in a code; shorter ones are padded with zeros
    #[arg(long, value_name = "BITS", requires = "kind")]
    pub width: Option<usize>,
    /// Tell capitals from small letters
    #[arg(long)]
    case_sensitive: bool,
    /// What fills one position of a text
    #[arg(long, value_enum, default_value_t)]
    unit: Position,
    #[command(flatten)]
    pub decoding: Decoding,
    /// Leave out malformed records and count them, instead of stopping
    #[arg(long)]
    pub skip_invalid: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Kind {
    /// Letters
    Text,
    /// Bits, written as hex digits
    Hex,
    /// Bits, written as a decimal integer; negative ones are two's complement
    Int,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Position {
    /// A letter as a reader sees it
    #[default]
    Letter,
    /// The initial, the vowel or the final of a Hangul syllable
    Jamo,
}

impl Reading {
    pub fn spelling(&self) -> Spelling {
        let unit = match self.unit {
            Position::Letter => Unit::Letter,
            Position::Jamo => Unit::Jamo,
        };
        Spelling { case_sensitive: self.case_sensitive, unit, ..Spelling::default() }
    }

    /// The spelling to mark changes by. The digits of an integer say nothing about its bits.
    pub fn marks(&self) -> Option<Spelling> {
        (self.kind != Some(Kind::Int)).then(|| self.spelling())
    }

    /// How codes are written, if the items are codes.
    pub fn notation(&self) -> Option<Notation> {
        match self.kind? {
            Kind::Text => None,
            Kind::Hex => Some(Notation::Hex),
            Kind::Int => Some(Notation::Int),
        }
    }
}

/// What a command wants from a file. Columns are as the user named them.
#[derive(Clone, Default)]
pub struct Request<'a> {
    /// If the file holds queries: the columns named for them, which may be none.
    pub queries: Option<&'a [String]>,
    /// Whether each record holds two items, rather than one.
    pub two_items: bool,
    /// The file's own encoding, if it differs from that of the others.
    pub encoding: Option<&'static Encoding>,
    pub id: &'a [String],
    pub counts: Option<&'a str>,
    pub scores: Option<&'a str>,
    pub groups: &'a [String],
    /// Whether every cell of every record is wanted.
    pub whole: bool,
    /// Whether the text of codes can be dropped, because it is never printed.
    pub unprinted: bool,
    /// Whether streamed records must know their numbers.
    pub numbered: bool,
    /// The only length of text that matters, if there is just one. Others may be passed over.
    pub length: Option<usize>,
}

impl Request<'_> {
    /// The items in each record.
    pub(super) fn items(&self) -> usize {
        1 + usize::from(self.two_items)
    }

    /// The columns besides the items, in the order that a batch has them.
    pub(super) fn extras(&self) -> impl Iterator<Item = &str> {
        let (id, groups) =
            (self.id.iter().map(String::as_str), self.groups.iter().map(String::as_str));
        self.counts.into_iter().chain(self.scores).chain(id).chain(groups)
    }

    /// The option that names the items' column, as a user would type it.
    pub(super) fn column_option(&self) -> &'static str {
        match (self.queries, self.two_items) {
            (None, _) => "--column NAME",
            (Some(_), false) => "--query-column NAME",
            (Some(_), true) => "--query-column FROM,TO",
        }
    }
}
