/** "Keep as a test". */

import { report, tell } from "../app/notices";
import { part } from "../app/settings";
import { mark } from "../editor/panes";
import { pack } from "../pack/current";
import { engine, loaded } from "../pack/loaded";
import { justPlayed, session } from "../table/current";
import type { Played } from "../table/session";

async function keep(played: Played): Promise<void> {
  const [its, history, files] = [pack.value, session.value?.history.value ?? [], loaded.value?.files];
  if (!files) return;
  // What a test cannot set up, it plays from an earlier action. Those before an edit might now go another way.
  const last = history.indexOf(played);
  const first = played.files === files ? history.slice(0, last).findLastIndex((it) => it.files !== files) + 1 : last;
  const actions = history.slice(first, last + 1);
  await engine.load(files);
  const opened = engine.send({ Load: (actions[0] as Played).save });
  const [, test] = await Promise.all([
    opened,
    engine.ask({ WriteTest: actions.flatMap((it) => it.decisions) }, "Written"),
  ]);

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

export function keepAsTest(played = justPlayed.value): void {
  if (played) keep(played).catch(report);
}
