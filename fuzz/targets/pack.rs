//! A pack is refused, or else is described, tested, played and saved.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cardscript_fuzz::use_pack("pack.hex", bytes));
