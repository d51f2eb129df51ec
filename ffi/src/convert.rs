//! C's pointers as checked Rust values.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::status::{
    Failure, PAPAN_BAD_ARGUMENT, PAPAN_BAD_UTF8, PAPAN_BUFFER_TOO_SMALL, PAPAN_NULL_POINTER, Result,
};

#[cold]
pub(crate) fn null(name: &str) -> Failure {
    Failure(PAPAN_NULL_POINTER, format!("{name} is NULL"))
}

/// Unwraps each named pointer, or returns an error with the name of the first that is NULL.
macro_rules! not_null {
    ($($name:ident),+) => {
        $(let $name = $name.ok_or_else(|| $crate::convert::null(stringify!($name)))?;)+
    };
}
pub(crate) use not_null;

/// Stores a result through the caller's pointer. A NULL is found before `value` is worked out.
#[inline(always)]
pub(crate) fn put<T>(
    out: Option<&mut MaybeUninit<T>>,
    value: impl FnOnce() -> Result<T>,
) -> Result {
    not_null!(out);
    out.write(value()?);
    Ok(())
}

/// # Safety
/// `text` is NULL, or ends in a NUL and outlives `'a`.
pub(crate) unsafe fn optional_text<'a>(name: &str, text: *const c_char) -> Result<Option<&'a str>> {
    if text.is_null() {
        return Ok(None);
    }
    // SAFETY: the caller's promise.
    let text = unsafe { CStr::from_ptr(text) }.to_str();
    text.map(Some).map_err(|error| Failure(PAPAN_BAD_UTF8, format!("{name} is not UTF-8: {error}")))
}

/// Reads each named C string as a `&str`. Its function must be `unsafe`, with the header's contract.
macro_rules! texts {
    ($($name:ident),+) => {$(
        // SAFETY: the header asks for NULL or a text that ends in a NUL.
        let $name = unsafe { $crate::convert::optional_text(stringify!($name), $name) }?;
        $crate::convert::not_null!($name);
    )+};
}
pub(crate) use texts;

/// # Safety
/// `start` is NULL, or points to `count` items that outlive `'a`.
pub(crate) unsafe fn items<'a, T>(name: &str, start: *const T, count: usize) -> Result<&'a [T]> {
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Failure(PAPAN_BAD_ARGUMENT, format!("{name} cannot hold {count} items")));
    }
    match (start.is_null(), count) {
        (_, 0) => Ok(&[]),
        (true, _) => Err(null(name)),
        // SAFETY: the caller's promise.
        (false, _) => Ok(unsafe { std::slice::from_raw_parts(start, count) }),
    }
}

/// A caller's buffer.
pub(crate) struct Buffer<'a, T> {
    name: &'static str,
    items: &'a mut [MaybeUninit<T>],
}

/// Views a pointer and a capacity as a [`Buffer`]. Its function must be `unsafe`, as for `texts!`.
macro_rules! buffer {
    ($name:ident, $capacity:expr) => {
        // SAFETY: the header asks for NULL or room for that many items.
        let $name = unsafe { $crate::convert::Buffer::new(stringify!($name), $name, $capacity) }?;
    };
}
pub(crate) use buffer;

impl<T: Copy> Buffer<'_, T> {
    /// # Safety
    /// `start` is NULL, or has room for `capacity` items that nothing else is using.
    #[inline(always)]
    pub(crate) unsafe fn new(name: &'static str, start: *mut T, capacity: usize) -> Result<Self> {
        // Some callers pass SIZE_MAX for "enough", which is more than a slice may span.
        let capacity = capacity.min(isize::MAX as usize / size_of::<T>());
        let items = match (start.is_null(), capacity) {
            (_, 0) => &mut [],
            (true, _) => return Err(null(name)),
            // SAFETY: the caller's promise.
            (false, _) => unsafe { std::slice::from_raw_parts_mut(start.cast(), capacity) },
        };
        Ok(Self { name, items })
    }

    #[inline(always)]
    pub(crate) fn check_room(&self, needed: usize) -> Result {
        let (name, capacity) = (self.name, self.items.len());
        if needed <= capacity {
            return Ok(());
        }
        Err(Failure(
            PAPAN_BUFFER_TOO_SMALL,
            format!("{name} holds {capacity}, and {needed} are needed"),
        ))
    }

    /// Reports the count, and copies the items if they fit.
    #[inline(always)]
    pub(crate) fn fill_from(
        self,
        items: impl ExactSizeIterator<Item = T>,
        count: Option<&mut MaybeUninit<usize>>,
    ) -> Result {
        not_null!(count);
        self.check_room(*count.write(items.len()))?;
        for (place, item) in self.items.iter_mut().zip(items) {
            place.write(item);
        }
        Ok(())
    }

    /// Reports the count, and lends `write` that many items if they fit.
    pub(crate) fn fill_with(
        self,
        needed: usize,
        count: Option<&mut MaybeUninit<usize>>,
        write: impl FnOnce(&mut [T]) -> papan::Result<()>,
    ) -> Result
    where
        T: Default,
    {
        not_null!(count);
        self.check_room(*count.write(needed))?;
        self.items[..needed].fill(MaybeUninit::new(T::default()));
        // SAFETY: those items have just been written.
        Ok(write(unsafe {
            std::slice::from_raw_parts_mut(self.items.as_mut_ptr().cast(), needed)
        })?)
    }

    #[inline(always)]
    pub(crate) fn fill(self, items: &[T], count: Option<&mut MaybeUninit<usize>>) -> Result {
        self.fill_from(items.iter().copied(), count)
    }
}

impl Buffer<'_, c_char> {
    /// Reports the length, and copies the text and a NUL if they fit.
    pub(crate) fn fill_text(self, text: &str, length: Option<&mut MaybeUninit<usize>>) -> Result {
        not_null!(length);
        self.check_room(*length.write(text.len()) + 1)?;
        for (place, byte) in self.items.iter_mut().zip(text.bytes().chain([0])) {
            place.write(byte as c_char);
        }
        Ok(())
    }
}
