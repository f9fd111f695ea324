// Sends a transcript's requests to the WebAssembly server, which must reply byte for byte as the program did.
// Usage: node tests/wasm/replay.mjs SERVER.wasm TRANSCRIPT

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const [server, transcript] = process.argv.slice(2).map((path) => readFileSync(path));
// It is given no import, so it can have no clock, thread, file or entropy.
const { text, handle, memory } = (await WebAssembly.instantiate(server, {})).instance.exports;

function bytes(count) {
  const start = text(count);
  return Buffer.from(memory.buffer, start, count);
}

const exchanges = JSON.parse(transcript);
assert(exchanges.length > 0);
for (const [request, replies] of exchanges) {
  bytes(Buffer.byteLength(request)).write(request);
  assert.equal(bytes(handle()).toString(), replies, `the replies differ to ${request.slice(0, 200)}`);
}
console.log(`WebAssembly replies to ${exchanges.length} requests as the program does`);
