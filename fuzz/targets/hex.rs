//! Hex is refused or else writes back, and formatting keeps its meaning.

#![no_main]

use cardscript::formats::{Format, decode, hex};
use cardscript_fuzz::rewrite;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Format::Hex.read(bytes) {
        Ok(value) => rewrite(Format::Hex, &value),
        Err(error) => drop(error.to_string()),
    }
    hex::Reader::new(bytes).for_each(drop);
    let Ok(text) = decode(bytes) else { return };
    let messages = |text| hex::messages(text).flatten().collect::<Vec<_>>();
    let before = messages(&text);
    if let Ok(tidy) = hex::reformat(&text) {
        assert_eq!(messages(&tidy), before);
        assert_eq!(hex::comments(&tidy).count(), hex::comments(&text).count());
        assert_eq!(hex::reformat(&tidy).unwrap(), tidy);
    }
});
