/** The engine's WebAssembly, which is fetched and compiled once for all workers. */

import { signal } from "@preact/signals";
import { XzReadableStream } from "xz-decompress";

import packed from "../../generated/wasm/engine.wasm.xz?url";

export const loading = signal<"waiting" | "ready" | Error>("waiting");

async function compile(): Promise<WebAssembly.Module> {
  const { ok, status, body } = await fetch(packed);
  if (!ok || !body) throw new Error(`the site answered ${status}`);
  return WebAssembly.compile(await new Response(new XzReadableStream(body)).arrayBuffer());
}

export const compiled = compile();

compiled.then(
  () => (loading.value = "ready"),
  (error: unknown) => (loading.value = error instanceof Error ? error : new Error(String(error))),
);
