//! Whole numbers of any size, in decimal, hex or binary.

use hamhop::BigUint;

use crate::input::quoted;

/// The most digits in a number.
pub const MAX_DIGITS: usize = 100_000;

/// A number, and how it was written.
pub struct Written<'a> {
    pub value: Value,
    /// `0x`, `0b` or nothing.
    pub prefix: &'a str,
    radix: u32,
    capitals: bool,
}

/// Most numbers need no allocation.
#[derive(Clone)]
pub enum Value {
    /// Below 2^127, so that the next one fits too.
    Small(u128),
    Big(BigUint),
}

impl<'a> Written<'a> {
    /// Reads `text`, or says what is wrong with it.
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let unsigned = text.strip_prefix('+').unwrap_or(text);
        let (radix, (prefix, digits)) = match unsigned.as_bytes() {
            [b'0', b'x' | b'X', ..] => (16, unsigned.split_at(2)),
            [b'0', b'b' | b'B', ..] => (2, unsigned.split_at(2)),
            _ => (10, ("", unsigned)),
        };
        let value = match u128::from_str_radix(digits, radix) {
            Ok(small)
                if small < 1 << 127 && !digits.starts_with('+') && digits.len() <= MAX_DIGITS =>
            {
                Value::Small(small)
            }
            _ if digits.is_empty() || !digits.chars().all(|c| c.is_digit(radix)) => {
                return Err(fault(text));
            }
            _ if digits.len() > MAX_DIGITS => {
                return Err(format!(
                    "{} is longer than the limit of {MAX_DIGITS} digits",
                    quoted(text)
                ));
            }
            _ => Value::Big(
                BigUint::parse_bytes(digits.as_bytes(), radix).ok_or_else(|| fault(text))?,
            ),
        };
        Ok(Written {
            value,
            prefix,
            radix,
            capitals: radix == 16 && digits.bytes().any(|digit| digit.is_ascii_uppercase()),
        })
    }

    /// Adds `value` to `out`, written as this number was.
    pub fn push_alike(&self, value: &Value, out: &mut Vec<u8>) {
        out.extend_from_slice(self.prefix.as_bytes());
        let start = out.len();
        value.push_digits(self.radix, out);
        if self.capitals {
            out[start..].make_ascii_uppercase();
        }
    }
}

impl Value {
    pub fn push_digits(&self, radix: u32, out: &mut Vec<u8>) {
        match (self, radix) {
            (&Value::Small(small), 10) => match u64::try_from(small) {
                Ok(word) => crate::output::push_number(out, word),
                Err(_) => out.extend(small.to_string().bytes()),
            },
            (&Value::Small(small), _) => {
                let bits = radix.ilog2();
                let digits = (0..=small.max(1).ilog2() / bits)
                    .rev()
                    .map(|at| (small >> (at * bits)) as usize & (radix as usize - 1));
                out.extend(digits.map(|digit| b"0123456789abcdef"[digit]));
            }
            (Value::Big(big), _) => out.extend(big.to_str_radix(radix).bytes()),
        }
    }
}

/// What is wrong with `text`, which is not a number that we take.
fn fault(text: &str) -> String {
    let is_numeric = text.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
    let cause = match text.parse::<f64>() {
        _ if text
            .strip_prefix('-')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) =>
        {
            "is negative; numbers start at 0"
        }
        Ok(_) if is_numeric && text.contains(['e', 'E']) => {
            "has an exponent, so it may have been rounded; write out all its digits"
        }
        Ok(_) if is_numeric => "has a decimal point; write a whole number",
        _ if is_numeric && text.contains(',') => {
            "has a comma; separate numbers with spaces or lines, or write a JSON array"
        }
        _ => "is not a whole number, such as 42, 0x2a or 0b101010",
    };
    format!("{} {cause}", quoted(text))
}
