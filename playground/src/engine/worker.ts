/** One server of the protocol. Its first message is the compiled engine, and each later one is a request. */

import type { Request } from "#cardscript/protocol";
import { Server } from "#cardscript/server";

import { Engine, initSync } from "../../generated/wasm/engine.js";

let server: Server | undefined;

onmessage = ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (server) {
    postMessage(server.send(data as Request).all);
  } else {
    initSync({ module: data });
    server = new Server(Engine.open(), []);
  }
};
