//! Progress reports, and stopping work before its end.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use super::Finally;

/// The least time between two calls of a watcher.
pub(super) const INTERVAL: Duration = Duration::from_millis(50);

struct Watcher {
    carry_on: Box<dyn FnMut(f64) -> bool>,
    due: Instant,
}

/// What stopped work unwinds with.
struct Stopped;

thread_local! {
    static WATCHER: RefCell<Option<Watcher>> = const { RefCell::new(None) };
    static DONE: Cell<f64> = const { Cell::new(0.0) };
}

/// Runs `work`, and calls `carry_on` on this thread about twenty times a second with the share of
/// the current search that is done, from 0 to 1. If it returns `false`, the work stops and the
/// result is `None`. Work that ends within 50 ms is never reported.
///
/// Stopping unwinds the stack, so it needs the default `panic = "unwind"`.
///
/// ```
/// let answer = hamhop::work::watch(|done| done < 2.0, || 6 * 7);
/// assert_eq!(answer, Some(42));
/// ```
pub fn watch<T>(
    carry_on: impl FnMut(f64) -> bool + 'static,
    work: impl FnOnce() -> T,
) -> Option<T> {
    let watcher = Watcher { carry_on: Box::new(carry_on), due: Instant::now() + INTERVAL };
    let mut before = WATCHER.replace(Some(watcher));
    let _restore = Finally(|| WATCHER.set(before.take()));
    DONE.set(0.0);
    match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => Some(result),
        Err(cause) if cause.is::<Stopped>() => None,
        Err(cause) => panic::resume_unwind(cause),
    }
}

/// Notes the share of the work that is `done`. Only the watched thread's notes are ever read.
pub(crate) fn report(done: f64) {
    DONE.set(done);
    checkpoint();
}

/// Gives the watcher its turn if one is due. Long loops call this, and must be safe to unwind.
pub(crate) fn checkpoint() {
    let due = WATCHER.with_borrow_mut(|watcher| watcher.take_if(|w| w.due <= Instant::now()));
    if let Some(mut watcher) = due {
        if !(watcher.carry_on)(DONE.get()) {
            panic::resume_unwind(Box::new(Stopped));
        }
        watcher.due = Instant::now() + INTERVAL;
        WATCHER.set(Some(watcher));
    }
}
