/** A pack's files, and what can be done to one. */

import {
  Columns2,
  FileCode,
  FileImage,
  FilePlus,
  FileSpreadsheet,
  FileText,
  Pencil,
  Trash2,
  Upload,
} from "lucide-preact";

import { Button, Picker, useFirst } from "../app/controls";
import { counted, report, tell } from "../app/notices";
import { files, pack } from "../pack/current";
import { checked, extension, type Holds, isPicture, isScripted, isSheet } from "../pack/files";
import { type Picked, read } from "../pack/transfer";
import { problems } from "./checking";
import { openBeside, openFile, panes, paths } from "./panes";

/** Makes those changes, with a way back. */
export function change(text: string, ...changes: [string, Holds | undefined][]): void {
  const it = pack.value;
  const before = changes.map(([path]): [string, Holds | undefined] => [path, it.files.value.get(path)]);
  const added = changes.flatMap(([path, holds]): [string, Holds][] => (holds === undefined ? [] : [[path, holds]]));
  try {
    checked([...[...it.files.value].filter(([path]) => !changes.some(([other]) => other === path)), ...added]);
  } catch (error) {
    report(error);
    return;
  }
  it.write(...changes);
  if (added[0]) openFile(added[0][0]);
  // A file that has been edited since is left as it is.
  const undo = () => it.write(...before.filter(([path], at) => it.files.value.get(path) === changes[at]?.[1]));
  tell({ text, action: ["Undo", undo] });
}

/** A name that no file has, unless the visitor gives up. */
function askForName(question: string, first: string): string | undefined {
  const typed = prompt(question, first)?.trim();
  const path = typed && (extension(typed) ? typed : `${typed}.hex`);
  if (!path || !files.value.has(path)) return path;
  if (path !== first) report(`There is a file ${path} already.`);
}

function add(): void {
  const path = askForName("The new file's name", "");
  if (path) change(`${path} is added.`, [path, ""]);
}

async function upload(all: Picked[]): Promise<void> {
  const found = await read(all);
  const replaced = found.filter(([path]) => files.value.has(path)).map(([path]) => path);
  if (replaced.length > 0 && !confirm(`Replace ${replaced.join(", ")}?`)) return;
  change(`${counted(found.length, "file")} added.`, ...found);
}

export function FileTools({ path }: { path: string }) {
  const rename = () => {
    const next = askForName("The file's new name", path);
    if (next) change(`${path} is now ${next}.`, [next, files.value.get(path)], [path, undefined]);
  };
  return (
    <>
      <span class="without-list">
        <Adding />
      </span>
      <Button icon={Pencil} label={`Rename ${path}`} look="icon" onClick={rename} />
      {files.value.size > 1 && (
        <Button
          icon={Trash2}
          label={`Delete ${path}`}
          look="icon"
          onClick={() => change(`${path} is deleted.`, [path, undefined])}
        />
      )}
    </>
  );
}

function Adding() {
  return (
    <>
      <Button icon={FilePlus} label="New file" look="icon" onClick={add} />
      <Picker
        icon={Upload}
        label="Add art or other files"
        look="icon"
        onPick={(all) => void upload(all).catch(report)}
      />
    </>
  );
}

export function FileList() {
  const [shown, more] = useFirst(paths.value, 200);
  return (
    <nav class="files" aria-label="Files">
      <div class="toolbar">
        <h2 class="grow">Files</h2>
        <Adding />
      </div>
      <ul>
        {shown.map((path) => {
          const Icon = isScripted(path)
            ? FileCode
            : isPicture(path)
              ? FileImage
              : isSheet(path)
                ? FileSpreadsheet
                : FileText;
          const errors = problems.value.filter((it) => it.file === path && it.severity === "error").length;
          const isShown = panes.value.includes(path);
          return (
            <li key={path}>
              <button type="button" aria-current={isShown} onClick={() => openFile(path)}>
                <Icon size={15} />
                <span>{path}</span>
                {errors > 0 && (
                  <span class="count bad" role="img" aria-label={counted(errors, "mistake")}>
                    {errors}
                  </span>
                )}
              </button>
              {!isShown && (
                <Button icon={Columns2} label={`Open ${path} beside`} look="icon" onClick={() => openBeside(path)} />
              )}
            </li>
          );
        })}
      </ul>
      {more}
    </nav>
  );
}
