/** Where a pack is chosen. It is also what a first visit shows. */

import { FileUp, FolderOpen, GraduationCap, Pencil, Plus, Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";

import { Art } from "../card/Art";
import { pack } from "../pack/current";
import { deletePack, Pack } from "../pack/pack";
import { newGame, sample, SAMPLES } from "../pack/samples";
import { type Kept, list } from "../pack/store";
import { open, type Picked } from "../pack/transfer";
import { startTour } from "../tour/steps";
import { isLibraryOpen, keepAndSwitchTo, switchTo } from "./arrive";
import { Button, Dialog, Picker } from "./controls";
import { messageOf } from "./notices";

const EMBLEMS = ["attack", "spell", "money", "heart", "wager"];

export function Library() {
  const [kept, setKept] = useState<Kept[]>([]);
  const [problem, setProblem] = useState<string>();
  const attempt = (work: Promise<unknown>) =>
    void work.then(list).then(setKept, (error: unknown) => setProblem(messageOf(error)));
  useEffect(() => attempt(Promise.resolve()), []);
  const onPick = (files: Picked[]) => attempt(open(files).then(keepAndSwitchTo));

  return (
    <Dialog title="Packs" class="library" onClose={() => (isLibraryOpen.value = false)}>
      <section class="welcome">
        <div>
          <h3>Write a card. Play it at once.</h3>
          <p>Everything runs in this browser, and your work stays in it. There is nothing to install.</p>
          <Button icon={GraduationCap} label="Take the five-minute tour" look="main" autofocus onClick={startTour} />
        </div>
        <pre aria-hidden="true">
          <b>Card</b>(nettle, {"{\n  "}Script: "[<i>DAMAGE</i>: 4]{"\n           "}[<i>APPLY</i>: 2 <u>poison</u>]"
          {"\n})"}
        </pre>
      </section>
      <div class="row">
        <Button icon={Plus} label="New game" onClick={() => keepAndSwitchTo(newGame())} />
        <Picker icon={FolderOpen} label="Open a folder" isFolder onPick={onPick} />
        <Picker icon={FileUp} label="Open a zip or a spreadsheet" onPick={onPick} />
      </div>
      {problem && (
        <p class="banner bad" role="alert">
          {problem}
        </p>
      )}
      {kept.length > 0 && <h3>Your packs</h3>}
      <ul class="kept">
        {kept.map((it) => (
          <Own key={it.id} kept={it} attempt={attempt} />
        ))}
      </ul>
      <h3>Sample games</h3>
      <ul class="samples">
        {SAMPLES.map(({ id, name, about }, at) => (
          <li>
            <button type="button" onClick={() => switchTo(sample(id) as Pack)}>
              <Art id={id} words={EMBLEMS.slice(at, at + 1)} />
              <strong>{name}</strong>
              <span>{about}</span>
            </button>
          </li>
        ))}
      </ul>
      <small class="faint">
        cardscript is under the MIT or Apache 2.0 licence. English plurals are from Wiktionary, under CC BY-SA.{" "}
        <a href="./licences.txt">Other licences</a>
      </small>
    </Dialog>
  );
}

function Own({ kept: { id, name, time }, attempt }: { kept: Kept; attempt: (work: Promise<unknown>) => void }) {
  const isOpen = id === pack.value.id;
  const find = async () => {
    const found = isOpen ? pack.value : await Pack.kept(id);
    if (!found) throw new Error("That pack was deleted in another tab.");
    return found;
  };
  const rename = () => {
    const next = prompt("The pack's name", name)?.trim();
    if (next) attempt(find().then((it) => it.rename(next)));
  };
  const remove = () => {
    if (!confirm(`Delete “${name}” from this browser? That cannot be undone.`)) return;
    attempt(deletePack(id).then(() => (isOpen ? pack.value.catchUp() : undefined)));
  };
  return (
    <li>
      <button type="button" aria-current={isOpen} onClick={() => attempt(find().then(switchTo))}>
        <strong>{name}</strong>
        <span>{new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}</span>
      </button>
      <Button icon={Pencil} label={`Rename ${name}`} look="icon" onClick={rename} />
      <Button icon={Trash2} label={`Delete ${name}`} look="icon" onClick={remove} />
    </li>
  );
}
