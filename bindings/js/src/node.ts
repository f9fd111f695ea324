/** The package as Node imports it, with what needs a file system. */

import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

import { init, readWith } from "./init.js";
import type { Files } from "./pack.js";
import { folder_loads } from "./wasm/engine.js";

export * from "./index.js";

// Node cannot fetch a file.
readWith(() => readFile(new URL("wasm/engine_bg.wasm", import.meta.url)));

/** The files of the pack or the mod in a folder, without its art, notes and backups. Links are followed. */
export async function readFolder(folder: string): Promise<Files> {
  await init();
  const paths = (await readdir(folder, { recursive: true })).map((path) => path.replaceAll("\\", "/"));
  const files = new Map<string, Uint8Array>();
  for (const path of paths.filter(folder_loads)) {
    files.set(path, await readFile(join(folder, path)));
  }
  return Object.fromEntries(files);
}
