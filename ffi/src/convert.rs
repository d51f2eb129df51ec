//! C's pointers as checked Rust values.

use std::ffi::{CStr, c_char};
use std::ptr::NonNull;

use crate::status::{
    Failure, PAPAN_BAD_ARGUMENT, PAPAN_BAD_UTF8, PAPAN_BUFFER_TOO_SMALL, PAPAN_NULL_POINTER, Result,
};

#[cold]
pub(crate) fn null(name: &str) -> Failure {
    Failure::new(PAPAN_NULL_POINTER, format!("{name} is NULL"))
}

/// Unwraps each named pointer, or returns an error with the name of the first that is NULL.
macro_rules! not_null {
    ($($name:ident),+) => {
        $(let $name = $name.ok_or_else(|| $crate::convert::null(stringify!($name)))?;)+
    };
}
pub(crate) use not_null;

/// The caller's room for one result. Only C can make one, and the header shows it as `T *`. It is
/// not a reference, as it may overlap an input or another result.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Out<T>(NonNull<T>);

impl<T> Out<T> {
    #[inline(always)]
    pub(crate) fn write(&self, value: T) {
        // SAFETY: the header asks for room for one value.
        unsafe { self.0.write(value) }
    }
}

/// A `bool` in a struct that C may have filled with any byte. The header shows it as `bool`.
#[repr(transparent)]
#[derive(Clone, Copy, Default)]
pub struct Flag(u8);

impl Flag {
    pub(crate) fn new(is_set: bool) -> Self {
        Self(is_set.into())
    }

    pub(crate) fn is_set(self) -> bool {
        self.0 != 0
    }
}

/// Stores a result through the caller's pointer. A NULL is found before `value` is worked out.
///
/// `value` must not borrow a text or an array of the caller's, as the borrow would last through the
/// write. Use `not_null!` and [`Out::write`] there.
#[inline(always)]
pub(crate) fn put<T>(out: Option<Out<T>>, value: impl FnOnce() -> Result<T>) -> Result {
    not_null!(out);
    out.write(value()?);
    Ok(())
}

pub(crate) fn nth<T>(what: &str, items: impl IntoIterator<Item = T>, index: usize) -> Result<T> {
    let item = items.into_iter().nth(index);
    item.ok_or_else(|| Failure::new(PAPAN_BAD_ARGUMENT, format!("there is no {what} {index}")))
}

/// # Safety
/// `text` is NULL, or ends in a NUL and outlives `'a`.
pub(crate) unsafe fn optional_text<'a>(name: &str, text: *const c_char) -> Result<Option<&'a str>> {
    if text.is_null() {
        return Ok(None);
    }
    // SAFETY: the caller's promise.
    let text = unsafe { CStr::from_ptr(text) }.to_str();
    text.map(Some)
        .map_err(|error| Failure::new(PAPAN_BAD_UTF8, format!("{name} is not UTF-8: {error}")))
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
        return Err(Failure::new(PAPAN_BAD_ARGUMENT, format!("{name} cannot hold {count} items")));
    }
    match (start.is_null(), count) {
        (_, 0) => Ok(&[]),
        (true, _) => Err(null(name)),
        // SAFETY: the caller's promise.
        (false, _) => Ok(unsafe { std::slice::from_raw_parts(start, count) }),
    }
}

/// A caller's buffer. It is not a slice, as it may overlap an input, and some callers give a
/// capacity of `SIZE_MAX` to mean "enough".
pub(crate) struct Buffer<T> {
    name: &'static str,
    start: NonNull<T>,
    capacity: usize,
}

/// Views a pointer and a capacity as a [`Buffer`]. Its function must be `unsafe`, as for `texts!`.
macro_rules! buffer {
    ($name:ident, $capacity:expr) => {
        // SAFETY: the header asks for NULL or room for that many items.
        let $name = unsafe { $crate::convert::Buffer::new(stringify!($name), $name, $capacity) }?;
    };
}
pub(crate) use buffer;

impl<T: Copy> Buffer<T> {
    /// # Safety
    /// `start` is NULL, or has room for as many items as are written, up to `capacity`.
    #[inline(always)]
    pub(crate) unsafe fn new(name: &'static str, start: *mut T, capacity: usize) -> Result<Self> {
        let start = match capacity {
            0 => NonNull::dangling(),
            _ => NonNull::new(start).ok_or_else(|| null(name))?,
        };
        Ok(Self { name, start, capacity })
    }

    #[inline(always)]
    fn write(&self, items: impl Iterator<Item = T>) {
        for (index, item) in (0..self.capacity).zip(items) {
            // SAFETY: the promise made to `new`.
            unsafe { self.start.add(index).write(item) };
        }
    }

    #[inline(always)]
    pub(crate) fn check_room(&self, needed: usize) -> Result {
        let (name, capacity) = (self.name, self.capacity);
        if needed <= capacity {
            return Ok(());
        }
        Err(Failure::new(
            PAPAN_BUFFER_TOO_SMALL,
            format!("{name} holds {capacity}, and {needed} are needed"),
        ))
    }

    /// Reports the count, and copies the items if they fit.
    #[inline(always)]
    pub(crate) fn fill_from(
        self,
        items: impl ExactSizeIterator<Item = T>,
        count: Option<Out<usize>>,
    ) -> Result {
        not_null!(count);
        count.write(items.len());
        self.check_room(items.len())?;
        self.write(items);
        Ok(())
    }

    /// Reports the count, and lends `write` that many zeros if they fit.
    pub(crate) fn fill_with(
        self,
        needed: usize,
        count: Option<Out<usize>>,
        write: impl FnOnce(&mut [T]) -> papan::Result<()>,
    ) -> Result
    where
        T: Default,
    {
        not_null!(count);
        count.write(needed);
        self.check_room(needed)?;
        self.write(std::iter::repeat_n(T::default(), needed));
        // SAFETY: those items have just been written.
        Ok(write(unsafe { std::slice::from_raw_parts_mut(self.start.as_ptr(), needed) })?)
    }

    #[inline(always)]
    pub(crate) fn fill(self, items: &[T], count: Option<Out<usize>>) -> Result {
        self.fill_from(items.iter().copied(), count)
    }
}

impl Buffer<c_char> {
    /// Reports the length, and copies the text and a NUL if they fit.
    pub(crate) fn fill_text(self, text: &str, length: Option<Out<usize>>) -> Result {
        not_null!(length);
        length.write(text.len());
        self.check_room(text.len() + 1)?;
        self.write(text.bytes().chain([0]).map(|byte| byte as c_char));
        Ok(())
    }
}
