//! Threads and stopping.

use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Mutex;
use std::thread;

use super::*;
use crate::Index;

#[test]
fn work_inside_work_takes_no_more_threads() {
    for limit in [1, 2, 3, 1000] {
        let seen = Mutex::new(HashSet::new());
        let outer = |_| {
            let own = thread::current().id();
            lock(&seen).insert(own);
            thread::yield_now();
            map(0..20, |_| Ok(thread::current().id() == own))
        };
        let stayed = with_threads(limit, || map(0..200, outer)).unwrap();
        assert!(stayed.concat().into_iter().all(|stayed| stayed));
        assert!(lock(&seen).len() <= limit.min(with_threads(0, threads)));
    }
}

#[test]
fn results_and_the_first_error_come_in_order() {
    assert_eq!(map(0..5000, Ok), Ok((0..5000).collect()));
    let failing = |job| if job % 700 == 699 { Err(Error::TooLong(job)) } else { Ok(job) };
    assert_eq!(map(0..5000, failing), Err(Error::TooLong(699)));
}

#[test]
fn a_waiting_caller_can_still_stop_its_helpers() {
    // Any helper stays in its job until it is stopped, while the caller runs out of jobs.
    let caller = thread::current().id();
    let job = |_| {
        while thread::current().id() != caller {
            checkpoint()?;
        }
        thread::yield_now();
        Ok(())
    };
    let mut turns = 0..2000;
    let stopped = watch(move |_| turns.next().is_some(), || while map(0..8, job).is_ok() {});
    assert_eq!(stopped, None);
}

/// Stops the same questions at every checkpoint in turn. No half-made table may be kept.
#[test]
fn stopped_work_leaves_the_index_right() {
    let mut random = fastrand::Rng::with_seed(1);
    let words: Vec<String> =
        (0..300).map(|_| (0..5).map(|_| random.char('a'..='d')).collect()).collect();
    let queries: crate::Items = words.iter().collect();
    let ask = |index: &Index| -> Result<_> {
        let longest = index.longest_ladders(1)?.map(|ladders| ladders.steps());
        Ok((longest, index.search(2).columns(&queries)?, index.within(2).try_count()?))
    };
    let expected = ask(&Index::new(&words).unwrap());
    for turns in 0.. {
        let (index, left) = (Index::new(&words).unwrap(), Rc::new(Cell::new(turns)));
        let carry_on = move |_| left.replace(left.get() - 1) > 0;
        let mut inside = None;
        let finished = watch(carry_on, || inside = Some(with_threads(1, || ask(&index))));
        assert_eq!(ask(&index), expected);
        if finished.is_some() {
            assert!(turns > 20 && inside == Some(expected));
            break;
        }
        assert_eq!(inside, Some(Err(Error::Stopped)));
    }
}
