/** One server of the protocol. Its first message is the compiled engine, and each later one is a request. */

import type { Request } from "#cardscript/protocol";
import { Server } from "#cardscript/server";

import { Engine, initSync } from "../../generated/wasm/engine.js";

/** Laying out a name of a million letters would hold the page up. */
const LONGEST = 4000;
/** What is handed back, written to a file or may hold a picture, and is not laid out. */
const WHOLE = ["Saved", "Simulated", "Written", "data"];

function shorten(tree: object): void {
  for (const [key, it] of Object.entries(tree) as [string, unknown][]) {
    if (WHOLE.includes(key)) continue;
    if (typeof it === "string" && it.length > LONGEST) Reflect.set(tree, key, `${it.slice(0, LONGEST)}…`);
    else if (typeof it === "object" && it) shorten(it);
  }
}

let server: Server | undefined;

onmessage = ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (server) {
    const replies = server.send(data as Request).all;
    shorten(replies);
    postMessage(replies);
  } else {
    initSync({ module: data });
    server = new Server(Engine.open(), []);
  }
};
