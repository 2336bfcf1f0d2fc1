//! Answers most numbers by rewriting only their last digits, which saves converting the others.
//!
//! The plain form is `print(step(parse(text)))`, and debug builds check every answer against it.
//!
//! The answer is the number plus or minus a step that depends only on its trailing run of equal
//! bits. As 10^8 is a multiple of 2^8, the last eight digits hold the last eight bits. So when the
//! run is shorter than that and no carry leaves those digits, the others can simply be copied:
//! next(1200000007) is "12" and then next(7), which is 00000011.

use std::ops::Range;

use super::Direction;
use super::written::Written;
use crate::output::eight_digits;

/// The longest number that is answered in this way.
const LONGEST: usize = 32;

pub struct LastDigits {
    direction: Direction,
    k: u32,
    /// The text with zero bytes on both sides, so that reads of a fixed size stay inside it.
    padded: Vec<u8>,
}

impl LastDigits {
    pub fn new(text: &str, direction: Direction, k: u32) -> Self {
        LastDigits {
            direction,
            k,
            padded: [&[0; LONGEST], text.as_bytes(), &[0; LONGEST]].concat(),
        }
    }

    /// Adds a line with the answer for the `digits` of the text, if it can. Returns whether it did.
    #[inline(always)]
    pub fn decimal(&self, digits: Range<usize>, out: &mut Vec<u8>) -> bool {
        let (len, start, end) = (digits.len(), digits.start + LONGEST, digits.end + LONGEST);
        debug_assert!(len > 0 && self.padded[start..end].iter().all(u8::is_ascii_digit));
        let (Some(first), Some(&last)) =
            (self.padded[start..].first_chunk::<LONGEST>(), self.padded[..end].last_chunk())
        else {
            return false;
        };
        let copied = len.saturating_sub(8);
        // The low half of each byte is its digit. Bytes before a short number are no part of it.
        let own_digits = 0x0f0f_0f0f_0f0f_0f0f << (8 * (8 + copied - len));
        let low = value(u64::from_le_bytes(last) & own_digits);
        let Some(answer) = self.direction.of(&low, self.k).filter(|&answer| answer < 100_000_000)
        else {
            return false;
        };
        let long_run = low as u8 == if self.direction == Direction::Next { 0xff } else { 0 };
        if (len > LONGEST) | ((copied > 0) & (long_run | (first[0] == b'0'))) {
            return false;
        }
        // The low digits lose their leading zeros only if nothing comes before them.
        let low = eight_digits(answer);
        let zeros = (low | 1 << 56 | u64::from(copied > 0)).trailing_zeros() as usize / 8;
        // A copy of a fixed size, cut back afterwards, is faster than one of the right size.
        let line = out.len();
        out.extend_from_slice(first);
        out.truncate(line + copied);
        out.extend_from_slice(&((low | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
        out.truncate(line + copied + 8 - zeros);
        out.push(b'\n');
        debug_assert_eq!(out[line..], self.plain_answer(digits));
        true
    }

    /// The same for a `word` that may be `0x` and small hex digits. Its last two are the last byte.
    #[inline(always)]
    pub fn hex(&self, word: Range<usize>, out: &mut Vec<u8>) -> bool {
        let (len, start) = (word.len(), word.start + LONGEST);
        let Some(text) =
            self.padded[start..].first_chunk::<LONGEST>().filter(|_| (5..=LONGEST).contains(&len))
        else {
            return false;
        };
        let is_digit = |byte: u8| byte.is_ascii_digit() | (b'a'..=b'f').contains(&byte);
        let valid = (0..LONGEST as u8)
            .zip(text)
            .fold(true, |all, (at, &byte)| all & (is_digit(byte) | (at < 2) | (at >= len as u8)));
        // A letter has bit 6 set, and its low four bits are nine short of its value.
        let value = |digit: u8| (digit & 15) + 9 * (digit >> 6);
        let low = value(text[len - 2]) << 4 | value(text[len - 1]);
        let Some(answer) = self.direction.of(&low, self.k) else { return false };
        if !valid || !text.starts_with(b"0x") || text[2] == b'0' {
            return false;
        }
        let (line, digit) = (out.len(), |value: u8| b"0123456789abcdef"[usize::from(value)]);
        out.extend_from_slice(text);
        out.truncate(line + len - 2);
        out.extend_from_slice(&[digit(answer >> 4), digit(answer & 15), b'\n']);
        debug_assert_eq!(out[line..], self.plain_answer(word));
        true
    }

    /// The line that the plain form gives for this `word` of the text.
    fn plain_answer(&self, word: Range<usize>) -> Vec<u8> {
        let text = String::from_utf8_lossy(&self.padded[LONGEST..][word]);
        let number = Written::parse(&text).expect("only numbers are answered");
        let answer = self.direction.of_value(&number.value, self.k).expect("it has an answer");
        let mut line = Vec::new();
        number.push_alike(&answer, &mut line);
        line.push(b'\n');
        line
    }
}

/// The number with these eight digit values, the first in the lowest byte. Neighbours are joined
/// into twos, those into fours, and those into one.
#[inline(always)]
fn value(digits: u64) -> u32 {
    let twos = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos * 100 + (twos >> 16)) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000) + (fours >> 32)) as u32
}
