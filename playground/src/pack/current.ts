/** The pack that this tab has open. */

import { computed, signal } from "@preact/signals";

import { Pack } from "./pack";

export const pack = signal(new Pack("", new Map()));
export const files = computed(() => pack.value.files.value);
