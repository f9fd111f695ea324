/** What is pointed at, large, with all that its words mean. */

import { Card } from "../card/Card";
import { Reminders, Rules } from "../card/Rules";
import { counterName } from "../card/terms";
import { pointed } from "./choosing";

export function Inspector() {
  const { card, entity } = pointed.value ?? {};
  const it = card ?? entity;
  return (
    it && (
      <div class="inspector" aria-hidden="true">
        {card ? <Card card={card} /> : <h3>{it.name}</h3>}
        {entity?.text && (
          <p>
            <Rules pieces={entity.text.pieces} />
          </p>
        )}
        <dl class="reminders">
          {Object.entries(it.statuses ?? {})
            .slice(0, 20)
            .map(([id, text]) => (
              <div>
                <dt>{counterName(id)}</dt>
                <dd>
                  <Rules pieces={text.pieces} />
                </dd>
              </div>
            ))}
        </dl>
        <Reminders text={card?.text ?? entity?.intends?.text ?? entity?.text} />
      </div>
    )
  );
}
