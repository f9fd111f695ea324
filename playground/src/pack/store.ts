/** The visitor's packs, in the browser's own database. Every tab of the site shares it. */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

import type { Holds } from "./files";

export interface Kept {
  id: string;
  name: string;
  /** When it was last changed. */
  time: number;
}

/** Each writing of a file has a new stamp, by which a tab can tell that another has written since it last read. */
export interface Stamped {
  holds: Holds;
  stamp: string;
}

interface Schema extends DBSchema {
  packs: { key: string; value: Kept };
  files: { key: [pack: string, path: string]; value: Stamped };
}

let database: IDBPDatabase<Schema> | undefined;

function opened(): IDBPDatabase<Schema> {
  if (!database) throw new Error("this browser gives the site no storage");
  return database;
}

/** Without storage the playground still works, and says that it cannot save. */
export async function connect(): Promise<void> {
  const upgrade = (it: IDBPDatabase<Schema>) => {
    it.createObjectStore("packs", { keyPath: "id" });
    it.createObjectStore("files");
  };
  try {
    database = await openDB<Schema>("cardscript-playground", 1, { upgrade });
  } catch {
    database = undefined;
  }
}

export const newId = (): string => crypto.getRandomValues(new Uint32Array(3)).join("-");

const filesOf = (id: string) => IDBKeyRange.bound([id], [id, []]);

/** The latest first. */
export async function list(): Promise<Kept[]> {
  return ((await database?.getAll("packs")) ?? []).sort((one, other) => other.time - one.time);
}

export async function read(id: string): Promise<{ kept: Kept; files: Map<string, Stamped> } | undefined> {
  if (!database) return undefined;
  const transaction = database.transaction(["packs", "files"]);
  const files = transaction.objectStore("files");
  const [kept, keys, all] = await Promise.all([
    transaction.objectStore("packs").get(id),
    files.getAllKeys(filesOf(id)),
    files.getAll(filesOf(id)),
  ]);
  return kept && { kept, files: new Map(keys.map(([, path], at) => [path, all[at] as Stamped])) };
}

/**
 * Writes or removes those files, and gives what each held before. All of it is handed to the browser at once, with no
 * waiting in between, so it is kept even if the page closes straight away.
 */
export async function write(kept: Kept, changes: [string, Stamped | undefined][]): Promise<(Stamped | undefined)[]> {
  const transaction = opened().transaction(["packs", "files"], "readwrite");
  const files = transaction.objectStore("files");
  const before = Promise.all(changes.map(([path]) => files.get([kept.id, path])));
  const written = changes.map(([path, it]) => (it ? files.put(it, [kept.id, path]) : files.delete([kept.id, path])));
  const named = transaction.objectStore("packs").put(kept);
  transaction.commit();
  return (await Promise.all([before, transaction.done, named, ...written]))[0];
}

export async function remove(id: string): Promise<void> {
  const transaction = opened().transaction(["packs", "files"], "readwrite");
  const removed = [transaction.objectStore("packs").delete(id), transaction.objectStore("files").delete(filesOf(id))];
  await Promise.all([...removed, transaction.done]);
}
