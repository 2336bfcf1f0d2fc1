//! What only a terminal gets: colour, and protection from control characters in the data.

use std::borrow::Cow;
use std::io::{self, IsTerminal};

use hamhop::Spelling;

const MARK: &str = "\x1b[1;4;33m";
const PLAIN: &str = "\x1b[0m";

/// Where standard output goes.
#[derive(Clone, Copy, Default)]
pub struct Screen {
    pub terminal: bool,
    pub colour: bool,
}

impl Screen {
    pub fn detect() -> Self {
        let terminal = io::stdout().is_terminal();
        let refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Screen {
            terminal,
            colour: terminal
                && !refused
                && std::env::var_os("TERM").is_none_or(|term| term != "dumb"),
        }
    }

    /// `text` as it should appear, with the letters that differ from `before` marked.
    pub fn show<'a>(self, text: &'a str, before: Option<(&str, Spelling)>) -> Cow<'a, str> {
        let Some((before, spelling)) = before.filter(|_| self.colour) else {
            return if self.terminal { harmless(text) } else { text.into() };
        };
        let (mut shown, mut done) = (String::new(), 0);
        for change in spelling.changes(before, text) {
            shown.extend([
                &harmless(&text[done..change.start]),
                MARK,
                &harmless(&text[change.clone()]),
                PLAIN,
            ]);
            done = change.end;
        }
        (shown + &harmless(&text[done..])).into()
    }

    /// The same for whole lines, whose tabs and line ends stay.
    pub fn show_lines(self, text: &str) -> String {
        let lines = text.replace("\r\n", "\n");
        let shown = |piece: &str| {
            let cell = piece.trim_end_matches(['\t', '\n']);
            self.show(cell, None).into_owned() + &piece[cell.len()..]
        };
        lines.split_inclusive(['\t', '\n']).map(shown).collect()
    }
}

/// Whether `c` could move the cursor, change the terminal, or reorder the text around it.
pub(super) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with such characters spelled out.
pub(super) fn harmless(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let spelled =
        |c: char| if is_control(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(spelled).collect::<String>().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_gets_marks_and_no_control_characters() {
        let before = Some(("cold\x1b", Spelling::default()));
        let show = |terminal, colour| Screen { terminal, colour }.show("Cord\x1b", before);
        assert_eq!(show(true, true), format!("Co{MARK}r{PLAIN}d\\u{{1b}}"));
        assert_eq!(show(true, false), "Cord\\u{1b}");
        assert_eq!(show(false, false), "Cord\x1b");
    }
}
