//! A progress bar on standard error, for long work on a terminal.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);
const LENGTH: u64 = 1000;

static BAR: OnceLock<ProgressBar> = OnceLock::new();
static HIDDEN: AtomicBool = AtomicBool::new(false);

/// Keeps the bar away, for when the time that passes is a person's.
pub fn hide_progress() {
    HIDDEN.store(true, Relaxed);
}

/// Runs `work`, with a bar if it turns out to be long.
pub fn with_progress<T>(work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let start = Instant::now();
    let show = move |done: f64| {
        if start.elapsed() > PATIENCE && !HIDDEN.load(Relaxed) {
            let style = || {
                ProgressStyle::with_template("{spinner} {bar:40} {percent:>3}% {elapsed}")
                    .expect("the template is valid")
            };
            let bar = BAR.get_or_init(|| {
                ProgressBar::new(LENGTH).with_style(style()).with_elapsed(PATIENCE)
            });
            bar.set_position((done * LENGTH as f64) as u64);
        }
        true
    };
    let result = hamhop::work::watch(show, work).expect("showing progress never stops the work");
    BAR.get().inspect(|bar| bar.finish_and_clear());
    result
}

/// Runs `write` with the bar off the screen.
pub(super) fn out_of_the_way<T>(write: impl FnOnce() -> T) -> T {
    match BAR.get() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}
