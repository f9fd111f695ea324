/** The line above the hand: what the game waits for, what pointing tells, and the buttons. */

import { Lightbulb } from "lucide-preact";
import { useState } from "preact/hooks";

import type { Advice, Question, View } from "#cardscript/protocol";

import { Button, Message, useFirst } from "../app/controls";
import { sentence } from "../app/notices";
import { costText, nameOf, plain } from "../card/terms";
import {
  aiming,
  answer,
  candidateKeys,
  chosen,
  END_TURN,
  foreseen,
  hint,
  hinted,
  make,
  type Move,
  moves,
  picks,
  pointed,
  stateOf,
  target,
} from "./choosing";
import { CardPiece, Piece } from "./Piece";
import type { Session } from "./session";

function hintText(view: View, advice: Advice, question?: Question): string {
  if ("Answer" in advice) {
    const named = advice.Answer.map((at) => (question?.numbers ? question.numbers[0] + at : question?.options?.[at]));
    return named.length > 0 ? named.join(", ") : question?.occasion ? "pass" : "pick nothing";
  }
  const { move, offer } = hinted.value ?? {};
  const [at, card] = [offer && target(offer), offer?.ability?.card];
  const pile = card && view.entities[card[0]]?.zones?.[card[1]];
  const which = pile && "Open" in pile ? pile.Open[card[2] ?? -1]?.name : undefined;
  return `${move?.name ?? ""}${which ? `: ${which}` : ""}${at === undefined ? "" : ` on ${nameOf(view, at)}`}`;
}

function waiting(session: Session, view: View): string {
  const { question } = session.options.value ?? {};
  const [player, [move, ...others]] = [session.waitsFor.value, chosen.value];
  if (view.outcome) return "The game is over.";
  if (question) return [(question.occasion ?? question.interrupts)?.text, question.prompt].filter(Boolean).join(" ");
  if (move) return others.length > 0 ? "Which?" : `${move.name}: choose a target.`;
  if (session.options.value) return "Your turn.";
  return player === undefined || player === session.viewer.value ? "…" : `Waiting for ${nameOf(view, player)}…`;
}

/** What the thing that is pointed at would do, or why it cannot. */
function Pointing() {
  const { key = "", card, entity } = pointed.value ?? {};
  const [why, offer] = [stateOf(key).why ?? card?.why?.text, aiming.value?.offers[0]];
  const parts = [...(foreseen.value?.entities.values() ?? [])].slice(0, 8);
  return (
    <p class="pointing" aria-live="polite">
      {why && <span class="bad">{sentence(why)} </span>}
      {!why && offer?.ability && (
        <span>
          <b>{offer.name}</b> {costText(offer.cost)}{" "}
        </span>
      )}
      {parts.map(({ name, changes, fate }) => (
        <span class="part">
          <b>{name}</b> {[...changes.slice(0, 6), fate].filter(Boolean).join(", ")}
        </span>
      ))}
      {foreseen.value?.caveat && <span class="part faint">{foreseen.value.caveat}</span>}
      {(card ?? entity) && <span class="without-inspector">{plain((card ?? entity)?.text)} </span>}
    </p>
  );
}

function MoveButton({ move }: { move: Move }) {
  const { cost, text } = move.offers[0];
  const label = [move.name, costText(cost), text].filter(Boolean).join(", ");
  const card = text
    ? { kind: move.offers[0].ability?.id ?? move.name, name: move.name, cost, text: { pieces: [[text]] as [string][] } }
    : undefined;
  return (
    <Piece
      of={{ key: move.key, card }}
      label={label}
      class={`button ${move.key === END_TURN && !move.why ? "main" : ""}`}
    >
      {move.name} {cost && <small>{costText(cost)}</small>}
    </Piece>
  );
}

interface AnswerProps {
  session: Session;
  question: Question;
}

function NumberAnswer({ session, question, range: [low, high] }: AnswerProps & { range: [number, number] }) {
  // It is kept as text, since a sign alone is no number yet.
  const [typed, setTyped] = useState(String(low));
  const number = Number.parseFloat(typed);
  const isSound = Number.isInteger(number) && number >= low && number <= high;
  return (
    <>
      <input
        type="number"
        aria-label={question.prompt}
        min={low}
        max={high}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Button
        label="Confirm"
        look="main"
        disabled={!isSound}
        onClick={() => session.decide({ Answer: [number - low] })}
      />
    </>
  );
}

function Answering({ session, question }: AnswerProps) {
  const { numbers, fewest, most, ordered, occasion } = question;
  if (numbers) return <NumberAnswer session={session} question={question} range={numbers} />;
  const count = picks.value.length;
  const label = ordered
    ? "Confirm"
    : count > 0 || fewest > 0
      ? `Confirm ${count} of ${most}`
      : occasion
        ? "Pass"
        : "Pick nothing";
  return most > 1 || fewest === 0 ? (
    <Button
      label={label}
      look="main"
      class="confirm"
      disabled={!ordered && count < fewest}
      onClick={() => answer(question)}
    />
  ) : null;
}

function Tray({ question }: { question: Question }) {
  const [shown, more] = useFirst(question.candidates, 60);
  return (
    <div class="tray cards" role="group" aria-label="Candidates">
      {shown.map((it, at) => {
        const [key, text] = [`candidate ${at}`, question.options?.[at] ?? ""];
        return typeof it === "object" && "Card" in it ? (
          <CardPiece at={key} card={it.Card[1]} />
        ) : (
          <Piece of={{ key }} label={text} class="button">
            {text}
          </Piece>
        );
      })}
      {more}
    </div>
  );
}

export function Prompt({ session, view }: { session: Session; view: View }) {
  const [advice, question, trouble] = [hint.value, session.options.value?.question, session.trouble.value];
  const buttons = [...moves.value].flatMap(([key, all]) => (key.startsWith("button") || key === END_TURN ? all : []));
  const [shown, more] = useFirst(
    buttons.sort((one, other) => Number(one.key === END_TURN) - Number(other.key === END_TURN)),
    40,
  );
  return (
    <>
      {question && candidateKeys.value[0]?.startsWith("candidate") && <Tray question={question} />}
      <div class="prompt">
        <div class="says">
          <p role="status" class={trouble ? "bad" : ""}>
            <b>{trouble ? <Message text={trouble} /> : waiting(session, view)}</b>
            {advice && (
              <span class="hint">
                <Lightbulb size={14} />{" "}
                {advice === "thinking" ? "Thinking…" : `Hint: ${hintText(view, advice, question)}`}
              </span>
            )}
          </p>
          <Pointing />
        </div>
        <div class="actions">
          {trouble && !session.options.value && <Button label="Try again" onClick={() => session.goOn()} />}
          {typeof advice === "object" && (
            <Button icon={Lightbulb} label="Do it" onClick={() => session.decide(advice)} />
          )}
          {chosen.value.length > 1 &&
            chosen.value.map((move) => (
              <Button
                label={`${move.offers[0].ability ? move.name : "Play"} ${costText(move.offers[0].cost)}`}
                onClick={() => make(move)}
              />
            ))}
          {chosen.value.length > 0 ? (
            <Button label="Cancel" onClick={() => (chosen.value = [])} />
          ) : (
            shown.map((move) => <MoveButton key={move.id} move={move} />)
          )}
          {more}
          {question && <Answering key={question} session={session} question={question} />}
        </div>
      </div>
    </>
  );
}
