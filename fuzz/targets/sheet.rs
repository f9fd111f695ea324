//! A sheet is refused, or else is used as any pack is.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    cardscript_fuzz::use_pack(if bytes.starts_with(b"PK") { "cards.xlsx" } else { "cards.csv" }, bytes);
});
