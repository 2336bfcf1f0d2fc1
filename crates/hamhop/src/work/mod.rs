//! How long work runs: on how many threads, and who may watch and stop it.
//!
//! The caller is one of the threads, so small jobs never leave it. Its helpers are kept for the
//! next call, and a process may fork at any time between calls: the child starts its own.

mod crew;
mod in_order;
mod watch;

use std::cell::Cell;
use std::convert::Infallible;
use std::num::NonZero;
use std::ops::Range;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

pub use crate::pages::try_reserve;
pub use in_order::{Halted, Outbox, in_order};
pub use watch::watch;
pub(crate) use watch::{checkpoint, report};

thread_local! {
    static THREADS: Cell<Option<NonZero<usize>>> = const { Cell::new(None) };
}

/// Runs `work` with at most `threads` threads, or with all cores for 0. Answers never depend on it.
///
/// ```
/// assert_eq!(hamhop::work::with_threads(3, hamhop::work::threads), 3);
/// ```
pub fn with_threads<T>(threads: usize, work: impl FnOnce() -> T) -> T {
    let before = THREADS.replace(NonZero::new(threads));
    let _restore = Finally(|| THREADS.set(before));
    work()
}

/// The number of threads that work started here may use.
pub fn threads() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
    THREADS.get().map_or_else(|| *CORES, NonZero::get)
}

/// Runs `work` on this thread alone if it is too `small` to repay starting another.
pub(crate) fn alone_if<T>(small: bool, work: impl FnOnce() -> T) -> T {
    if small { with_threads(1, work) } else { work() }
}

/// The result of `work` for each job, in the order of the jobs.
pub(crate) fn map<J, T: Send>(
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> T + Sync,
) -> Vec<T> {
    let mut results = Vec::with_capacity(jobs.size_hint().0);
    let Ok(()) = in_order(
        jobs,
        |job, outbox| {
            outbox.push(work(job));
            Ok(())
        },
        |done| {
            results.append(done);
            Ok::<(), Infallible>(())
        },
    );
    results
}

/// `0..len` cut into consecutive ranges of `size`.
pub(crate) fn ranges(len: usize, size: usize) -> impl Iterator<Item = Range<usize>> + Send + Clone {
    (0..len).step_by(size).map(move |start| start..len.min(start + size))
}

/// Runs its function when dropped, so also when stopped work unwinds.
struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

/// Stopped work unwinds through locks, and leaves nothing half-changed behind them.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
