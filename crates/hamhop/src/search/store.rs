//! The tables and slices that a space keeps for queries, all under one budget of bytes.
//!
//! Nobody knows how many queries will come. So each thing that could be made has an account, which
//! is credited with what it would have saved, and it is made once that covers its cost. In all, that
//! never costs more than twice the better of making it at once and never.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use foldhash::HashMap;

use super::cost;
use super::plan::Plan;
use super::slices::Slices;
use super::tables::Tables;
use crate::cache::Lazy;
use crate::trace;
use crate::work::lock;

/// The class, the tier, and the reach of some tables or `None` for slices.
pub(super) type Key = (usize, usize, Option<u32>);

#[derive(Debug, Default)]
pub(super) struct Store(Mutex<Ledger>);

#[derive(Debug, Default)]
struct Ledger {
    /// Each with the turn on which it was last asked for.
    accounts: HashMap<Key, (Arc<Account>, u64)>,
    turn: u64,
}

/// One thing that may be made. It uses the fields for tables or those for slices.
#[derive(Debug, Default)]
pub(super) struct Account {
    credit: AtomicU64,
    bytes: AtomicUsize,
    pub plan: OnceLock<Plan>,
    pub tables: Lazy<Option<Arc<Tables>>>,
    pub sliced: OnceLock<cost::Sliced>,
    pub slices: Lazy<Option<Arc<Slices>>>,
}

impl Account {
    /// Adds what would have been `saved`, and returns the total.
    #[inline]
    pub fn credit(&self, saved: f64) -> f64 {
        let saved = saved.min(1e15) as u64;
        self.credit.fetch_add(saved, Relaxed).saturating_add(saved) as f64
    }

    /// Starts saving again, after the thing could not be made.
    pub fn forfeit(&self) {
        self.credit.store(0, Relaxed);
        self.bytes.store(0, Relaxed);
    }
}

impl Store {
    pub fn account(&self, key: Key) -> Arc<Account> {
        let Ledger { accounts, turn } = &mut *lock(&self.0);
        *turn += 1;
        let (account, last_turn) = accounts.entry(key).or_default();
        *last_turn = *turn;
        Arc::clone(account)
    }

    /// Books `bytes` for `account`, and drops the least recently used others while all would not
    /// fit in the `budget`. Returns the bytes that are then left.
    pub fn book(&self, account: &Account, bytes: usize, budget: usize) -> usize {
        let accounts = &mut lock(&self.0).accounts;
        account.bytes.store(bytes, Relaxed);
        loop {
            let held = |other: &Account| other.bytes.load(Relaxed);
            let total: usize = accounts.values().map(|(other, _)| held(other)).sum();
            let others = accounts
                .iter()
                .filter(|(_, (other, _))| held(other) > 0 && !std::ptr::eq(&**other, account));
            match others.min_by_key(|(_, (_, turn))| *turn).map(|(&key, _)| key) {
                Some(oldest) if total > budget => {
                    trace::reached("tables dropped");
                    accounts.remove(&oldest);
                }
                _ => return budget.saturating_sub(total),
            }
        }
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        lock(&self.0).accounts.values().map(|(account, _)| account.bytes.load(Relaxed)).sum()
    }
}

/// A copy starts empty, as the caches of `cache.rs` do.
impl Clone for Store {
    fn clone(&self) -> Self {
        Store::default()
    }
}
