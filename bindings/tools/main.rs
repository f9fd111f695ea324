//! Runs `cbindgen` and `wasm-bindgen` at the versions in the lock file, so that nobody has to install them.

use std::error::Error;
use std::path::Path;

use cbindgen::{Builder, Config};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let bindings = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [job] if job == "header" => {
            let config = Config::from_file(bindings.join("c/cbindgen.toml"))?;
            let header = Builder::new().with_config(config).with_src(bindings.join("c/src/lib.rs")).generate()?;
            header.write_to_file(bindings.join("c/include/cardscript.h"));
        }
        [job, wasm, folder] if job == "wasm" => {
            let mut bindgen = Bindgen::new();
            bindgen.input_path(wasm).out_name("engine").web(true)?.typescript(true).omit_default_module_path(false);
            bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;
        }
        _ => return Err("usage: tools header | tools wasm FILE FOLDER".into()),
    }
    Ok(())
}
