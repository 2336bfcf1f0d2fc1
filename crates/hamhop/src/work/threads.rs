//! How many threads a caller may have.

use std::cell::Cell;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::sync::Finally;

thread_local! {
    static LIMIT: Cell<Option<NonZero<usize>>> = const { Cell::new(None) };
    static SHARING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` with at most `threads` threads, or with all cores for 0. Answers never depend on it.
///
/// ```
/// assert_eq!(hamhop::work::with_threads(3, hamhop::work::threads), 3);
/// ```
pub fn with_threads<T>(threads: usize, work: impl FnOnce() -> T) -> T {
    let before = LIMIT.replace(NonZero::new(threads));
    let _restore = Finally(|| LIMIT.set(before));
    work()
}

/// The most threads that work started here may use.
pub fn threads() -> usize {
    LIMIT.get().map_or_else(cores, NonZero::get)
}

/// The threads that can help work started here, this one included.
pub(super) fn usable() -> usize {
    if SHARING.get() || !cfg!(feature = "threads") { 1 } else { threads().min(cores()) }
}

fn cores() -> usize {
    // No lock guards this, because a fork could leave it held.
    static CORES: AtomicUsize = AtomicUsize::new(0);
    if CORES.load(Relaxed) == 0 {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        // Unit tests want several helpers on any machine.
        CORES.store(if cfg!(test) { cores.max(4) } else { cores }, Relaxed);
    }
    CORES.load(Relaxed)
}

/// Runs `work` on this thread and on up to `helpers` others. Whatever it starts runs alone.
#[cfg_attr(not(feature = "threads"), expect(unused_variables))]
pub(super) fn share(helpers: usize, work: impl Fn() + Sync) {
    let work = || {
        let before = SHARING.replace(true);
        let _restore = Finally(|| SHARING.set(before));
        work();
    };
    #[cfg(feature = "threads")]
    if let Some(loan) = super::pool::Loan::of(helpers, usable() - 1) {
        return loan.run(work);
    }
    work();
}
