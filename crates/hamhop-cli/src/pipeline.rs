//! Work on all threads that can fail at any stage, and always reports the same failure.

use std::sync::Mutex;

use anyhow::Result;
use hamhop::work::{self, Halted, Outbox};

/// [`work::in_order`] for jobs that may be errors and work that may fail. The output before the
/// first failure is taken, none after it is, and that failure is returned.
pub fn run<J, T: Send>(
    jobs: impl Iterator<Item = Result<J>> + Send,
    work: impl Fn(J, &mut Outbox<T>) -> Result<()> + Sync,
    take: impl FnMut(&mut Vec<T>) -> Result<()> + Send,
) -> Result<()> {
    let failure = Mutex::new(None);
    let mut readable = true;
    let jobs = jobs.take_while(|job| std::mem::replace(&mut readable, job.is_ok()));
    let attempt =
        |job: Result<J>, outbox: &mut Outbox<T>| match job.and_then(|job| work(job, outbox)) {
            Ok(()) => Ok(()),
            Err(error) if error.is::<Halted>() => Err(Halted),
            Err(error) => {
                outbox.flush()?;
                *failure.lock().expect("no job panics") = Some(error);
                Err(Halted)
            }
        };
    work::in_order(jobs, attempt, take)?;
    failure.into_inner().expect("no job panics").map_or(Ok(()), Err)
}
