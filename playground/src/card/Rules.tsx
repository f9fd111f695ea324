/** Rules text, with its numbers and names set off. */

import type { Piece, Text } from "#cardscript/protocol";

import { plain, term, words } from "./terms";

/** No card has room for more. */
const MOST_PIECES = 400;

export function Rules({ pieces = [] }: { pieces?: Piece[] }) {
  const drawn = pieces.slice(0, MOST_PIECES).map(([text, mark]) => {
    const kind = typeof mark === "string" ? mark : Object.keys(mark ?? {})[0];
    return kind ? <b class={`mark-${kind.toLowerCase()}`}>{text}</b> : text;
  });
  return <>{drawn}</>;
}

/** What a text's keywords and statuses stand for. */
export function Reminders({ text }: { text?: Text }) {
  const ids = text?.pieces?.flatMap(([, mark]) =>
    mark && typeof mark === "object" && "Status" in mark ? [mark.Status] : [],
  );
  const statuses = [...new Set(ids)].map((id): [string, string] => [term(id)?.name ?? id, plain(term(id)?.text)]);
  const all = new Map([
    ...statuses,
    ...(text?.reminders ?? []).map(([name, it]): [string, string] => [name, words(it)]),
  ]);
  return (
    <dl class="reminders">
      {[...all]
        .filter(([, means]) => means)
        .slice(0, 20)
        .map(([name, means]) => (
          <div>
            <dt>{name}</dt>
            <dd>{means}</dd>
          </div>
        ))}
    </dl>
  );
}
