//! Makes the playground's WebAssembly a small download on any file host: xz leaves 70% of what gzip would.

use std::convert::Infallible;
use std::error::Error;
use std::io::Write;

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

pub fn pack(wasm: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut module = Module::new();
    Order::of(wasm)?.parse_core_module(&mut module, Parser::new(0), wasm)?;
    let mut options = XzOptions::with_preset(9);
    options.set_check_sum_type(CheckType::Crc32);
    // Code is not aligned, and a browser need not set aside more memory than the module has bytes.
    let lzma = &mut options.lzma_options;
    (lzma.lc, lzma.lp, lzma.pb, lzma.nice_len, lzma.depth_limit, lzma.dict_size) = (4, 0, 0, 273, 512, 8 << 20);
    let mut packed = XzWriter::new(Vec::new(), options)?;
    packed.write_all(module.as_slice())?;
    Ok(packed.finish()?)
}

/// The module's functions, sorted by their bytes. The copies of a generic function then lie together, and pack better.
struct Order {
    /// Where each of its own functions was, in the new order.
    old_places: Vec<usize>,
    /// The new index of each function. Those that it imports come first, and stay.
    new_indexes: Vec<u32>,
}

type Done = Result<(), reencode::Error>;

impl Order {
    fn of(wasm: &[u8]) -> wasmparser::Result<Self> {
        let (mut imported, mut bodies) = (0, Vec::new());
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(all) => {
                    imported = all.into_imports().flatten().filter(|it| matches!(it.ty, TypeRef::Func(_))).count();
                }
                Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
                _ => {}
            }
        }
        let mut old_places: Vec<_> = (0..bodies.len()).collect();
        old_places.sort_by_key(|&place| bodies[place]);
        let mut new_indexes: Vec<_> = (0..).take(imported + bodies.len()).collect();
        (imported as u32..).zip(&old_places).for_each(|(new, old)| new_indexes[imported + old] = new);
        Ok(Self { old_places, new_indexes })
    }

    fn sorted<T: Clone>(&self, all: impl IntoIterator<Item = wasmparser::Result<T>>) -> wasmparser::Result<Vec<T>> {
        let all = all.into_iter().collect::<Result<Vec<_>, _>>()?;
        Ok(self.old_places.iter().map(|&place| all[place].clone()).collect())
    }
}

impl Reencode for Order {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, reencode::Error> {
        Ok(self.new_indexes[old as usize])
    }

    fn parse_function_section(&mut self, out: &mut FunctionSection, types: FunctionSectionReader<'_>) -> Done {
        self.sorted(types)?.into_iter().for_each(|its_type| _ = out.function(its_type));
        Ok(())
    }

    fn parse_code_section(&mut self, out: &mut CodeSection, bodies: CodeSectionReader<'_>) -> Done {
        self.sorted(bodies)?.into_iter().try_for_each(|body| self.parse_function_body(out, body))
    }
}
