//! A file that is written whole or not at all, and never over the input.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use same_file::Handle;

use crate::input::is_dash;

/// Whether writing to `output` would destroy `input`, by whatever names the two go.
pub fn would_overwrite(output: &Path, input: &Path) -> bool {
    match is_dash(input) {
        true => is_file(output, Handle::stdin),
        // To open a named pipe would wait for its other end.
        false => input.is_file() && is_file(output, || Handle::from_path(input)),
    }
}

/// Puts `bytes` in the file at `path`. If that fails, the file stays as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    if is_file(path, Handle::stdout) {
        return super::write(bytes);
    }
    // A device, a pipe, a descriptor and a link to nothing cannot be replaced, only written to.
    let is_stream =
        path.starts_with("/dev/fd") || (!path.is_file() && path.symlink_metadata().is_ok());
    let written = match () {
        _ if is_file(path, Handle::stderr) => io::stderr().write_all(bytes),
        _ if is_stream => fs::write(path, bytes),
        _ => replace(&path.canonicalize().unwrap_or_else(|_| path.into()), bytes),
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Whether `path` is a regular file, and the same one as `other`.
fn is_file(path: &Path, other: impl FnOnce() -> io::Result<Handle>) -> bool {
    path.is_file()
        && Handle::from_path(path).is_ok_and(|file| other().is_ok_and(|other| file == other))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // Unlike a private temporary file, this gets the permissions that any new file would.
    let mut draft = tempfile::Builder::new()
        .prefix(".hamhop")
        .make_in(folder, |name| File::create_new(name))?;
    if path.exists() {
        // A file that may not be written may not be replaced either.
        let old = OpenOptions::new().write(true).open(path)?;
        draft.as_file().set_permissions(old.metadata()?.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
