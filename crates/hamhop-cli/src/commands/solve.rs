//! `solve`: the two Programmers problems, as the site poses them.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use hamhop::{MAX_LETTERS, Spelling, lessons};
use hamhop_input::{Block, Cut};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::number::Direction;
use super::number::written::Written;
use crate::input::{Decoding, explain_text, json_error, line_of, open_text, trim};
use crate::output;

const SHAPES: &str =
    r#"expected {"numbers": [...]} or {"begin": "...", "target": "...", "words": [...]}"#;

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  echo '{"numbers": [2, 7]}' | hamhop solve
  echo '{"begin": "hit", "target": "hot", "words": ["hot"]}' | hamhop solve"#)]
pub struct Arguments {
    /// One or more JSON objects; each is answered with one line, as it comes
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
        let mut text = open_text(&self.file, self.decoding)?;
        let file = text.name().to_owned();
        let mut pending = Block { line: 1, ..Block::default() };
        while let Some(block) = text.block(Cut::LinesOrCommas).map_err(explain_text)? {
            // Only a closing bracket ends a problem, so a long one is not parsed again and again.
            let may_end = block.last || block.text.contains([']', '}']);
            (pending.text, pending.last) = (pending.text + &block.text, block.last);
            if may_end {
                let mut out = Vec::new();
                let solved = solve_whole(&mut pending, &file, &mut out);
                output::write(out).and(solved)?;
            }
        }
        Ok(())
    }
}

/// Answers the whole problems at the start of `pending`, and removes them.
fn solve_whole(pending: &mut Block, file: &str, out: &mut Vec<u8>) -> Result<()> {
    let (mut done, mut line) = (0, pending.line);
    for value in serde_json::Deserializer::from_str(&pending.text).into_iter::<&RawValue>() {
        let json = match value {
            Ok(value) => value.get(),
            Err(error) if error.is_eof() && !pending.last => break,
            Err(error) => return Err(json_error(file, pending.line, &error)),
        };
        line = line_of(json, &pending.text[done..], line);
        out.extend(solve(json, file, line)?);
        line += json.matches('\n').count();
        done = json.as_ptr().addr() - pending.text.as_ptr().addr() + json.len();
    }
    pending.text.drain(..done);
    pending.line = line;
    Ok(())
}

/// The line that answers `json`, which starts on `line` of `file`.
fn solve(json: &str, file: &str, line: usize) -> Result<Vec<u8>> {
    let fault = |part: &str, cause: &str| anyhow!("{file}:{}: {cause}", line_of(part, json, line));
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
