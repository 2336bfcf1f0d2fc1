//! The threads that help a caller.

use std::sync::Mutex;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::lock;

/// Pools that are not in use, with the process that made each. A pool serves one call at a time:
/// its threads may wait for a slow reader, and must not hold up anyone else.
static IDLE: Mutex<Vec<(u32, ThreadPool)>> = Mutex::new(Vec::new());

/// Runs `work` on this thread and on `helpers` others, and gives each its number from 0.
pub(super) fn run(helpers: usize, work: impl Fn(usize) + Sync) {
    // Threads that the system refuses only make the work slower.
    let Some(pool) = idle_pool(helpers).or_else(|| new_pool(helpers)) else {
        return work(0);
    };
    pool.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, helper| work(helper.index() + 1));
        work(0);
    });
    lock(&IDLE).push((std::process::id(), pool));
}

fn idle_pool(helpers: usize) -> Option<ThreadPool> {
    let mut idle = lock(&IDLE);
    // A forked child inherits pools without their threads, and must not even drop them.
    idle.extract_if(.., |(maker, _)| *maker != std::process::id()).for_each(std::mem::forget);
    // Pools of another size are let go, so that changing the number of threads leaks none.
    idle.retain(|(_, pool)| pool.current_num_threads() == helpers);
    idle.pop().map(|(_, pool)| pool)
}

fn new_pool(helpers: usize) -> Option<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(helpers).build().ok()?;
    // A new thread may be queued behind this one for longer than the work takes. Waiting for it to
    // start gives both a core.
    pool.broadcast(|_| ());
    Some(pool)
}
