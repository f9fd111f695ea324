/** What has happened, as the viewer may know it. */

import { Footprints } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { Button, useFirst } from "../app/controls";
import type { Passage } from "../engine/editor";
import { explain } from "../why/asked";
import { headline } from "./current";
import type { Played, Session } from "./session";

function Told({ passage: { head, is_turn, parts } }: { passage: Passage }) {
  // Whose turn it is shows in what is then played.
  if (is_turn && parts.length === 0) return <hr />;
  return (
    <>
      {head && <p class={is_turn ? "turn" : "head"}>{head}</p>}
      {parts.slice(0, 40).map(({ subject, text, by }) => (
        <p class="part">
          {subject && `${subject}: `}
          {text} {by.length > 0 && <span class="by">{by.join(", ")}</span>}
        </p>
      ))}
      {parts.length > 40 && <p class="part">…</p>}
    </>
  );
}

function Action({ session, played }: { session: Session; played: Played }) {
  const [passages, more] = useFirst(played.stories.get(session.viewer.value)?.passages ?? [], 30);
  const why = `Why: ${headline(played)}`;
  return (
    passages.length > 0 && (
      <div class="action">
        <Button icon={Footprints} label={why} look="icon" tabIndex={-1} onClick={() => explain(played)} />
        {passages.map((passage) => (
          <Told passage={passage} />
        ))}
        {more}
      </div>
    )
  );
}

export function Log({ session }: { session: Session }) {
  const list = useRef<HTMLDivElement>(null);
  const history = session.history.value;
  const [latest, more] = useFirst([...history.entries()].reverse(), 40);
  useLayoutEffect(() => list.current?.scrollTo({ top: list.current.scrollHeight }), [history]);
  return (
    <section class="log" aria-label="Log">
      <h2>Log</h2>
      <div ref={list} role="log" tabIndex={0} aria-label="What has happened">
        {more}
        {latest.reverse().map(([at, played]) => (
          <Action key={at} session={session} played={played} />
        ))}
      </div>
    </section>
  );
}
