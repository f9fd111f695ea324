import "./app.css";

import { CircleAlert, LoaderCircle, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";

import { Balance } from "../balance/Balance";
import { Editor } from "../editor/Editor";
import { show } from "../editor/panes";
import { loading } from "../engine/module";
import { Gallery } from "../gallery/Gallery";
import { pack } from "../pack/current";
import { type Loaded, loaded, mistakes } from "../pack/loaded";
import { dropped, open } from "../pack/transfer";
import { Table } from "../table/Table";
import { Tests } from "../tests/Tests";
import { Tour } from "../tour/Tour";
import { Why } from "../why/Why";
import { isLibraryOpen, keepAndSwitchTo } from "./arrive";
import { Button, Empty, Message } from "./controls";
import { Header } from "./Header";
import { Library } from "./Library";
import { counted, messageOf, notice, report, sentence } from "./notices";
import { beside, type Part, part } from "./settings";

const SCREENS: Record<Exclude<Part, "Editor">, (props: { loaded: Loaded }) => ComponentChildren> = {
  Table,
  Why,
  Tests,
  Balance,
  Cards: Gallery,
};

function onDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "drop") dropped(event.dataTransfer).then(open).then(keepAndSwitchTo, report);
}

export function App() {
  const now = part.value;
  const hasEditor = ["Editor", "Why", "Tests"].includes(now) || (now === "Table" && beside.value === "yes");
  return (
    <div class="app" onDragOverCapture={onDrag} onDropCapture={onDrag}>
      <Header />
      <Tour />
      <main key={pack.value.id} data-part={now} class={hasEditor ? "with-editor" : ""}>
        {hasEditor && <Editor />}
        {now !== "Editor" && (
          <section key={now} class="screen" aria-label={now}>
            <Screen part={now} />
          </section>
        )}
      </main>
      {isLibraryOpen.value && <Library />}
      <Notices />
    </div>
  );
}

function Screen({ part: its }: { part: keyof typeof SCREENS }) {
  const [error, retry] = useErrorBoundary() as [unknown, () => void];
  const [Shown, it, all] = [SCREENS[its], loaded.value, mistakes.value];
  const first = all?.[0];
  const mend = first && <Button label="Show me" onClick={() => show(first)} />;
  if (error) {
    return (
      <Empty icon={CircleAlert} title="This cannot be shown">
        <p>{messageOf(error)}</p>
        <Button label="Try again" onClick={retry} />
      </Empty>
    );
  } else if (it) {
    return (
      <>
        {all && (
          <p class="banner" role="status">
            <CircleAlert size={16} />
            <span>The pack has {counted(all.length, "mistake")}. This is its last version without any.</span>
            {mend}
          </p>
        )}
        <Shown loaded={it} />
      </>
    );
  }
  return first ? (
    <Empty icon={CircleAlert} title="The pack does not load yet">
      <p>
        <Message text={sentence(first.message)} />
      </p>
      {mend}
    </Empty>
  ) : (
    <div class="empty waiting" role="status">
      <LoaderCircle size={36} strokeWidth={1.4} />
      <p>Shuffling…</p>
    </div>
  );
}

function Notices() {
  const failure = loading.value instanceof Error && `The engine could not be loaded. ${messageOf(loading.value)}`;
  const it = failure
    ? { text: failure, isBad: true, action: ["Reload", () => location.reload()] as const }
    : notice.value;
  const close = () => (notice.value = undefined);
  const act = () => {
    close();
    it?.action?.[1]();
  };
  return (
    <div class="notices" role="status">
      {it && (
        <p class={`notice ${it.isBad ? "bad" : ""}`}>
          <span>
            <Message text={it.text} />
          </span>
          {it.action && <Button label={it.action[0]} onClick={act} />}
          {!failure && <Button icon={X} label="Dismiss" look="icon" onClick={close} />}
        </p>
      )}
    </div>
  );
}
