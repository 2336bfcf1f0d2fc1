//! Decimal digits, eight at a time and without a branch on their number.

/// The eight digits of `number`, which is below 10^8, as values from 0 to 9. The first is in the
/// lowest byte. Each round splits every group in two, with a multiplication standing for division.
#[inline(always)]
pub fn eight_digits(number: u32) -> u64 {
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let high = (fours * 10_486) >> 20 & 0x7f_0000_007f;
    let twos = high | (fours - high * 100) << 16;
    let high = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
    high | (twos - high * 10) << 8
}

/// Adds `number` to `out` in decimal.
#[inline(always)]
pub fn push_number(out: &mut Vec<u8>, number: u64) {
    if number >= 100_000_000 {
        return push_long(out, number);
    }
    let digits = eight_digits(number as u32);
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    let end = out.len() + 8 - zeros;
    out.extend_from_slice(&(text(digits) >> (8 * zeros)).to_le_bytes());
    out.truncate(end);
}

#[inline(never)]
fn push_long(out: &mut Vec<u8>, number: u64) {
    push_number(out, number / 100_000_000);
    out.extend_from_slice(&text(eight_digits((number % 100_000_000) as u32)).to_le_bytes());
}

#[inline(always)]
fn text(digits: u64) -> u64 {
    digits | u64::from_le_bytes([b'0'; 8])
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        let near_powers = (0..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        for number in
            (0..10_000).map(|n| n * 10_001).chain(0..10_000).chain(near_powers).chain([u64::MAX])
        {
            let mut out = b"x".to_vec();
            super::push_number(&mut out, number);
            assert_eq!(out, format!("x{number}").as_bytes());
        }
    }
}
