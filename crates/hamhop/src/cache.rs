//! What an index works out once and keeps. A copy of any of these starts empty, so a copy of an
//! index shares no lock with the original.

use std::sync::{Arc, Mutex, OnceLock};

use crate::error::Result;
use crate::work::lock;

/// A value that is made on first use. If making it fails or is stopped, the next use tries again.
#[derive(Debug)]
pub(crate) struct Lazy<T> {
    value: OnceLock<T>,
    making: Mutex<()>,
}

impl<T> Lazy<T> {
    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    #[inline]
    pub fn get_or_make(&self, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        if let Some(value) = self.get() {
            return Ok(value);
        }
        let _only_maker = lock(&self.making);
        match self.get() {
            Some(value) => Ok(value),
            None => make().map(|value| self.value.get_or_init(|| value)),
        }
    }
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Lazy { value: OnceLock::new(), making: Mutex::new(()) }
    }
}

impl<T> Clone for Lazy<T> {
    fn clone(&self) -> Self {
        Lazy::default()
    }
}

/// The values for the last few keys. They can be as large as the index, and few programs alternate
/// between more.
#[derive(Debug)]
pub(crate) struct Recent<K, V>(Mutex<Vec<(K, Arc<V>)>>);

impl<K: PartialEq, V: Default> Recent<K, V> {
    const KEPT: usize = 3;

    /// The value for `key`, which starts as the default.
    pub fn get(&self, key: K) -> Arc<V> {
        let mut kept = lock(&self.0);
        if let Some((_, value)) = kept.iter().find(|(other, _)| *other == key) {
            return Arc::clone(value);
        }
        let value = Arc::default();
        kept.truncate(Self::KEPT - 1);
        kept.insert(0, (key, Arc::clone(&value)));
        value
    }
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Recent(Mutex::new(Vec::new()))
    }
}

impl<K, V> Clone for Recent<K, V> {
    fn clone(&self) -> Self {
        Recent::default()
    }
}

/// Working memory that is not in use. It is boxed, as it moves in and out for every query.
#[derive(Debug, Default)]
pub(crate) struct Spares<T>(Mutex<Vec<Box<T>>>);

impl<T: Default> Spares<T> {
    /// Lends one to `work`. If the work fails, it may have left things half done, so that one goes.
    #[inline]
    pub fn lend<R>(&self, work: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
        let mut spare = lock(&self.0).pop().unwrap_or_default();
        let result = work(&mut spare)?;
        lock(&self.0).push(spare);
        Ok(result)
    }
}

impl<T: Default> Clone for Spares<T> {
    fn clone(&self) -> Self {
        Spares::default()
    }
}
