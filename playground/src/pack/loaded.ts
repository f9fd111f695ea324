/** The open pack as it last loaded without a mistake. Everything but the editor shows this one. */

import { computed, effect, signal } from "@preact/signals";

import type { Definition, Description, OpenPack, Diagnostic } from "#cardscript/protocol";

import { messageOf } from "../app/notices";
import type { CardSet, Printed, PlanNames } from "../engine/editor";
import { coalesced, Engine, Refusal, type Request } from "../engine/engine";
import { files, pack } from "./current";
import type { Files } from "./files";
import type { Pack } from "./pack";

export interface Loaded extends CardSet, PlanNames {
  pack: Pack;
  files: Files;
  description: Description;
  /** It stays the same while the pack plays the same. */
  fingerprint: string;
  languages: string[];
  /** The tag of the one that its words are in. */
  language: string;
  byId: Map<string, Printed>;
  resources: Map<string, Definition>;
}

/** Typing has paused for this long before the pack is loaded. */
const PAUSE = 250;

/** It also runs tests and explains actions, so that the editor's own engine never waits for those. */
export const engine = new Engine();

const latest = signal<Loaded | undefined>(undefined);
const refusal = signal<{ pack: Pack; problems: Diagnostic[] } | undefined>(undefined);

/** The language that the visitor has chosen, which a pack may lack. */
export const language = signal("en");
export const loaded = computed(() => (latest.value?.pack === pack.value ? latest.value : undefined));
/** Why the files do not load as they are now, if they do not. */
export const mistakes = computed(() => (refusal.value?.pack === pack.value ? refusal.value.problems : undefined));

const load = coalesced(async () => {
  const its = { pack: pack.value, files: files.value };
  try {
    const [{ languages, fingerprint }] = (await engine.about(its, "Packs", "Packs")) as [OpenPack];
    const tag = languages.includes(language.value) ? language.value : "en";
    const worded = (request: Request): Request => ({ In: [tag, request] });
    const [description, set, planNames] = await Promise.all([
      engine.about(its, worded({ Describe: null }), "Description"),
      engine.ask(worded("Print"), "CardSet"),
      engine.ask("PlanNames", "PlanNames"),
    ]);
    const byId = new Map(set.cards.map((it) => [it.card.kind, it]));
    const resources = new Map(description.resources?.map((it) => [it.id, it]));
    refusal.value = undefined;
    latest.value = {
      ...its,
      ...set,
      ...planNames,
      description,
      fingerprint,
      languages,
      language: tag,
      byId,
      resources,
    };
  } catch (error) {
    const all = error instanceof Refusal ? error.failure.diagnostics : undefined;
    const problems = all?.filter((it) => it.severity === "error") ?? [{ severity: "error", message: messageOf(error) }];
    refusal.value = { pack: its.pack, problems };
  }
});

effect(() => {
  const isEdit = files.value.size > 0 && language.value === loaded.peek()?.language;
  const timer = setTimeout(load, isEdit ? PAUSE : 0);
  return () => clearTimeout(timer);
});
