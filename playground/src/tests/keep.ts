/** "Keep as a test". */

import { report, tell } from "../app/notices";
import { part } from "../app/settings";
import { mark } from "../editor/panes";
import { pack } from "../pack/current";
import { engine, loaded, mistakes } from "../pack/loaded";
import { justPlayed, session } from "../table/current";
import type { Played } from "../table/session";

async function keep(played: Played): Promise<void> {
  const [its, history] = [pack.value, session.value?.history.value ?? []];
  if (mistakes.value) throw new Error("Mend the pack's mistakes first.");
  // What a test cannot set up, it plays from an earlier action. Those before an edit might now go another way.
  const last = history.indexOf(played);
  const isOlder = (it: Played) => it.fingerprint !== loaded.value?.fingerprint;
  const actions = history.slice(Math.min(history.slice(0, last + 1).findLastIndex(isOlder) + 1, last), last + 1);
  const from = { files: its.files.value, save: actions[0]?.save };
  const test = await engine.about(from, { WriteTest: actions.flatMap((it) => it.decisions) }, "Written");

  const path = [...its.files.value.keys()].find((it) => it.toLowerCase() === "tests.hex") ?? "tests.hex";
  const old = its.files.value.get(path) ?? "";
  if (typeof old !== "string") throw new Error(`Open ${path} and choose “Edit it as text” first.`);
  const before = old.trim() ? `${old.trimEnd()}\n\n` : "";
  its.write([path, before + test]);
  const show = () => {
    part.value = "Tests";
    mark({ file: path, line: before.split("\n").length, column: 1 });
  };
  if (part.value === "Tests") show();
  else tell({ text: `It is kept in ${path}, and passes.`, action: ["Show it", show] });
}

/** One at a time, so that each gets a name of its own. */
let queue = Promise.resolve();

export function keepAsTest(played = justPlayed.value): void {
  if (played) queue = queue.then(() => keep(played)).catch(report);
}
