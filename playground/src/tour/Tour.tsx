import "./tour.css";

import { ArrowRight, Check, X } from "lucide-preact";
import { useRef } from "preact/hooks";

import { Button, Message } from "../app/controls";
import { pack } from "../pack/current";
import { doForMe, goTo, STEPS, tour } from "./steps";

/** A strip above the part, so that it covers nothing. */
export function Tour() {
  const done = useRef<unknown>(null);
  const { pack: its, step: at = 0 } = tour.value ?? {};
  const step = STEPS[at];
  if (its !== pack.value.id || !step) return null;
  // A step stays done, although a mistake comes and goes while it is typed.
  if (step.isDone()) done.current = tour.value;
  const [isDone, isLast, { edit }] = [done.current === tour.value, at === STEPS.length - 1, step];
  return (
    <section class="tour" aria-label="Tour">
      <span
        class={`number ${isDone ? "done" : ""}`}
        role="img"
        aria-label={`Step ${at + 1} of ${STEPS.length}${isDone ? ", done" : ""}`}
        style={{ "--done": (at + 1) / STEPS.length }}
      >
        {isDone ? <Check size={18} /> : at + 1}
      </span>
      <p aria-live="polite">
        <strong>{step.title}</strong> <Message text={step.text} />
      </p>
      <div class="row">
        {edit && !isDone && <Button label="Do it for me" onClick={() => doForMe(edit)} />}
        <Button
          icon={ArrowRight}
          label={isLast ? "Finish" : "Next"}
          look={isDone || isLast || step.part === "Why" ? "main" : "plain"}
          disabled={edit && !isDone}
          onClick={() => goTo(at + 1)}
        />
        <Button icon={X} label="Leave the tour" look="icon" onClick={() => (tour.value = null)} />
      </div>
    </section>
  );
}
