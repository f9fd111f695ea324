//! Runs `cbindgen` and `wasm-bindgen` at the versions in the lock file, so that nobody has to install them.

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use cbindgen::{Builder, Config};
use lzma_rust2::{CheckType, XzOptions, XzWriter};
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
        [job, wasm, folder] if job == "packed-wasm" => bind(wasm, folder, true).and_then(|()| pack(folder.as_ref())),
        _ => Err("usage: tools header | tools wasm FILE FOLDER | tools packed-wasm FILE FOLDER".into()),
    }
}

/// The script of a module that is to be packed does not fetch it.
fn bind(wasm: &str, folder: &str, is_packed: bool) -> Done {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("engine").web(true)?.typescript(true).omit_default_module_path(is_packed);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}

/// For the playground. xz leaves 70% of what gzip would, and asks nothing of the file host.
fn pack(folder: &Path) -> Done {
    let mut options = XzOptions::with_preset(9);
    options.set_check_sum_type(CheckType::Crc32);
    // Code is not aligned, and a browser need not set aside more memory than the module has bytes.
    let lzma = &mut options.lzma_options;
    (lzma.lc, lzma.pb, lzma.nice_len, lzma.depth_limit, lzma.dict_size) = (4, 0, 273, 512, 8 << 20);
    let mut packed = XzWriter::new(File::create(folder.join("engine.wasm.xz"))?, options)?;
    packed.write_all(&fs::read(folder.join("engine_bg.wasm"))?)?;
    packed.finish()?;
    Ok(())
}
