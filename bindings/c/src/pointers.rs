//! What C hands over and gets back. Each function needs its pointer to be valid or null.

use std::ffi::{CStr, c_char};

use cardscript::protocol::Response;

use crate::Code;
use crate::servers::guarded;

/// A text that the library keeps, and the code to return with it.
pub type Lent = (*const c_char, Code);

/// Puts a response's text in the place of the one that was kept before.
pub fn lend(response: Response, kept: &mut String) -> Lent {
    *kept = response.text + "\0";
    (kept.as_ptr().cast(), response.code.map_or(Code::CardscriptOk, Code::from))
}

/// Runs `work`, and points `to` at its text.
pub unsafe fn give(to: *mut *const c_char, work: impl FnOnce() -> Result<Lent, Code>) -> Code {
    let mut text = c"".as_ptr();
    let code = guarded(|| {
        let code;
        (text, code) = work()?;
        Err(code)
    });
    if !to.is_null() {
        // SAFETY: it is valid.
        unsafe { to.write(text) };
    }
    code
}

pub unsafe fn bytes<'a>(text: *const c_char) -> Result<&'a [u8], Code> {
    // SAFETY: it is valid, so it ends with a zero byte.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_bytes()).ok_or(Code::CardscriptBadArgument)
}

pub unsafe fn text<'a>(text: *const c_char) -> Result<&'a str, Code> {
    // SAFETY: as for this function.
    str::from_utf8(unsafe { bytes(text) }?).map_err(|_| Code::CardscriptBadArgument)
}

pub unsafe fn list<'a, T>(first: *const T, count: usize) -> Result<&'a [T], Code> {
    if count == 0 {
        Ok(&[])
    } else if first.is_null() || count > isize::MAX as usize / size_of::<T>() {
        Err(Code::CardscriptBadArgument)
    } else {
        // SAFETY: it is valid, so it has that many.
        Ok(unsafe { std::slice::from_raw_parts(first, count) })
    }
}
