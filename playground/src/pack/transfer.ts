/** Packs from and to the visitor's disk. */

import { unzipSync, zipSync } from "fflate";

import { checked, checkSize, type Files, fromBytes, type Holds, isSheet, toBytes } from "./files";
import { Pack } from "./pack";

/** A file that was picked or dropped, with its path from the folder that was. */
export type Picked = [path: string, file: File];

/** What systems and tools leave in a folder. */
const isLitter = (path: string) => /(^|\/)(\.[^./]|~\$|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/i.test(path);

export const picked = (list: FileList | null): Picked[] =>
  Array.from(list ?? [], (file) => [file.webkitRelativePath || file.name, file]);

export async function dropped({ items }: DataTransfer): Promise<Picked[]> {
  const all: Picked[] = [];
  const due = Array.from(items, (item) => item.webkitGetAsEntry());
  for (const entry of due) {
    checkSize(all.length, 0);
    if (!entry || entry.name.startsWith(".")) continue;
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      all.push([entry.fullPath.slice(1), file]);
      continue;
    }
    // A folder is listed in parts, of which the last is empty.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let part = await next(); part.length > 0; part = await next()) due.push(...part);
  }
  return all;
}

export async function read(all: Picked[]): Promise<[string, Holds][]> {
  const wanted = all.filter(([path]) => !isLitter(path));
  checkSize(
    wanted.length,
    wanted.reduce((sum, [, file]) => sum + file.size, 0),
  );
  return Promise.all(
    wanted.map(async ([path, file]) => [path, fromBytes(path, new Uint8Array(await file.arrayBuffer()))]),
  );
}

function unzip(zip: Uint8Array): [string, Holds][] {
  let [count, bytes] = [0, 0];
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    const isWanted = !/[\\/]$/.test(name) && !isLitter(name);
    if (isWanted) checkSize(++count, (bytes += originalSize));
    return isWanted;
  };
  // Some of Windows' tools write paths with backslashes.
  const plain = (path: string) => path.replaceAll("\\", "/").replace(/^\.\//, "");
  return Object.entries(unzipSync(zip, { filter })).map(([path, holds]) => [plain(path), fromBytes(path, holds)]);
}

/** A folder, a zip of one, a spreadsheet or some files. */
export async function open(all: Picked[]): Promise<Pack> {
  let found = await read(all);
  const [first = "", holds = ""] = found[0] ?? [];
  let name = first.replace(/\.[^./]*$/, "");
  if (found.length === 1 && /\.zip$/i.test(first)) found = unzip(toBytes(holds));
  for (let top; (top = /^[^/]+\//.exec(found[0]?.[0] ?? "")?.[0]);) {
    const folder = top;
    if (!found.every(([path]) => path.startsWith(folder))) break;
    [name, found] = [folder.slice(0, -1), found.map(([path, it]) => [path.slice(folder.length), it])];
  }
  const paths = found.map(([path]) => path);
  if (!paths.some((path) => /\.(hex|bauble|json|xml|bits)$/i.test(path))) {
    const includes = paths.filter(isSheet).map((path) => `IncludeResource(${JSON.stringify(path)})\n`);
    if (includes.length === 0) throw new Error("There is no pack in that: it has no .hex file and no spreadsheet.");
    found.push([
      "game.hex",
      `# The cards come from the spreadsheet. The rest of the game goes here.\n\n${includes.join("")}`,
    ]);
  }
  return new Pack(name, checked(found));
}

/** The files lie in one folder, as they would in a zip of the pack's own. */
export function download(name: string, files: Files): void {
  const folder =
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "pack";
  const zip = zipSync(Object.fromEntries([...files].map(([path, holds]) => [`${folder}/${path}`, toBytes(holds)])));
  const href = URL.createObjectURL(new Blob([zip], { type: "application/zip" }));
  Object.assign(document.createElement("a"), { href, download: `${folder}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
