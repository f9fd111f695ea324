// Puts the sources of `bindings/js` into `generated/`, beside the engine that `npm run compile` has built.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";

rmSync("generated", { recursive: true, force: true });
cpSync("../bindings/js/src", "generated", { recursive: true });
const wasm = "../bindings/target/editor/wasm32-unknown-unknown/small/cardscript_js.wasm";
const tools = ["run", "-q", "--locked", "--manifest-path", "../bindings/tools/Cargo.toml", "--"];
execFileSync("cargo", [...tools, "packed-wasm", wasm, "generated/wasm"], { stdio: "inherit" });
