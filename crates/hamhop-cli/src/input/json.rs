//! Places and messages for the commands that parse JSON themselves.

use anyhow::anyhow;
use hamhop_input::ErrorKind;

/// The line of `part`, which is a slice of `text`, which starts on `first_line`.
pub fn line_of(part: &str, text: &str, first_line: usize) -> usize {
    first_line + text[..part.as_ptr().addr() - text.as_ptr().addr()].matches('\n').count()
}

/// The message for an `error` in text that starts on `first_line` of `file`.
pub fn json_error(file: &str, first_line: usize, error: &serde_json::Error) -> anyhow::Error {
    let (cause, line) = ErrorKind::of_json(error, first_line);
    anyhow!("{file}:{line}: {cause}")
}
