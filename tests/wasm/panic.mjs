// A panic is a trap in WebAssembly. The game that it cuts short must refuse to go on until it is rolled back.
// Usage: node tests/wasm/panic.mjs PANIC.wasm

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const module = await WebAssembly.compile(readFileSync(process.argv[2]));

for (const panic of ["panic_in_an_action", "panic_in_an_edit"]) {
  for (const wayOut of ["resolves", "cancels"]) {
    const calls = (await WebAssembly.instantiate(module, {})).exports;
    const host = calls.start();
    assert.throws(() => calls[panic](host), WebAssembly.RuntimeError);
    for (const check of ["refuses", wayOut, "goes_on_from_before"]) {
      assert(calls[check](host), `after ${panic}, not so: ${check}`);
    }
  }
}
console.log("WebAssembly rolls back what a panic has cut short");
