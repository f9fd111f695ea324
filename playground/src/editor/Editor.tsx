import "./editor.css";

import { WandSparkles, X } from "lucide-preact";

import { Button, Select } from "../app/controls";
import { part } from "../app/settings";
import { files } from "../pack/current";
import { isScripted } from "../pack/files";
import { format } from "./assist";
import { Binary } from "./Binary";
import { Code } from "./Code";
import { FileList, FileTools } from "./FileList";
import { closePane, openBeside, openFile, panes, paths } from "./panes";
import { Problems } from "./Problems";
import { Subject } from "./Subject";

/** Beside another part it has only one file, and the problems. */
export function Editor() {
  const isAlone = part.value === "Editor";
  const shown = panes.value.slice(0, isAlone ? 2 : 1);
  return (
    <section class={`editor ${isAlone ? "alone" : ""}`} aria-label="Editor">
      {isAlone && <FileList />}
      <div class="panes">
        {shown.map((path, at) => (
          <Pane key={path} path={path} isSecond={at > 0} />
        ))}
      </div>
      <Problems />
      {isAlone && <Subject />}
    </section>
  );
}

function Pane({ path, isSecond }: { path: string; isSecond: boolean }) {
  const holds = files.value.get(path);
  const options = paths.value.map((it) => [it, it] as const);
  const onChange = (next: string) => {
    if (!isSecond && next === panes.value[1]) closePane(path);
    else (isSecond ? openBeside : openFile)(next);
  };
  return (
    <div class="pane">
      <div class="toolbar">
        <Select label={isSecond ? "Second file" : "File"} isBare value={path} options={options} onChange={onChange} />
        <span class="grow" />
        {typeof holds === "string" && isScripted(path) && (
          <Button
            icon={WandSparkles}
            label="Format"
            look="tool"
            title="Format (Shift+Alt+F)"
            onClick={() => void format(path)}
          />
        )}
        {part.value === "Editor" && <FileTools path={path} />}
        {isSecond && <Button icon={X} label="Close the second file" look="icon" onClick={() => closePane(path)} />}
      </div>
      {typeof holds === "string" ? <Code path={path} /> : holds && <Binary path={path} bytes={holds} />}
    </div>
  );
}
