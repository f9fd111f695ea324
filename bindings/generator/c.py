"""The codes of the C library. `cbindgen` puts them in the header."""

from .model import NOTICE, Schema, wrap

OWN = [
    ("Panic", -3, "The engine has a fault. The server can only be closed."),
    ("InUse", -2, "The server is carrying out a request, on another thread or around this handler."),
    ("BadArgument", -1, "A pointer is null, a name or a path is not UTF-8, a server is closed, or a call is over."),
    ("Ok", 0, "It was carried out."),
]


def files(schema: Schema) -> dict[str, list[str]]:
    refusals = [(it.name, number, it.doc) for number, it in enumerate(schema.choices["Code"].variants, 1)]
    lines = [f"//! {NOTICE}", "", "use std::ffi::{CStr, c_int};", "", "use cardscript::protocol;", ""]
    lines += ["/// How a call went. Those above 0 are the protocol's refusals, which leave the game as it was."]
    lines += ["#[derive(Clone, Copy, Debug, PartialEq, Eq)]", "#[repr(C)]", "pub enum Code {"]
    for name, number, doc in OWN + refusals:
        lines += [*wrap(doc, "    /// "), f"    Cardscript{name} = {number},"]
    lines += ["}", "", "impl From<protocol::Code> for Code {", "    fn from(code: protocol::Code) -> Self {"]
    lines += ["        match code {"]
    lines += [f"            protocol::Code::{name} => Self::Cardscript{name}," for name, _, _ in refusals]
    lines += ["            _ => Self::CardscriptPanic,", "        }", "    }", "}", ""]
    lines += ["pub fn name(code: c_int) -> &'static CStr {", "    match code {"]
    lines += [f'        {number} => c"{name}",' for name, number, _ in OWN + refusals]
    return {"c/src/code.rs": [*lines, '        _ => c"Unknown",', "    }", "}"]}
