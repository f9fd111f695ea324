//! Each line is a request, in Hex or JSON, to a server that has two games under way.

#![no_main]

use cardscript_fuzz::{SERVER, ask};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut server = SERVER.copy(|| 0);
    bytes.split(|&byte| byte == b'\n').take(16).for_each(|request| ask(&mut server, request));
});
