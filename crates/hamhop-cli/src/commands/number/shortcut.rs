//! Answers most numbers without converting them.
//!
//! The answer is the number plus or minus a step that depends only on its trailing run of equal
//! bits. As 10^8 is a multiple of 2^8, the last eight digits hold the last eight bits. So when the
//! run is shorter than that and no carry leaves those digits, the others can simply be copied.

use std::ops::Range;

use super::Direction;
use crate::output::eight_digits;

/// The longest number that takes the shortcut.
const LONGEST: usize = 32;

/// Goes on both sides of the text, so that reads of a fixed size stay inside it.
pub const PADDING: [u8; LONGEST] = [0; LONGEST];

pub struct Shortcut<'a> {
    pub direction: Direction,
    pub k: u32,
    pub padded: &'a [u8],
}

impl Shortcut<'_> {
    /// Adds a line with the answer for the `digits` of the text, if it can. Returns whether it did.
    #[inline(always)]
    pub fn decimal(&self, digits: Range<usize>, out: &mut Vec<u8>) -> bool {
        let (len, start, end) = (digits.len(), digits.start + LONGEST, digits.end + LONGEST);
        let (Some(first), Some(&last)) =
            (self.padded[start..].first_chunk::<LONGEST>(), self.padded[..end].last_chunk())
        else {
            return false;
        };
        let copied = len.saturating_sub(8);
        let low =
            value(u64::from_le_bytes(last) & 0x0f0f_0f0f_0f0f_0f0f << (8 * (8 + copied - len)));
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
        let at = out.len() + copied;
        out.extend_from_slice(first);
        out.truncate(at);
        out.extend_from_slice(&((low | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
        out.truncate(at + 8 - zeros);
        out.push(b'\n');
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
        let value = |digit: u8| (digit & 15) + 9 * (digit >> 6);
        let low = value(text[len - 2]) << 4 | value(text[len - 1]);
        let Some(answer) = self.direction.of(&low, self.k) else { return false };
        if !valid || !text.starts_with(b"0x") || text[2] == b'0' {
            return false;
        }
        let (at, digit) =
            (out.len() + len - 2, |value: u8| b"0123456789abcdef"[usize::from(value)]);
        out.extend_from_slice(text);
        out.truncate(at);
        out.extend_from_slice(&[digit(answer >> 4), digit(answer & 15), b'\n']);
        true
    }
}

/// The number with these eight digit values, the first in the lowest byte.
#[inline(always)]
fn value(digits: u64) -> u32 {
    let twos = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos * 100 + (twos >> 16)) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000) + (fours >> 32)) as u32
}
