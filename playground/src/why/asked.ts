/** Which action is being explained. */

import { computed, signal } from "@preact/signals";

import { part } from "../app/settings";
import { justPlayed, session } from "../table/current";
import type { Played } from "../table/session";

/** It holds until something else is played. */
const picked = signal<{ played: Played; then?: Played } | undefined>(undefined);

export const asked = computed(() => {
  const { played, then } = picked.value ?? {};
  return played && then === justPlayed.value && session.value?.history.value.includes(played)
    ? played
    : justPlayed.value;
});

export function explain(played: Played): void {
  picked.value = { played, then: justPlayed.value };
  part.value = "Why";
}
