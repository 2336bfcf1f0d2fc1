//! A file or standard input as a source of bytes.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result};
use hamhop_input::{Encoding, Source, Text};

use super::{Decoding, explain_text};
use crate::output;

/// Whether `path` is `-`, which means standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// The text at `path`, for a command that reads no records.
pub fn open_text(path: &Path, decoding: Decoding) -> Result<Text<'static>> {
    Text::open(open(path, decoding.encoding.unwrap_or_default())?).map_err(explain_text)
}

pub(super) fn open(path: &Path, encoding: Encoding) -> Result<Source<'static>> {
    let name = if is_dash(path) { "standard input".into() } else { path.display().to_string() };
    if is_dash(path) && io::stdin().is_terminal() {
        output::note("reading standard input; Ctrl-D ends it");
        output::hide_progress();
    }
    let source = watched(name.clone(), path).with_context(|| format!("cannot read {name}"))?;
    Ok(source.with_encoding(encoding))
}

/// A source that knows when it is idle. Standard input is read past its buffer, which `poll` could
/// not see into.
#[cfg(unix)]
fn watched(name: String, path: &Path) -> io::Result<Source<'static>> {
    use std::os::fd::AsFd;

    use rustix::event::{PollFd, PollFlags, poll};

    let file = if is_dash(path) {
        io::stdin().as_fd().try_clone_to_owned()?.into()
    } else {
        File::open(path)?
    };
    let watched = file.try_clone()?;
    Ok(Source::new(name, file).with_readiness(move |patience| {
        let timeout = patience.try_into().unwrap_or_default();
        poll(&mut [PollFd::new(&watched, PollFlags::IN)], Some(&timeout))
            .is_ok_and(|ready| ready > 0)
    }))
}

/// Without a way to ask, standard input is taken to be idle after every read.
#[cfg(not(unix))]
fn watched(name: String, path: &Path) -> io::Result<Source<'static>> {
    Ok(match is_dash(path) {
        true => Source::new(name, io::stdin()).with_readiness(|_| false),
        false => Source::new(name, File::open(path)?),
    })
}
