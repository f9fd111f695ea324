//! Bauble, as a game's own data and as a pack.

#![no_main]

use cardscript::formats::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Format::Bauble.read(bytes).map_err(|error| error.to_string());
    cardscript_fuzz::use_pack("pack.bauble", bytes);
});
