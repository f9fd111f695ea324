"""Plays the start of every sample game through `serve --json`, and holds each request and reply against the program's schema.

Usage: python3 tests/protocol/conform.py PATH_TO_CARDSCRIPT [TRANSCRIPT_TO_WRITE]
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import IO, Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

CONTENT = Path(__file__).parents[2] / "content"
WIDE_SEED = str(2**64 - 59)
# The decisions of a game at which everything is asked, which is slow to validate.
EVERY = 12
MOST_DECISIONS = 40
UNASKED = {"View", "Delta", "Token", "Events", "Question", "Warning", "Dropped", "Done"}


def kinds(schema: Any) -> dict[str, Any]:
    """The variants of an enum, by name."""
    return {name: one for one in schema["oneOf"] for name in one.get("required") or one.get("enum") or [one["const"]]}


def strict(schema: Any) -> Any:
    """The schema leaves room for the keys of later releases. This one's must all be in it."""
    if isinstance(schema, list):
        return [strict(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    closed = {"additionalProperties": False} if schema.get("type") == "object" and "properties" in schema else {}
    return closed | {key: strict(value) for key, value in schema.items()}


class Server:
    def __init__(self, schema: Any, to: IO[str], replies: IO[str]) -> None:
        Draft202012Validator.check_schema(schema)
        self.to, self.replies, self.types = to, replies, strict(schema["$defs"])
        self.unseen = {(of, name) for of in ("Request", "Reply") for name in kinds(self.types[of])}
        # The bare form of a request whose value is optional is listed again, without its sender or what it gives.
        self.requests = kinds({"oneOf": [one for one in self.types["Request"]["oneOf"] if "sender" in one]})
        self.transcript: list[tuple[str, str]] = []
        self.valid: set[tuple[str, str]] = set()

    def check(self, of: str, message: Any) -> Any:
        """Gives the message without its wrappers."""
        if (of, str(message)) not in self.valid:
            error = best_match(
                Draft202012Validator({"$ref": f"#/$defs/{of}", "$defs": self.types}).iter_errors(message)
            )
            assert error is None, f"{str(message)[:300]}\n{error.json_path}: {error.message[:300]}"
            self.valid.add((of, str(message)))
        while True:
            name = message if isinstance(message, str) else next(iter(message))
            self.unseen.discard((of, name))
            if name not in ("Id", "In", "On", "With", "Without", "As"):
                return message
            message = message[name][1]

    def ask(self, request: object, may_fail: bool = False) -> dict[str, Any]:
        """The latest reply of each kind."""
        sent = self.check("Request", request)
        print(json.dumps(request), file=self.to, flush=True)
        latest: dict[str, Any] = {}
        lines = ""
        while not latest.keys() & {"Done", "Error", "Failed"}:
            lines += (line := self.replies.readline())
            latest |= self.check("Reply", json.loads(line))
        assert "Done" in latest or may_fail and latest.get("Failed", {}).get("code") != "BadRequest", (request, latest)
        # The packages' methods return what the schema says that a request gives.
        gives = self.requests[sent if isinstance(sent, str) else next(iter(sent))].get("gives")
        assert "Done" not in latest or latest.keys() - UNASKED == {gives} - UNASKED - {None}, (request, list(latest))
        self.transcript.append((json.dumps(request), lines))
        return latest


def files(folder: Path) -> dict[str, str]:
    return {str(path.relative_to(folder)): path.read_text("utf-8") for path in sorted(folder.rglob("*.*"))}


def play(server: Server, pack: str, encounter: str) -> None:
    def ask(request: object, may_fail: bool = False) -> dict[str, Any]:
        return server.ask({"On": [pack, request]}, may_fail)

    ask({"With": [pack, {"New": [encounter, WIDE_SEED]}]})
    ask({"Record": True})
    ask({"Events": True})
    waiting, decisions = ask({"Act": "Start"})["Done"], 0
    while waiting != "Over" and (decisions < MOST_DECISIONS or "Turn" not in waiting):
        player = waiting.get("Turn", waiting.get("Answer"))
        bot = {"Search": 3} if decisions % EVERY == 1 else "Greedy"
        advice = ask({"As": [player, {"Advise": [bot, 1]}]})["Advice"]
        if "Act" in advice and decisions % EVERY == 0:
            for request in ["View", "Legal", "Refused", "Scores", {"Preview": advice["Act"]}]:
                server.ask({"Id": [decisions, {"On": [pack, {"In": ["de", {"As": [player, request]}]}]}]})
            ask({"As": [player, {"Begin": advice["Act"]}]})
            for _ in range(4):
                ask({"As": [player, "Step"]}, may_fail=True)
            ask("Resolve", may_fail=True)
            waiting = ask("Poll")["Done"]
        else:
            waiting = ask({"As": [player, advice]})["Done"]
        decisions += 1
    replay = ask("Replay")["Recorded"]
    assert ask({"Watch": replay})["Watched"] and ask({"Verify": replay})["Verified"]["ok"]
    for request in ["Undo", "Redo", "Inspect", {"Load": ask("Save")["Saved"]}]:
        ask(request)


def host(server: Server) -> None:
    """The requests that no game of a sample needs."""
    pack = """Resource(gold); Card(jab, {Script: "[DAMAGE: 3]"}); Entity(hero, {Player, Health: 9})"""
    server.ask({"Pack": ["main", {"a.hex": pack}]})
    server.ask({"Pack": ["main", {"a.hex": pack.replace("Health", "Helth")}]}, may_fail=True)
    server.ask({"Check": {"a.hex": pack + "; Test(t, [Play(jabb)])"}})
    hero = {"kind": "hero", "counters": {"gold": 2}, "zones": {"hand": [{"kind": "jab", "count": 2}]}}
    edits = [
        {"AddEntity": [2, hero]},
        {"AddCard": [0, "deck", {"kind": "jab", "script": "[DAMAGE: 1]"}]},
        {"SetCounter": [{"Card": [0, "hand", 0]}, "gold", 1]},
        {"SetScript": [[0, "deck", 0]]},
        {"MoveCard": [[0, "deck", 0], 1, "hand", "Top"]},
        {"RemoveCard": [1, "hand", 0]},
        {"SetData": [["map", "rooms", 1], {"scale": 1.5}]},
        {"SetData": [["map", "day"], 2]},
        {"RemoveData": ["map", "rooms", 0]},
    ]
    requests: list[object] = [
        {"SetUp": {"seed": 1, "data": {"map": {"day": 1, "rooms": ["hall"]}}, "entities": [[1, hero]]}},
        {"Edit": edits},
        {"EditInspected": [{"Set": ["Entities.0.Health", 4]}, {"Remove": "Entities.0.Zones.hand.1"}]},
        {"Evaluate": [0, "gold / 3"]},
        {"Act": "Start"},
        {"Act": {"Run": [0, "[CHOOSENUMBER: 1 3][SIGNAL: picked RESULT]"]}},
        {"Copy": "copy"},
        {"On": ["copy", {"Answer": [1]}]},
        {"Id": ["text", "Games"]},
        {"On": ["copy", "Close"]},
        "Cancel",
        {"Pack": ["main", {"a.hex": pack.replace("3", "4")}]},
    ]
    for request in requests:
        server.ask(request)
    server.ask({"Load": server.ask("Save")["Saved"]})
    server.ask({"Edit": [{"SetKey": [[0, "hand", 0], "first"]}]})
    server.ask("Keys")
    server.ask({"Find": [0, "first"]})
    server.ask({"SetUp": {"seed": 1, "between_fights": {"saved": server.ask({"Export": [0, ["gold"]]})["Exported"]}}})
    server.ask({"Act": {"Run": [0, "[MAY][GAIN: 1 gold]"]}})
    server.ask({"Pack": ["main", {"a.hex": pack}]})
    server.ask({"Act": server.ask({"Load": server.ask("Save")["Saved"]})["Dropped"]})
    mods = [["heavy", {"b.hex": "Patch(Entity, hero, {Health: 12})"}]]
    assert not server.ask({"Check": [{"a.hex": pack}, mods]})["Diagnostics"]
    server.ask({"Pack": ["modded", {"a.hex": pack}, mods]})
    server.ask({"With": ["modded", {"SetUp": {"seed": 1, "entities": [[1, hero]]}}]})
    load = {"With": ["main", {"Load": server.ask("Save")["Saved"]}]}
    assert server.ask(load, may_fail=True)["Failed"]["missing_mods"] == ["heavy"]
    server.ask({"Without": [["heavy"], load]})
    server.ask({"Unload": "main"})


def editor(server: Server) -> None:
    """The requests of the feature `editor`."""
    server.ask({"Draft": [files(CONTENT / "starter"), {"more.csv": "SWQKamFiCg=="}]})
    at = ["cards-common.hex", 4, 8]
    decisions = [{"Act": "Start"}, {"Act": "EndTurn"}]
    requests: list[object] = ["CheckDraft", "LoadDraft", "Print", "Test", "PlanNames", {"New": [None, 1]}]
    requests += [
        {"Highlight": [at[0], 1, 9]},
        {"Format": at[0]},
        {"Transcribe": "more.csv"},
        {"Locate": ["card", "cut"]},
    ]
    requests += [{name: at} for name in ("Complete", "Hover", "Enclosing")]
    requests += [{"Narrate": [decisions, 0]}, {"Explain": decisions}, {"WriteTest": decisions}]
    for request in requests:
        server.ask(request)
    plans: list[dict[str, object]] = [{}, {"rank": True}, {"sweep": "cut.damage=5..6"}]
    for plan in plans:
        # One game has intervals without ends.
        batch = server.ask({"Experiment": plan | {"games": 1}})["Progress"]["next"]
        server.ask({"Merge": [server.ask({"Simulate": batch})["Simulated"]]})


def main() -> None:
    schema = json.loads(subprocess.check_output([sys.argv[1], "serve", "--schema"]))
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.argv[1], "serve", "--json"], stdin=pipe, stdout=pipe, encoding="utf-8") as program:
        assert program.stdin and program.stdout
        server = Server(schema, program.stdin, program.stdout)
        server.ask("Poll", may_fail=True)
        server.ask({"Codes": True})
        host(server)
        for folder in sorted(CONTENT.iterdir()):
            server.ask({"Pack": [folder.name, files(folder)]})
            encounters = server.ask({"With": [folder.name, "Describe"]})["Description"]["encounters"]
            play(server, folder.name, encounters[-1]["id"])
        server.ask("Packs")
        # The transcript is for a build without features.
        transcript = json.dumps(server.transcript)
        editor(server)
    assert not server.unseen, f"never sent: {sorted(server.unseen)}"
    print(f"{len(server.transcript)} requests and their replies fit the schema")
    if len(sys.argv) > 2:
        Path(sys.argv[2]).write_text(transcript)


if __name__ == "__main__":
    main()
