//! JSON arrays of items.

use anyhow::{Result, anyhow, bail};
use serde_json::value::RawValue;

use super::batch::{Batch, Columns};
use super::{Blocks, quoted};

/// The whole array as one batch. Numbers stay as written, so none is rounded, and `null` is
/// missing.
pub(super) fn parse(blocks: Blocks, columns: &Columns) -> Result<Batch> {
    let file = blocks.name().to_owned();
    let (text, first_line) = blocks.read_all()?;
    if text.trim_start().starts_with('{') {
        bail!(
            "{file}:{first_line}: this is a JSON object, and items must be an array, \
             as in [\"cold\", \"warm\"]"
        );
    }
    let values: Vec<&RawValue> =
        serde_json::from_str(&text).map_err(|error| json_error(&file, first_line, &error))?;
    let (mut batch, mut rest, mut line) = (Batch::new(columns), text.as_str(), first_line);
    for value in values.into_iter().map(RawValue::get) {
        line = line_of(value, &mut rest, line);
        match value.as_bytes()[0] {
            b'"' if value.contains('\\') => {
                let item: String =
                    serde_json::from_str(value).map_err(|error| json_error(&file, line, &error))?;
                batch.push(columns, line, |_| &item);
            }
            b'"' => batch.push(columns, line, |_| &value[1..value.len() - 1]),
            b'n' => batch.push(columns, line, |_| ""),
            b'-' | b'0'..=b'9' => batch.push(columns, line, |_| value),
            _ => {
                batch.push(columns, line, |_| value);
                batch.fault(format!("an item must be a string, and this is {}", quoted(value)));
            }
        }
    }
    Ok(batch)
}

/// The line of `part`, which is a slice of `rest`, which starts on `line`. Moves `rest` up to it.
pub fn line_of(part: &str, rest: &mut &str, line: usize) -> usize {
    let before;
    (before, *rest) = rest.split_at(part.as_ptr().addr() - rest.as_ptr().addr());
    line + before.bytes().filter(|&byte| byte == b'\n').count()
}

/// The message for an `error` in text that starts on `first_line` of `file`.
pub fn json_error(file: &str, first_line: usize, error: &serde_json::Error) -> anyhow::Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let cause: String = cause.replace("EOF", "the text ends").chars().take(200).collect();
    let kind = if error.is_data() { "unexpected JSON" } else { "this is not valid JSON" };
    anyhow!("{file}:{}: {kind}: {cause}", first_line + error.line().saturating_sub(1))
}
