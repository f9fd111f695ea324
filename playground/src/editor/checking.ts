/** The mistakes of the files as they are typed. */

import { computed, effect, signal } from "@preact/signals";

import type { Diagnostic } from "#cardscript/protocol";

import { messageOf } from "../app/notices";
import { coalesced, Engine } from "../engine/engine";
import { files } from "../pack/current";
import type { Files } from "../pack/files";

const engine = new Engine();

/** The engine that knows the files as they are now. */
export const draft = (): Engine => engine.draft(files.peek());

/** The problems, and the files whose places they name. */
export const checked = signal<{ files: Files; problems: Diagnostic[] } | undefined>(undefined);
export const problems = computed(() => checked.value?.problems ?? []);

const check = coalesced(async () => {
  const its = files.peek();
  const failed = (error: unknown): Diagnostic[] => [{ severity: "error", message: messageOf(error) }];
  checked.value = { files: its, problems: await draft().ask("CheckDraft", "Diagnostics").catch(failed) };
});

effect(() => {
  if (files.value.size > 0) check();
  else checked.value = undefined;
});
