//! Progress reports, and stopping work before its end.
//!
//! Long loops pass a [`checkpoint`] every few milliseconds. On the watched thread that calls the
//! watcher. On a helper it wakes the watched thread, in case that is only waiting. Once the watcher
//! has said no, every checkpoint fails, and the error goes up the stack as any other.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::thread::{self, Thread};

use super::sync::Finally;
use crate::error::Error;

/// No more output is wanted. A job that returns this ends all the others.
#[derive(Debug, thiserror::Error)]
#[error("the work was halted")]
pub struct Halted;

impl From<Halted> for Error {
    fn from(_: Halted) -> Self {
        Error::Stopped
    }
}

/// What the threads of some watched work share.
pub(super) struct Watched {
    stopped: AtomicBool,
    /// The share that is done, as the bits of an `f32`.
    done: AtomicU32,
    thread: Thread,
}

/// One thread's place in watched work.
struct Role {
    watched: Arc<Watched>,
    /// Only the watched thread has this, and not while it is being called.
    carry_on: Option<Box<dyn FnMut(f64) -> bool>>,
}

thread_local! {
    static ROLE: RefCell<Option<Role>> = const { RefCell::new(None) };
}

/// Runs `work`, and calls `carry_on` on this thread with the share of the current search that is
/// done, from 0 to 1. If that returns `false`, the work stops and the result is `None`.
///
/// The engine has no clock. It calls `carry_on` after each small piece of work, which may be
/// thousands of times a second, so a watcher with anything slow to do should look at the time first.
///
/// Stopping does not unwind. From then on the engine's calls inside `work` return at once, with
/// [`Error::Stopped`] or, where they return no `Result`, with an empty answer. So act on answers
/// only after `watch` has handed them over.
///
/// ```
/// let answer = hamhop::work::watch(|done| done < 2.0, || 6 * 7);
/// assert_eq!(answer, Some(42));
/// ```
pub fn watch<T>(
    carry_on: impl FnMut(f64) -> bool + 'static,
    work: impl FnOnce() -> T,
) -> Option<T> {
    let (stopped, done) = Default::default();
    let watched = Arc::new(Watched { stopped, done, thread: thread::current() });
    let role = Role { watched: Arc::clone(&watched), carry_on: Some(Box::new(carry_on)) };
    let result = in_role(Some(role), work);
    (!watched.stopped.load(Relaxed)).then_some(result)
}

/// Runs short `work` that must not be stopped.
pub(crate) fn unwatched<T>(work: impl FnOnce() -> T) -> T {
    in_role(None, work)
}

/// The watched work that this thread is doing, for its helpers.
#[cfg(feature = "threads")]
pub(super) fn current() -> Option<Arc<Watched>> {
    ROLE.with_borrow(|role| role.as_ref().map(|role| Arc::clone(&role.watched)))
}

/// Runs `work` as a helper of `watched`.
#[cfg(feature = "threads")]
pub(super) fn help(watched: Option<Arc<Watched>>, work: impl FnOnce()) {
    in_role(watched.map(|watched| Role { watched, carry_on: None }), work);
}

fn in_role<T>(role: Option<Role>, work: impl FnOnce() -> T) -> T {
    let mut before = ROLE.replace(role);
    let _restore = Finally(|| ROLE.set(before.take()));
    work()
}

/// Notes the share of the work that is `done`, and passes a checkpoint.
pub(crate) fn report(done: f64) -> Result<(), Halted> {
    ROLE.with_borrow(|role| {
        role.iter().for_each(|role| role.watched.done.store((done as f32).to_bits(), Relaxed));
    });
    checkpoint()
}

/// Gives the watcher its turn, and fails if it has stopped the work.
pub(crate) fn checkpoint() -> Result<(), Halted> {
    let taken = ROLE.with_borrow_mut(|role| {
        role.as_mut().map(|role| (Arc::clone(&role.watched), role.carry_on.take()))
    });
    let Some((watched, carry_on)) = taken else { return Ok(()) };
    match carry_on {
        // The watcher may itself use the engine, so the role is not borrowed meanwhile.
        Some(mut carry_on) if !watched.stopped.load(Relaxed) => {
            let done = f32::from_bits(watched.done.load(Relaxed));
            watched.stopped.store(!unwatched(|| carry_on(done.into())), Relaxed);
            ROLE.with_borrow_mut(|role| role.as_mut().map(|role| role.carry_on = Some(carry_on)));
        }
        _ => watched.thread.unpark(),
    }
    if watched.stopped.load(Relaxed) { Err(Halted) } else { Ok(()) }
}
