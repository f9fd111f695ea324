//! Runs `cbindgen` and `wasm-bindgen` at the versions in the lock file, so that nobody has to install them.

mod pack;

use std::error::Error;
use std::fs;
use std::path::Path;

use cbindgen::{Builder, Config};
use wasm_bindgen_cli_support::Bindgen;

type Done = Result<(), Box<dyn Error>>;

fn main() -> Done {
    let bindings = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [job] if job == "header" => {
            let config = Config::from_file(bindings.join("c/cbindgen.toml"))?;
            let header = Builder::new().with_config(config).with_src(bindings.join("c/src/lib.rs")).generate()?;
            header.write_to_file(bindings.join("c/include/cardscript.h"));
            Ok(())
        }
        [job, wasm, folder] if job == "wasm" => bind(wasm, folder, false),
        [job, wasm, folder] if job == "packed-wasm" => {
            bind(wasm, folder, true)?;
            let packed = pack::pack(&fs::read(Path::new(folder).join("engine_bg.wasm"))?)?;
            Ok(fs::write(Path::new(folder).join("engine.wasm.xz"), packed)?)
        }
        _ => Err("usage: tools header | tools wasm FILE FOLDER | tools packed-wasm FILE FOLDER".into()),
    }
}

/// The script of a module that is to be packed does not fetch it.
fn bind(wasm: &str, folder: &str, is_packed: bool) -> Done {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("engine").web(true)?.typescript(true).omit_default_module_path(is_packed);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
