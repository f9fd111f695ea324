/** A file that is not edited as text: a picture, a spreadsheet, or text in another encoding. */

import { FileQuestionMark, FileSpreadsheet } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";

import { Button, Empty, Message } from "../app/controls";
import { messageOf, report } from "../app/notices";
import { files } from "../pack/current";
import { extension, type Holds, isPicture, isSheet, picture, withPlainLines } from "../pack/files";
import { draft } from "./checking";
import { ReadOnly } from "./Code";
import { change } from "./FileList";

/** The Hex takes the file's place, also in what includes it. */
function makeEditable(path: string, bytes: Uint8Array, text: string): void {
  if (!isSheet(path) && extension(path) !== "bits") {
    change(`${path} is now UTF-8.`, [path, text]);
    return;
  }
  const next = path.replace(/[^.]*$/, "hex");
  if (files.value.has(next)) {
    report(`There is a file ${next} already. Rename it first.`);
    return;
  }
  const [name, nextName] = [path, next].map((it) => it.replace(/.*\//, "")) as [string, string];
  const included = new RegExp(`(?<=Include\\w*\\(["'][^"'\\n]*(?<=["'/]))${name.replace(/\W/g, "\\$&")}(?=["'])`, "gi");
  const includers = [...files.value].flatMap(([its, holds]): [string, Holds][] => {
    const changed = typeof holds === "string" ? holds.replace(included, () => nextName) : holds;
    return changed === holds ? [] : [[its, changed]];
  });
  // The Hex lacks a sheet's notes and formulas. Under this name the sheet is kept, and not read.
  const kept: [string, Holds][] = isSheet(path) ? [[`${path}.old`, bytes]] : [];
  change(`${path} is now ${next}.`, [next, text], [path, undefined], ...kept, ...includers);
}

export function Binary({ path, bytes }: { path: string; bytes: Uint8Array }) {
  const [read, setRead] = useState<{ text?: string; why?: string }>({});
  useEffect(() => {
    if (isPicture(path)) return;
    draft()
      .ask({ Transcribe: path }, "Written")
      .then(
        (text) => setRead({ text: withPlainLines(text) }),
        (error: unknown) => setRead({ why: messageOf(error) }),
      );
  }, [path, bytes]);
  const { text, why } = read;
  if (isPicture(path)) {
    return (
      <div class="empty">
        <img class="picture" src={picture(files.value, path)} alt={path} />
        <p>
          To put it on a card, write <code>Data: {`{art: ${JSON.stringify(path)}}`}</code>
        </p>
      </div>
    );
  } else if (text === undefined) {
    return why ? (
      <Empty icon={FileQuestionMark} title="This file cannot be shown">
        <p>
          <Message text={why} />
        </p>
      </Empty>
    ) : null;
  }
  return (
    <>
      <p class="banner">
        <FileSpreadsheet size={16} />
        <span>This is how the engine reads the file. To change it, add a new version, or:</span>
        <Button label="Edit it as text" onClick={() => makeEditable(path, bytes, text)} />
      </p>
      <ReadOnly label={path} text={text} />
    </>
  );
}
