//! The one pool of helper threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::sync::Finally;
use super::watch;

/// It is not rayon's global pool, which would hang a forked child.
static POOL: Mutex<Option<Arc<Pool>>> = Mutex::new(None);

struct Pool {
    threads: ThreadPool,
    idle: AtomicUsize,
    process: u32,
}

/// Threads that one caller has to itself. They may wait for its slow reader, so a caller never
/// queues behind another: it takes those that are idle, or does without.
pub(super) struct Loan {
    pool: Arc<Pool>,
    helpers: usize,
}

impl Loan {
    /// Up to `wanted` threads, from a pool that is not made larger than `most`.
    pub fn of(wanted: usize, most: usize) -> Option<Self> {
        let pool = pool(wanted, most)?;
        let take = |idle: usize| (idle > 0).then(|| idle.saturating_sub(wanted));
        let idle = pool.idle.fetch_update(Relaxed, Relaxed, take).ok()?;
        Some(Loan { pool, helpers: idle.min(wanted) })
    }

    pub fn run(self, work: impl Fn() + Sync) {
        let (caller, watched) = (thread::current(), watch::current());
        let busy = AtomicUsize::new(self.helpers);
        self.pool.threads.in_place_scope(|scope| {
            for _ in 0..self.helpers {
                scope.spawn(|_| {
                    let _finish = Finally(|| {
                        self.pool.idle.fetch_add(1, Relaxed);
                        busy.fetch_sub(1, Relaxed);
                        caller.unpark();
                    });
                    watch::help(watched.clone(), &work);
                });
            }
            work();
            // The scope would wait by itself, but without giving a watcher its turns.
            while watched.is_some() && watch::checkpoint().is_ok() && busy.load(Relaxed) > 0 {
                thread::park();
            }
        });
    }
}

/// The pool, which is replaced by a larger one if it has fewer than `wanted` threads.
fn pool(wanted: usize, most: usize) -> Option<Arc<Pool>> {
    // A fork may have left the lock held for ever, so it is never waited for.
    let mut current = POOL.try_lock().ok()?;
    // A forked child inherits a pool without its threads, and must not even drop it.
    std::mem::forget(current.take_if(|pool| pool.process != std::process::id()));
    if current.as_ref().is_none_or(|pool| pool.threads.current_num_threads() < wanted) {
        drop(current);
        let larger = Pool::start(wanted.next_power_of_two().min(most))?;
        current = POOL.try_lock().ok()?;
        *current = Some(Arc::new(larger));
    }
    current.clone()
}

impl Pool {
    /// Threads that the system refuses only make the work slower.
    fn start(size: usize) -> Option<Self> {
        let threads = ThreadPoolBuilder::new().num_threads(size).build().ok()?;
        // A new thread may be queued behind this one for longer than the work takes. Waiting
        // for it to start gives both a core.
        threads.broadcast(|_| ());
        Some(Pool { threads, idle: AtomicUsize::new(size), process: std::process::id() })
    }
}
