//! Huge pages for large buffers.
//!
//! Touching fresh memory 4 KB at a time takes a third of a simple search, and a table that is read
//! at random misses the TLB far less often in 2 MB pages. Linux often gives those only on request.

use std::collections::TryReserveError;

/// `len` zeros in huge pages.
pub(crate) fn zeroed<T: Clone + Default>(len: usize) -> Vec<T> {
    let values = vec![T::default(); len];
    prefer_huge(values.as_ptr().cast(), len * size_of::<T>());
    values
}

/// The numbers below `len` in huge pages.
pub(crate) fn counting(len: usize) -> Vec<u32> {
    let mut numbers = Vec::new();
    reserve(&mut numbers, len);
    numbers.extend(0..len as u32);
    numbers
}

/// Makes room in huge pages for `more` values.
#[inline]
pub(crate) fn reserve<T>(values: &mut Vec<T>, more: usize) {
    if values.capacity() - values.len() < more {
        values.reserve(more);
        prefer_huge(values.as_ptr().cast(), values.capacity() * size_of::<T>());
    }
}

/// Makes room for exactly `more` values, in huge pages where the system has them. It is meant
/// for collecting a large result.
pub fn try_reserve<T>(values: &mut Vec<T>, more: usize) -> Result<(), TryReserveError> {
    values.try_reserve_exact(more)?;
    prefer_huge(values.as_ptr().cast(), values.capacity() * size_of::<T>());
    Ok(())
}

/// Makes room in huge pages for `more` bytes of text.
pub(crate) fn reserve_text(text: &mut String, more: usize) {
    if text.capacity() - text.len() < more {
        text.reserve(more);
        prefer_huge(text.as_ptr(), text.capacity());
    }
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "a quarter less time on a million items")]
fn prefer_huge(start: *const u8, bytes: usize) {
    if bytes >= 2 << 20 {
        // The advice covers whole pages, so that a mapping is not split and can still grow in
        // place.
        let before = start.addr() % 4096;
        // SAFETY: this advice changes no content and no access rights, and a refusal is harmless.
        unsafe {
            libc::madvise(
                start.wrapping_sub(before).cast_mut().cast(),
                before + bytes,
                libc::MADV_HUGEPAGE,
            )
        };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge(_: *const u8, _: usize) {}
