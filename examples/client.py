"""Has two bots play a duel through `cardscript serve --json`, and draws both players' screens after each decision.

A screen knows nothing but the replies to its player: one view, and then events.
"""

import argparse
import json
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

DUEL = Path(__file__).parents[1] / "content" / "duel"
LINES = textwrap.TextWrapper(110, subsequent_indent=" " * 8, break_on_hyphens=False)

# The changes that only set a property: of an entity, and of the view.
OF_AN_ENTITY = {"Dead": "dead", "Intent": "intent", "Silenced": "silenced", "Order": "order", "Skips": "skips"}
OF_THE_VIEW = {
    "Outcome": "outcome",
    "Reversed": "reversed",
    "ExtraTurns": "extra_turns",
    "Next": "next",
    "Links": "links",
    "Fallen": "fallen",
    "Glossary": "glossary",
}


def split(variant: Any) -> tuple[str, Any]:
    """`"End"` or `{"Turn": 0}`, as its name and what it holds."""
    return (variant, None) if isinstance(variant, str) else next(iter(variant.items()))


def put(table: dict[str, Any], key: str, value: Any) -> None:
    """A view leaves out what is 0, nothing or empty."""
    table[key] = value
    if not value:
        del table[key]


def words(text: Any) -> str:
    """A real screen would colour each piece by its mark, which comes second."""
    return "".join(piece[0] for piece in (text or {}).get("pieces", []))


class Server:
    def __init__(self, to: IO[str], replies: IO[str]) -> None:
        self.to, self.replies = to, replies

    def ask(self, request: object) -> list[tuple[str, Any]]:
        print(json.dumps(request), file=self.to, flush=True)
        replies: list[tuple[str, Any]] = []
        while not replies or replies[-1][0] != "Done":
            replies.append(split(json.loads(self.replies.readline())))
            if replies[-1][0] == "Error":
                sys.exit(replies[-1][1])
        return replies


class Board:
    """A player's view, which follows its deltas."""

    def __init__(self, view: dict[str, Any]) -> None:
        self.view, self.entities = view, view["entities"]

    def apply(self, delta: Any) -> None:
        for effect in delta:
            for change in effect["changes"]:
                self.change(*split(change))
            for redraw in effect.get("redraws", []):
                self.redraw(*split(redraw))

    def change(self, kind: str, values: Any) -> None:
        match kind, values:
            case "Counter" | "Value", [entity, counter, value]:
                put(self.entities[entity].setdefault(kind.lower() + "s", {}), counter, value)
            case "Moved", [old, new, *card]:
                self.move(old, new, card[0] if card else None)
            case "Card", [place, card]:
                self.move(place, place, card)
            case "Shuffled", [owner, zone, pile]:
                self.entities[owner]["zones"][zone] = pile
            case "Entered", entity:
                self.entities.append(entity)
            case "Left", _:
                self.entities.pop()
            case "Became", [entity, definition, side]:
                self.entities[entity] |= {"kind": definition, "side": side}
            case "Turn", [number, entity]:
                self.view |= {"round": number, "turn": entity}
            case _, [entity, value] if kind in OF_AN_ENTITY:
                self.entities[entity][OF_AN_ENTITY[kind]] = value
            case _ if kind in OF_THE_VIEW:
                self.view[OF_THE_VIEW[kind]] = values

    def move(self, old: Any, new: Any, card: Any) -> None:
        for place, step in ((old, -1), (new, 1)):
            if place is None:
                continue
            owner, zone, *index = place
            zones = self.entities[owner].setdefault("zones", {})
            kind, cards = split(zones.get(zone) or ({"Open": []} if index else {"Hidden": 0}))
            if not index:
                cards += step
            elif step > 0:
                # A card with a count is the top of a pile that is there.
                cards[index[0] : index[0] + ("count" in (card or {}))] = [card]
            elif (top := cards[index[0]] or {}).get("count", 1) > 1:
                top["count"] -= 1
            else:
                del cards[index[0]]
            put(zones, zone, {kind: cards} if cards else None)

    def redraw(self, kind: str, values: Any) -> None:
        if kind in OF_THE_VIEW:
            return self.change(kind, values)
        number, (name, value) = values[0], split(values[1])
        piles = (pile for entity in self.entities for pile in entity.get("zones", {}).values())
        cards = (card for pile in piles for card in pile.get("Open", []) if card and card["handle"] == number)
        for holder in cards if kind == "Card" else [self.entities[number]]:
            if name == "Status":
                put(holder.setdefault("statuses", {}), *value)
            else:
                put(holder, name.lower(), value)


class Screen:
    def __init__(self, server: Server, player: int) -> None:
        self.server, self.player = server, player
        self.log: list[str] = []
        self.ask({"Events": True})

    def ask(self, request: object) -> dict[str, Any]:
        replies = self.server.ask({"As": [self.player, request]})
        for kind, reply in replies:
            if kind == "View":
                self.board = Board(reply)
            for event in reply if kind == "Events" else []:
                self.follow(*split(event))
        return dict(replies)

    def follow(self, kind: str, event: Any) -> None:
        """A real screen would animate each. This one logs who plays what, and what that does to health."""
        if kind == "Changes":
            self.board.apply(event)
        elif kind == "Play":
            at = f" at {self.name(event['target'])}" if "target" in event else ""
            self.log.append(f"{self.name(event['by'][1])} plays {event.get('name', 'a card')}{at}")
        elif kind == "Impact" and event["operation"] in ("Damage", "HealthLoss", "Heal"):
            whom = self.name(event.get("redirected", event["recipient"]["Entity"]))
            result = "cancelled" if event.get("cancelled") else f"{event['result']} of {event['meant']}"
            self.log.append(f"  {event['operation']} to {whom}: {result}")

    def name(self, entity: int) -> str:
        return f"{self.board.entities[entity]['name']} #{entity}"

    def term(self, counter: str) -> str:
        return str(self.board.view["glossary"]["counters"][counter]["name"])

    def counters(self, holder: Any) -> str:
        stored, modified = holder.get("counters", {}), holder.get("modified", {})
        now = stored | modified
        shown = [f"Health {now.get('HEALTH', 0)}/{now['MAXHEALTH']}"] if "MAXHEALTH" in now else []
        for counter in sorted(now.keys() - {"HEALTH", "MAXHEALTH"}):
            base = f" (base {stored.get(counter, 0)})" if counter in modified else ""
            shown.append(f"{self.term(counter)} {now[counter]}{base}")
        return f" [{', '.join(shown)}]" if shown else ""

    def cost(self, holder: Any) -> str:
        parts = [f"{'X' if it is None else it} {self.term(of)}" for of, it in sorted(holder.get("cost", {}).items())]
        return f" ({', '.join(parts)})" if parts else ""

    def card(self, card: Any) -> str:
        if card is None:
            return "a face-down card"
        why = f" -- {card['why']['text']}" if "why" in card and self.board.view.get("turn") == self.player else ""
        return f"{card['name']}{self.cost(card)}{self.counters(card)} {words(card.get('text'))}".rstrip() + why

    def entity(self, number: int) -> Iterator[str]:
        entity = self.board.entities[number]
        indent, text = ("  * ", words(entity.get("text"))) if entity.get("minion") else ("", "")
        yield f"{indent}{self.name(number)}{self.counters(entity)} {text}".rstrip()
        for zone, pile in sorted(entity.get("zones", {}).items()):
            name, cards = self.board.view["glossary"]["zones"][zone], pile.get("Open", [])
            yield f"  {name}: {pile.get('Hidden', len(cards))}"
            yield from (f"    {self.card(card)}" for card in cards if zone in ("hand", "play"))

    def draw(self) -> Iterator[str]:
        latest = self.ask("Legal")
        view, entities = self.board.view, self.board.entities
        yield f"=== {self.name(self.player)}, in round {view['round']}"
        yield from (f"~ {line}" for line in self.log)
        self.log.clear()

        def place(number: int) -> tuple[bool, bool, int]:
            """The player's own side is nearest, and each hero is followed by its row."""
            it = entities[number]
            order = number if it.get("order") is None else it["order"]
            return it["side"] == entities[self.player]["side"], it.get("minion", False), order

        for number in sorted(range(len(entities)), key=place):
            # Side 0 is the table, on which nothing lies in a duel.
            if entities[number]["side"] and not (entities[number].get("minion") and entities[number].get("dead")):
                yield from self.entity(number)
        uses = {f"{it['name']}{self.cost(it)}" for it in latest["Legal"] if "ability" in it}
        yield from (f"Can use: {use}" for use in sorted(uses))
        if question := latest.get("Question"):
            yield from (f"? {it['text']}" for it in [question.get("interrupts")] if it)
            yield f"? {question['prompt']} Pick {question['fewest']} to {question['most']}:"
            yield from (f"?   {option}" for option in question.get("options", []))


def play(server: Server, encounter: str | None, seed: int) -> None:
    server.ask({"Pack": ["main", {path.name: path.read_text("utf-8") for path in DUEL.glob("*.hex")}]})
    entities = dict(server.ask({"New": [encounter, seed]}))["View"]["entities"]
    screens = {number: Screen(server, number) for number, entity in enumerate(entities) if entity.get("player")}
    status = dict(server.ask({"Act": "Start"}))["Done"]
    while True:
        for screen in screens.values():
            print(*map(LINES.fill, screen.draw()), sep="\n", end="\n\n")
        if status == "Over":
            return print("Outcome:", json.dumps(screen.board.view["outcome"]))
        screen = screens[split(status)[1]]
        decision = screen.ask({"Advise": ["Greedy", seed]})["Advice"]
        print(f">>> {screen.name(screen.player)} sends {json.dumps(decision)}\n")
        status = screen.ask(decision)["Done"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", default="cardscript", help="the path of cardscript")
    parser.add_argument("--encounter", help="one of content/duel, by default the first")
    parser.add_argument("--seed", type=int, default=7)
    arguments = parser.parse_args()
    command, pipe = [arguments.program, "serve", "--json"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as server:
        assert server.stdin and server.stdout
        play(Server(server.stdin, server.stdout), arguments.encounter, arguments.seed)


if __name__ == "__main__":
    main()
