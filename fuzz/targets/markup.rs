//! JSON and XML are refused, or else write back and are used as any pack is.

#![no_main]

use cardscript::formats::Format;
use cardscript_fuzz::{rewrite, use_pack};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (format, name) = if bytes.starts_with(b"<") { (Format::Xml, "pack.xml") } else { (Format::Json, "pack.json") };
    if let Ok(value) = format.read(bytes) {
        rewrite(format, &value);
    }
    use_pack(name, bytes);
});
