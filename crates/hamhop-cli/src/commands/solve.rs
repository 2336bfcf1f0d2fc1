//! `solve`: the two Programmers problems, as the site poses them.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use hamhop::{MAX_LETTERS, Spelling, lessons};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::number::Direction;
use crate::input::numbers::Written;
use crate::input::{Blocks, Decoding, json_error, line_of, trim};
use crate::output;

const SHAPES: &str =
    r#"expected {"numbers": [...]} or {"begin": "...", "target": "...", "words": [...]}"#;

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  echo '{"numbers": [2, 7]}' | hamhop solve
  echo '{"begin": "hit", "target": "hot", "words": ["hot"]}' | hamhop solve"#)]
pub struct Arguments {
    /// One or more JSON objects; each gets one line in answer
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    decoding: Decoding,
}

/// Numbers stay as text, so that none is rounded.
#[derive(Default, Deserialize)]
struct Problem<'a> {
    #[serde(borrow)]
    numbers: Option<Vec<&'a RawValue>>,
    begin: Option<String>,
    target: Option<String>,
    words: Option<Vec<String>>,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let blocks = Blocks::open(&self.file, self.decoding)?;
        let file = blocks.name().to_owned();
        let (text, first_line) = blocks.read_all()?;
        let (mut rest, mut line, mut out) = (text.as_str(), first_line, Vec::new());
        let solved = serde_json::Deserializer::from_str(&text).into_iter().try_for_each(|value| {
            let value: &RawValue = value.map_err(|error| json_error(&file, first_line, &error))?;
            line = line_of(value.get(), &mut rest, line);
            out.extend(solve(value.get(), &file, line)?);
            Ok(())
        });
        output::write(out).and(solved)
    }
}

/// The line that answers `json`, which starts on `line` of `file`.
fn solve(json: &str, file: &str, line: usize) -> Result<Vec<u8>> {
    let fault =
        |part: &str, cause: &str| anyhow!("{file}:{}: {cause}", line_of(part, &mut &*json, line));
    // The site shows the numbers as a bare array.
    let problem = match json.as_bytes()[0] {
        b'{' => serde_json::from_str(json),
        b'[' => serde_json::from_str(json).map(|numbers| Problem { numbers, ..Problem::default() }),
        _ => return Err(fault(json, SHAPES)),
    };
    let mut out = Vec::new();
    match problem.map_err(|error| json_error(file, line, &error))? {
        Problem { numbers: Some(numbers), begin: None, target: None, words: None } => {
            out.push(b'[');
            for (place, text) in numbers.into_iter().map(RawValue::get).enumerate() {
                let number = Written::parse(trim(text.trim_matches('"')))
                    .map_err(|cause| fault(text, &cause))?;
                out.extend((place > 0).then_some(b','));
                Direction::Next
                    .of_value(&number.value, 2)
                    .expect("there is always a next number")
                    .push_digits(10, &mut out);
            }
            out.push(b']');
        }
        Problem { numbers: None, begin: Some(begin), target: Some(target), words: Some(words) } => {
            if words.iter().any(|word| {
                word.len() > MAX_LETTERS && Spelling::default().length(word) > MAX_LETTERS
            }) {
                return Err(fault(
                    json,
                    &format!("a word is longer than the limit of {MAX_LETTERS} letters"),
                ));
            }
            let words: Vec<&str> = words.iter().map(|word| trim(word)).collect();
            output::push_number(
                &mut out,
                lessons::word_conversion(trim(&begin), trim(&target), &words).into(),
            );
        }
        _ => return Err(fault(json, SHAPES)),
    }
    out.push(b'\n');
    Ok(out)
}
