//! Sharing between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// What these mutexes guard stays whole if a thread panics, so the others go on.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
