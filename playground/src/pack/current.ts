/** The pack that this tab has open. */

import { computed, effect, signal, untracked } from "@preact/signals";

import { Pack } from "./pack";

export const pack = signal(new Pack("", new Map()));
export const files = computed(() => pack.value.files.value);

/** For what belongs to one pack, and is forgotten with it. */
export function onOtherPack(forget: () => void): void {
  effect(() => {
    if (pack.value.id) untracked(forget);
  });
}
