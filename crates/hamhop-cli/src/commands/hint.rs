//! `hint`.

use anyhow::{Result, bail};
use hamhop::{Clue, Foul, Hint, Item, NoHint};
use serde_json::{Value, json};

use super::NoAnswer;
use super::rules::{Given, RuleOptions, no_ladder};
use crate::input::{InputOptions, List, quoted};
use crate::output::{self, Screen, TableOptions, counted};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hamhop hint --to warm cold
  hamhop hint --to warm cold bold bolt --reveal position")]
pub struct Arguments {
    /// The start, and then each word played so far
    #[arg(required = true, value_name = "WORD", allow_negative_numbers = true)]
    played: Vec<String>,
    /// The word to reach
    #[arg(long, value_name = "TARGET", allow_negative_numbers = true)]
    to: String,
    /// Give away this one thing about a best next move [default: nothing]
    #[arg(long, value_enum, value_name = "WHAT")]
    reveal: Option<Reveal>,
    #[command(flatten)]
    rules: RuleOptions,
    /// How to write the answer
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    format: Format,
    #[command(flatten)]
    input: InputOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Reveal {
    /// Where the word changes
    Position,
    /// The letter that comes in, but not where
    Letter,
    /// The next word
    Word,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// Sentences
    #[default]
    Text,
    /// One object, with taken, left, par, lost and what was revealed
    Json,
}

/// A clue, as a JSON field and as a sentence.
struct Shown {
    key: &'static str,
    value: Value,
    sentence: String,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let Arguments { rules, input, .. } = &self;
        let reveal = match self.reveal {
            None => hamhop::Reveal::Nothing,
            Some(Reveal::Word) => hamhop::Reveal::Word,
            Some(_) if input.has_codes() => {
                bail!("codes read by --as have no letters, so --reveal can only give the word")
            }
            Some(Reveal::Position) => hamhop::Reveal::Position,
            Some(Reveal::Letter) => hamhop::Reveal::Letter,
        };
        let texts: Vec<&String> = self.played.iter().chain([&self.to]).collect();
        let words = texts.iter().filter(|_| !input.has_codes());
        let lengths = input.spelling().lengths_for(words, rules.resize);
        let list = rules.allow(rules.load(input, lengths, false)?)?;
        let given = list.given(&texts)?;
        let given = Given::all(&given);
        let (&target, played) = given.split_last().expect("there is a target");

        let items: Vec<Item> = played.iter().map(|word| word.item).collect();
        let hint =
            rules.solver(&list)?.hint(&items, target.item, reveal).map_err(|why| match why {
                NoHint::NoLadder(why) => no_ladder(why, &list, played[0], target),
                NoHint::Illegal(number, foul) => {
                    let reason = self.reason(foul, &list, played[number]);
                    NoAnswer(format!("move {} is not allowed: {reason}", a_move(played, number)))
                        .into()
                }
                other => NoAnswer(other.to_string()).into(),
            })?;
        let clue = hint.clue.as_ref().map(|clue| show(clue, &list)).transpose()?;
        match self.format {
            Format::Text => write_text(&hint, played, clue),
            Format::Json => write_json(&hint, played, clue),
        }
    }

    fn reason(&self, foul: Foul, list: &List, word: Given) -> String {
        let name = quoted(word.text);
        match foul {
            // A guess at what was meant could be the next move, so none is made.
            Foul::Unlisted => format!("{name} is not in {}", list.name),
            Foul::TooFar(_) => format!("{foul}, and a step may change {}", self.rules.k),
            Foul::Lengths(..) if self.rules.resize => {
                "a step may add or remove one letter, but then change no other".into()
            }
            Foul::Lengths(..) => "it changes the length, which only --resize allows".into(),
            Foul::Avoided => format!("--avoid bans {name}"),
            Foul::LowScore if self.rules.common => format!("--common leaves out {name}"),
            Foul::LowScore => format!("--min-score leaves out {name}"),
            other => other.to_string(),
        }
    }
}

/// Such as `2 (cold to bold)`.
fn a_move(played: &[Given], number: usize) -> String {
    format!("{number} ({} to {})", played[number - 1].text, played[number].text)
}

fn show(clue: &Clue, list: &List) -> Result<Shown> {
    let (key, value, sentence) = match *clue {
        Clue::Position(at) => ("position", json!(at + 1), format!("Look at position {}.", at + 1)),
        Clue::Letter("") => ("letter", json!(""), "Take a letter away.".into()),
        Clue::Letter(letter) => ("letter", json!(letter), format!("Use {}.", quoted(letter))),
        Clue::Word(word) => {
            let word = list.text_of(word)?;
            ("word", json!(word), format!("Try {}.", quoted(&word)))
        }
        _ => unreachable!("nothing else can be asked for"),
    };
    Ok(Shown { key, value, sentence })
}

fn write_text(hint: &Hint, played: &[Given], clue: Option<Shown>) -> Result<()> {
    let steps = |steps: u32| counted(steps as usize, "step");
    let Hint { taken, left, par, .. } = *hint;
    let mut lines = vec![match left {
        0 => format!("Solved in {}; par is {par}.", steps(taken)),
        _ => format!("{} taken, at least {left} left; par is {par}.", steps(taken)),
    }];
    for loss in &hint.lost {
        lines.push(format!("Move {} lost {}.", a_move(played, loss.number), steps(loss.steps)));
    }
    lines.extend(clue.map(|clue| clue.sentence));
    let screen = Screen::detect();
    output::write(lines.iter().map(|line| screen.show(line, None) + "\n").collect::<String>())
}

fn write_json(hint: &Hint, played: &[Given], clue: Option<Shown>) -> Result<()> {
    let lost = hint.lost.iter().map(|loss| {
        json!({ "move": loss.number, "steps": loss.steps, "word": played[loss.number].text })
    });
    let mut fields = vec![
        ("taken", json!(hint.taken)),
        ("left", json!(hint.left)),
        ("par", json!(hint.par)),
        ("lost", lost.collect()),
    ];
    fields.extend(clue.map(|clue| (clue.key, clue.value)));
    let keys: Vec<&str> = fields.iter().map(|&(key, _)| key).collect();
    let table =
        TableOptions { format: output::Format::Json, no_header: true }.begin(&keys, None)?;
    let mut out = Vec::new();
    fields.iter().fold(table.row(&mut out), |row, (_, value)| row.json(value)).end();
    output::write(out)
}
