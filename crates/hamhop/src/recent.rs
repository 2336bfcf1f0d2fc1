//! A cache of the last few things that an index has worked out.

use std::sync::{Arc, Mutex};

use crate::work::lock;

/// The values kept. They can be as large as the index, and few programs alternate between more.
const KEPT: usize = 3;

#[derive(Debug)]
pub(crate) struct Recent<K, V>(Mutex<Vec<(K, Arc<V>)>>);

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Recent(Mutex::new(Vec::new()))
    }
}

impl<K: PartialEq, V> Recent<K, V> {
    /// The value for `key`. `make` runs under a lock, so it must be quick.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let mut kept = lock(&self.0);
        if let Some((_, value)) = kept.iter().find(|(other, _)| *other == key) {
            return Arc::clone(value);
        }
        let value = Arc::new(make());
        kept.truncate(KEPT - 1);
        kept.insert(0, (key, Arc::clone(&value)));
        value
    }
}
