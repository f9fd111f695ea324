/** The whole set, on the screen and on paper. */

import "./gallery.css";

import { Printer, Search } from "lucide-preact";
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Button, Empty, Select, useFirst } from "../app/controls";
import { counted, report } from "../app/notices";
import { Card, cardLabel } from "../card/Card";
import { showDefinition } from "../editor/panes";
import type { Printed } from "../engine/editor";
import { language, type Loaded } from "../pack/loaded";

const MOST_PRINTED = 2000;

/** Without letter case and accents. */
const folded = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function search(cards: Printed[], query: string): Printed[] {
  const wanted = folded(query).split(/\s+/).filter(Boolean);
  return wanted.length === 0
    ? cards
    : cards.filter(({ card, tags = [] }) => {
        const text = folded([card.kind, cardLabel(card), ...tags.flat()].join(" "));
        return wanted.every((word) => text.includes(word));
      });
}

function languageName(tag: string): string {
  try {
    return new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  } catch {
    return tag;
  }
}

function Pages({ cards }: { cards: Printed[] }) {
  return Array.from({ length: Math.ceil(cards.length / 9) }, (_, page) => (
    <div class="page">
      {cards.slice(page * 9, page * 9 + 9).map((it) => (
        <Card card={it.card} printed={it} />
      ))}
    </div>
  ));
}

/** The pages exist only while they are printed, be that by the button or by the browser's own command. */
function usePaper(cards: Printed[]): void {
  useEffect(() => {
    const [paper, done] = [document.getElementById("paper") as HTMLElement, new AbortController()];
    addEventListener("beforeprint", () => render(<Pages cards={cards} />, paper), done);
    addEventListener("afterprint", () => render(null, paper), done);
    return () => {
      done.abort();
      render(null, paper);
    };
  }, [cards]);
}

export function Gallery({ loaded }: { loaded: Loaded }) {
  const [query, setQuery] = useState("");
  const found = search(loaded.cards, query);
  const [shown, more] = useFirst(found, 180);
  const languages = loaded.languages.map((tag) => [tag, languageName(tag)] as const);
  const isPrintable = found.length > 0 && found.length <= MOST_PRINTED;
  usePaper(isPrintable ? found : []);
  return (
    <div class="gallery">
      <div class="toolbar">
        <input
          type="search"
          aria-label="Search the cards"
          placeholder="Search names, tags and text"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <span class="grow faint when-wide" role="status">
          {counted(found.length, "card")}, {counted(Math.ceil(found.length / 9), "page")}
          {found.length > MOST_PRINTED && ". Search for fewer to print them."}
        </span>
        <Select
          label="Language"
          isBare
          value={loaded.language}
          options={languages}
          onChange={(tag) => (language.value = tag)}
        />
        <Button icon={Printer} label="Print" look="tool" disabled={!isPrintable} onClick={() => print()} />
      </div>
      {found.length === 0 ? (
        <Empty icon={Search} title={query ? "No card has those words" : "This pack has no cards yet"} />
      ) : (
        <div class="set">
          <ul>
            {shown.map((it) => (
              <li key={it.card.kind}>
                <button
                  type="button"
                  title="Show it in the editor"
                  onClick={() => void showDefinition("card", it.card.kind).catch(report)}
                >
                  <Card card={it.card} printed={it} />
                </button>
              </li>
            ))}
          </ul>
          {more}
        </div>
      )}
    </div>
  );
}
