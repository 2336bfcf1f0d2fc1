//! Codes written as text: hex digits or decimal integers.

use num_bigint::{BigInt, Sign};

use super::Codes;
use crate::MAX_LETTERS;

/// How a code is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Hex digits in either case, with or without `0x`.
    Hex,
    /// A decimal integer. A negative one is read as two's complement.
    Int,
}

/// Why a code was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    /// The text is not hex digits.
    #[error("is not a hex number")]
    NotHex,
    /// The text is not a decimal integer.
    #[error("is not a decimal integer")]
    NotInt,
    /// The text is a number such as `1.23457E+18`.
    #[error("was rounded, probably by a spreadsheet, and its last digits are lost")]
    Rounded,
    /// The hex digits are not as many as in the first code. Leading zeros may have been dropped.
    #[error("has {found} hex digits where the first code has {expected}")]
    Uneven {
        /// The digits in this code.
        found: usize,
        /// The digits in the first.
        expected: usize,
    },
    /// The value needs more than this many bits.
    #[error("does not fit in {0} bits")]
    TooWide(usize),
    /// No code can have this many bits.
    #[error("a code has 1 to {MAX_LETTERS} bits, not {0}")]
    Width(usize),
}

impl Notation {
    /// Whether `texts` look like hashes, which would give plausible wrong answers if they were
    /// compared as letters. They do if most of the first forty are 16 or more hex digits, and
    /// those are neither just 0 and 1 nor just letters.
    pub fn suits<'a>(texts: impl IntoIterator<Item = &'a str>) -> bool {
        let (mut lead, mut digit, mut not_binary) = (0, false, false);
        for text in texts.into_iter().filter(|text| !text.is_empty()).take(40) {
            // Tools such as md5sum put a name after the hash.
            let text = text.split_whitespace().next().unwrap_or(text);
            let digits = hex_digits(text.strip_prefix('-').unwrap_or(text));
            if digits.len() >= 16 && digits.iter().all(u8::is_ascii_hexdigit) {
                lead += 1;
                digit = digit || digits.iter().any(u8::is_ascii_digit);
                not_binary = not_binary || digits.iter().any(|&digit| digit > b'1');
            } else {
                lead -= 1;
            }
        }
        lead >= 0 && digit && not_binary
    }
}

/// How to read a list of written codes.
///
/// ```
/// use hamhop::{CodeFormat, Notation};
///
/// let format = CodeFormat::new(Notation::Int, Some(12), [])?;
/// let mut codes = format.codes();
/// format.push("-1", &mut codes)?;
/// assert_eq!(codes.get(0), Some(&[0xfff][..]));
/// # Ok::<(), hamhop::CodeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodeFormat {
    notation: Notation,
    empty: Codes,
    /// Whether hex digits may be fewer or more than the width needs.
    padded: bool,
}

impl CodeFormat {
    /// The format for codes of `width` bits. Without a width, integers have 64 bits, and hex codes
    /// must all have as many digits as the first one in `texts`.
    pub fn new<'a>(
        notation: Notation,
        width: Option<usize>,
        texts: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, CodeError> {
        let shown = || {
            let mut all = texts.into_iter().map(hex_digits);
            let first =
                all.find(|digits| !digits.is_empty() && digits.iter().all(u8::is_ascii_hexdigit));
            first.map(|digits| 4 * digits.len())
        };
        let bits = width.or_else(|| (notation == Notation::Hex).then(shown)?).unwrap_or(64);
        Ok(CodeFormat { notation, empty: Codes::new(bits)?, padded: width.is_some() })
    }

    /// An empty list to read into.
    pub fn codes(&self) -> Codes {
        self.empty.clone()
    }

    /// Adds the code that `text` spells to `codes`, or a missing one if it is empty. An error adds
    /// nothing.
    #[inline]
    pub fn push(&self, text: &str, codes: &mut Codes) -> Result<(), CodeError> {
        let pushed = match self.notation {
            _ if text.is_empty() => {
                codes.push_missing();
                Ok(())
            }
            Notation::Hex => codes.push_hex(hex_digits(text), self.padded),
            Notation::Int => codes.push_int(text),
        };
        pushed.map_err(|error| if is_rounded(text) { CodeError::Rounded } else { error })
    }
}

impl Codes {
    #[inline]
    fn push_hex(&mut self, digits: &[u8], padded: bool) -> Result<(), CodeError> {
        let (head, whole) = digits.as_rchunks::<16>();
        let start = self.words.len();
        let mut valid = !digits.is_empty();
        if !head.is_empty() {
            let mut word = [b'0'; 16];
            word[16 - head.len()..].copy_from_slice(head);
            self.words.push(hex_word(&word, &mut valid));
        }
        self.words.extend(whole.iter().map(|digits| hex_word(digits, &mut valid)));
        if valid && 4 * digits.len() == self.width() {
            return Ok(());
        }
        let code = self.words.split_off(start);
        match (valid, padded) {
            (false, _) => Err(CodeError::NotHex),
            (true, false) => {
                Err(CodeError::Uneven { found: digits.len(), expected: self.width() / 4 })
            }
            (true, true) => self.push(&code),
        }
    }

    #[inline]
    fn push_int(&mut self, text: &str) -> Result<(), CodeError> {
        let width = self.width();
        let negative = text.starts_with('-');
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text).as_bytes();
        if width <= 64
            && let Ok(size) = atoi_simd::parse_pos::<u64, false>(digits)
        {
            let all = u64::MAX >> (64 - width);
            if size > if negative { all / 2 + 1 } else { all } {
                return Err(CodeError::TooWide(width));
            }
            self.words.push(if negative { size.wrapping_neg() & all } else { size });
            return Ok(());
        }
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Err(CodeError::NotInt);
        }
        // Long numbers are slow to parse, so refuse by length first: a digit is over three bits.
        if digits.iter().skip_while(|&&digit| digit == b'0').count() > width / 3 + 1 {
            return Err(CodeError::TooWide(width));
        }
        let mut value: BigInt = text.parse().map_err(|_| CodeError::NotInt)?;
        if value.sign() == Sign::Minus {
            value += BigInt::from(1) << width;
            if value.sign() == Sign::Minus || value.bits() != width as u64 {
                return Err(CodeError::TooWide(width));
            }
        }
        self.push(&value.iter_u64_digits().rev().collect::<Vec<_>>())
    }
}

#[inline]
fn hex_digits(text: &str) -> &[u8] {
    match text.as_bytes() {
        [b'0', b'x' | b'X', digits @ ..] | digits => digits,
    }
}

/// The value of sixteen hex digits. It has no branch, so that it compiles to vector instructions.
#[inline]
fn hex_word(digits: &[u8; 16], valid: &mut bool) -> u64 {
    *valid &= digits.iter().fold(true, |all, digit| all & digit.is_ascii_hexdigit());
    let half = |digits: [u8; 8]| {
        const ONES: u64 = u64::MAX / 255;
        let text = u64::from_be_bytes(digits);
        // A letter has bit 6 set, and its low four bits are nine short of its value.
        let nibbles = (text & (ONES * 15)) + (text >> 6 & ONES) * 9;
        let bytes = (nibbles | nibbles >> 4) & 0x00ff_00ff_00ff_00ff;
        let pairs = (bytes | bytes >> 8) & 0x0000_ffff_0000_ffff;
        (pairs | pairs >> 16) & 0xffff_ffff
    };
    digits.as_chunks().0.iter().fold(0, |word, &digits| word << 32 | half(digits))
}

/// Whether `text` is in the exponent form that spreadsheets give to long numbers.
#[cold]
fn is_rounded(text: &str) -> bool {
    text.contains(['e', 'E'])
        && text.contains(['.', ',', '+'])
        && text.replace(',', ".").parse::<f64>().is_ok()
}
