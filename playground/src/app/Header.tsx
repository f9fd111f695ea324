import {
  ChartColumn,
  Check,
  ChevronDown,
  CircleAlert,
  CodeXml,
  Copy,
  Download,
  FlaskConical,
  Footprints,
  LayoutGrid,
  Link,
  Moon,
  Sun,
  SunMoon,
  Swords,
} from "lucide-preact";
import { useState } from "preact/hooks";

import { problems } from "../editor/checking";
import { pack } from "../pack/current";
import { linkTo } from "../pack/link";
import { download } from "../pack/transfer";
import { deal } from "../table/setup";
import { isLibraryOpen } from "./arrive";
import { Button, Dialog } from "./controls";
import { counted, messageOf, report } from "./notices";
import { part, PARTS, theme } from "./settings";

const ICONS = {
  Editor: CodeXml,
  Table: Swords,
  Why: Footprints,
  Tests: FlaskConical,
  Balance: ChartColumn,
  Cards: LayoutGrid,
};
const THEMES = { system: [SunMoon, "light"], light: [Sun, "dark"], dark: [Moon, "system"] } as const;

const save = () => download(pack.value.name.value, pack.value.files.value);

export function Header() {
  const [link, setLink] = useState<string>();
  const [icon, next] = THEMES[theme.value];
  const keeping = pack.value.keeping.value;
  return (
    <header class="top">
      <div class="bar">
        <h1>
          <img src="./icon.svg" alt="" width={28} height={28} />
          <span>cardscript</span>
        </h1>
        <button type="button" class="button pack" aria-haspopup="dialog" onClick={() => (isLibraryOpen.value = true)}>
          <span class="unseen">Packs: </span>
          <span>{pack.value.name.value}</span>
          <ChevronDown size={16} />
        </button>
        {(keeping === "saved" || keeping === "saving") && (
          <span class="keeping" data-state={keeping} title="Saved in this browser">
            <Check size={14} /> Saved
          </span>
        )}
        <Parts />
        <div class="tools">
          <Button
            icon={Link}
            label="Share"
            look="tool"
            onClick={() => void linkTo(pack.value, deal.value).then(setLink, report)}
          />
          <Button icon={Download} label="Download" look="tool" onClick={save} />
          <Button icon={icon} label={`Theme: ${theme.value}`} look="icon" onClick={() => (theme.value = next)} />
        </div>
      </div>
      {keeping instanceof Error && (
        <p class="banner bad" role="alert">
          <CircleAlert size={16} />
          <span>Your changes are not being saved. {messageOf(keeping.message || keeping.name)}</span>
          <Button label="Download them" onClick={save} />
        </p>
      )}
      {link && <Share link={link} onClose={() => setLink(undefined)} />}
    </header>
  );
}

function Parts() {
  const errors = problems.value.filter((it) => it.severity === "error").length;
  return (
    <nav aria-label="Parts">
      {PARTS.map((it) => {
        const Icon = ICONS[it];
        return (
          <button type="button" aria-current={it === part.value && "page"} onClick={() => (part.value = it)}>
            <Icon size={17} />
            {it}
            {it === "Editor" && errors > 0 && (
              <span class="count bad" role="img" aria-label={counted(errors, "mistake")}>
                {errors}
              </span>
            )}
          </button>
        );
      })}
    </nav>
  );
}

function Share({ link, onClose }: { link: string; onClose: () => void }) {
  const [said, say] = useState("Copy");
  // A site without HTTPS has no clipboard.
  const copy = async () => navigator.clipboard.writeText(link);
  const onClick = () =>
    void copy().then(
      () => say("Copied"),
      () => say("Select it and copy"),
    );
  return (
    <Dialog title="Share this pack" onClose={onClose}>
      <p>The link holds the pack as it is now, with the seed {deal.value.seed}. Nothing is uploaded.</p>
      <div class="row">
        <input class="grow" readOnly value={link} aria-label="Link" onFocus={(event) => event.currentTarget.select()} />
        <Button icon={Copy} label={said} look="main" onClick={onClick} />
      </div>
    </Dialog>
  );
}
