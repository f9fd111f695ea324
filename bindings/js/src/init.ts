import instantiate from "./wasm/engine.js";

type Source = string | URL | Response | Uint8Array | ArrayBuffer | WebAssembly.Module;

let read: (() => Promise<Source>) | undefined;
let ready: Promise<unknown> | undefined;

/** @internal */
export function readWith(reader: () => Promise<Source>): void {
  read = reader;
}

/**
 * Loads the WebAssembly, once. `Pack.load` does that by itself, from beside this file: call this first only to start
 * early, or if you serve `cardscript/engine.wasm` from somewhere else.
 */
export async function init(source?: Source): Promise<void> {
  const given = source ?? (ready ? undefined : read?.());
  ready ??= instantiate(given === undefined ? undefined : { module_or_path: given }).catch((error: unknown) => {
    // A download that has failed can be tried again.
    ready = undefined;
    throw error;
  });
  await ready;
}
