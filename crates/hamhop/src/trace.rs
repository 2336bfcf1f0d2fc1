//! Lets a unit test prove that it reached a path, which no answer can show.

/// Notes that the path called `name` ran. Outside unit tests it does nothing.
#[inline(always)]
pub(crate) fn reached(name: &'static str) {
    #[cfg(test)]
    REACHED.with_borrow_mut(|names| names.insert(name));
    _ = name;
}

/// A threshold that unit tests lower, so that small inputs take the paths of large ones.
pub(crate) const fn lowered(real: usize, in_tests: usize) -> usize {
    if cfg!(test) { in_tests } else { real }
}

#[cfg(test)]
thread_local! {
    static REACHED: std::cell::RefCell<std::collections::BTreeSet<&'static str>> =
        Default::default();
}

/// Checks that all of `names` have run on this thread.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_reached(names: &[&str]) {
    let reached = REACHED.take();
    let missed: Vec<_> = names.iter().filter(|name| !reached.contains(**name)).collect();
    assert!(missed.is_empty(), "never reached: {missed:?}");
}
