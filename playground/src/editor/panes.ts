/** Which files are on the screen, and what is marked in them. */

import { batch, computed, signal } from "@preact/signals";

import { beside, part } from "../app/settings";
import type { Help } from "../engine/editor";
import { files, onOtherPack } from "../pack/current";
import { isScripted } from "../pack/files";
import { draft } from "./checking";
import type { Place } from "./places";

const wanted = signal<string[]>([]);

export const paths = computed(() => [...files.value.keys()].sort((one, other) => one.localeCompare(other)));

/** One file, or two side by side. */
export const panes = computed(() => {
  const there = wanted.value.filter((path) => files.value.has(path));
  const scripts = paths.value.filter(isScripted);
  const first = scripts.find((path) => /card|spell|action|charm/.test(path)) ?? scripts[0] ?? paths.value[0];
  return there.length > 0 || first === undefined ? there : [first];
});

/** A place to scroll to and mark. With `takesCursor`, one to go on typing at. */
export const marked = signal<(Place & { takesCursor?: boolean }) | undefined>(undefined);

/** The definition that the cursor is in. */
export const subject = signal<Help | undefined>(undefined);

/** A file that is opened takes the first pane, unless it is in the other. */
export function openFile(path: string): void {
  if (!panes.value.includes(path)) wanted.value = [path, ...panes.value.slice(1)];
}

export function openBeside(path: string): void {
  wanted.value = [...new Set([panes.value[0] ?? path, path])];
}

export function closePane(path: string): void {
  wanted.value = panes.value.filter((it) => it !== path);
}

export function mark(place: Place | undefined, takesCursor = false): void {
  batch(() => {
    const file = place?.file;
    // Beside another part there is room for only the first pane.
    if (file && part.peek() !== "Editor" && file !== panes.peek()[0]) wanted.value = [file];
    else if (file) openFile(file);
    marked.value = place && { ...place, takesCursor };
  });
}

/** Brings the editor up if it is not there, with the cursor at that place. */
export function show(place: Place): void {
  const isThere = ["Why", "Tests"].includes(part.value) || (part.value === "Table" && beside.value === "yes");
  batch(() => {
    if (!isThere || !document.querySelector(".editor")?.checkVisibility()) part.value = "Editor";
    mark(place, true);
  });
}

export async function showDefinition(kind: string, id: string): Promise<void> {
  show((await draft().ask({ Locate: [kind, id] }, "Located")) ?? {});
}

onOtherPack(() => {
  [wanted.value, marked.value, subject.value] = [[], undefined, undefined];
});
