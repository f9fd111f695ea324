# Written by bindings/generate.sh from protocol/schema.json.
# fmt: off

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, cast

from . import protocol as p


class PackCalls(ABC):
    @abstractmethod
    def _ask(self, request: p.Request, gives: str) -> object: ...

    def describe(self, id: str | None = None) -> p.Description:
        """Lists the pack's definitions with their rules text, or only those with that id."""
        return cast("p.Description", self._ask(p.Request.Describe(id), "Description"))

    def watch(self, replay: str) -> Sequence[p.Told]:
        """Tells what happens in a replay, without running a script."""
        return cast("Sequence[p.Told]", self._ask(p.Request.Watch(replay), "Watched"))

    def verify(self, replay: str) -> p.Verdict:
        """Runs a replay's actions again, and tells the first difference."""
        return cast("p.Verdict", self._ask(p.Request.Verify(replay), "Verified"))


class ViewerCalls(ABC):
    @abstractmethod
    def _ask(self, request: p.Request, gives: str) -> object: ...

    def view(self) -> p.View:
        """Gives the whole view again."""
        return cast("p.View", self._ask(p.Request.View, "View"))

    def events(self, on: bool) -> p.Waiting:
        """Starts the sender's updates afresh, with `Events` in place of `Token` and `Delta`, or with those again."""
        return cast("p.Waiting", self._ask(p.Request.Events(on), "Done"))

    def poll(self) -> p.Waiting:
        """Only collects the updates that wait."""
        return cast("p.Waiting", self._ask(p.Request.Poll, "Done"))

    def legal(self) -> Sequence[p.Offer]:
        """Lists the actions that can be taken."""
        return cast("Sequence[p.Offer]", self._ask(p.Request.Legal, "Legal"))

    def refused(self) -> Sequence[p.Offer]:
        """Lists those that cannot, each with its reason."""
        return cast("Sequence[p.Offer]", self._ask(p.Request.Refused, "Refused"))

    def scores(self) -> Sequence[tuple[int, str]]:
        """Lists the scores that the sender may know."""
        return cast("Sequence[tuple[int, str]]", self._ask(p.Request.Scores, "Scores"))

    def preview(self, action: p.Action) -> p.Preview:
        """Gives what an action would change."""
        return cast("p.Preview", self._ask(p.Request.Preview(action), "Preview"))

    def act(self, action: p.Action) -> p.Waiting:
        """Runs an action to its end, stopping at each question."""
        return cast("p.Waiting", self._ask(p.Request.Act(action), "Done"))

    def begin(self, action: p.Action) -> p.Waiting:
        """Begins an action, which then waits for `Step` or `Resolve`."""
        return cast("p.Waiting", self._ask(p.Request.Begin(action), "Done"))

    def step(self) -> p.Waiting:
        """Goes on to the next token or change."""
        return cast("p.Waiting", self._ask(p.Request.Step, "Done"))

    def resolve(self) -> p.Waiting:
        """Goes on as after `Act`."""
        return cast("p.Waiting", self._ask(p.Request.Resolve, "Done"))

    def answer(self, picks: Sequence[int]) -> p.Waiting:
        """Picks among the candidates of the sender's question, from 0."""
        return cast("p.Waiting", self._ask(p.Request.Answer(picks), "Done"))

    def cancel(self) -> p.Waiting:
        """Abandons the action under way."""
        return cast("p.Waiting", self._ask(p.Request.Cancel, "Done"))

    def undo(self) -> p.Waiting:
        """Takes back the latest action or edit."""
        return cast("p.Waiting", self._ask(p.Request.Undo, "Done"))

    def redo(self) -> p.Waiting:
        """Makes it again."""
        return cast("p.Waiting", self._ask(p.Request.Redo, "Done"))

    def advise(self, bot: p.Bot, seed: int | None = None) -> p.Advice:
        """Asks a bot what it would do for the player that the game waits for, by default with a random seed."""
        return cast("p.Advice", self._ask(p.Request.Advise(bot, seed), "Advice"))


class GameCalls(ViewerCalls):

    def save(self) -> str:
        """Gives `Saved`."""
        return cast("str", self._ask(p.Request.Save, "Saved"))

    def edit(self, edits: Sequence[p.Edit]) -> p.Waiting:
        """Makes those edits in order, all or none."""
        return cast("p.Waiting", self._ask(p.Request.Edit(edits), "Done"))

    def inspect(self, path: str | None = None) -> Any:
        """Gives the state as a save holds it, or the part at that path."""
        return cast("Any", self._ask(p.Request.Inspect(path), "Inspected"))

    def edit_inspected(self, edits: Sequence[p.TreeEdit]) -> p.Waiting:
        """Changes that tree, and makes the game what it then says, as one edit."""
        return cast("p.Waiting", self._ask(p.Request.EditInspected(edits), "Done"))

    def evaluate(self, me: int, expression: str) -> str:
        """Works out an expression with that entity as SELF."""
        return cast("str", self._ask(p.Request.Evaluate(me, expression), "Evaluated"))

    def export(self, entity: int, counters: Sequence[str] | None = None) -> Any:
        """
        Gives an entity as it goes on to its next game, with what the pack says lasts, or else with just those counters.
        """
        return cast("Any", self._ask(p.Request.Export(entity, counters), "Exported"))

    def keys(self) -> Sequence[tuple[p.Place, str]]:
        """Lists the key of each card that is in a zone."""
        return cast("Sequence[tuple[p.Place, str]]", self._ask(p.Request.Keys, "Keys"))

    def find(self, owner: int, key: str) -> p.Place | None:
        """Gives the place of that entity's card with that key, wherever the fight has taken it."""
        return cast("p.Place | None", self._ask(p.Request.Find(owner, key), "Found"))

    def record(self, on: bool) -> p.Waiting:
        """Starts recording the game afresh, or stops and forgets the recording."""
        return cast("p.Waiting", self._ask(p.Request.Record(on), "Done"))

    def replay(self) -> str:
        """Gives `Recorded`: the recording so far."""
        return cast("str", self._ask(p.Request.Replay, "Recorded"))


class ReaderCalls(ABC):
    @abstractmethod
    def _ask(self, request: p.Query, gives: str) -> object: ...

    def counter(self, holder: p.Thing, counter: str) -> int:
        """Reads a counter as scripts do, with its modifiers."""
        return cast("int", self._ask(p.Query.Counter(holder, counter), "Number"))

    def zone(self, owner: p.Thing, zone: str) -> Sequence[p.Thing]:
        """Lists the cards in an entity's zone, top first."""
        return cast("Sequence[p.Thing]", self._ask(p.Query.Zone(owner, zone), "Things"))

    def linked(self, holder: p.Thing, link: str) -> Sequence[p.Thing]:
        """Lists the members of a link."""
        return cast("Sequence[p.Thing]", self._ask(p.Query.Linked(holder, link), "Things"))

    def entities(self) -> Sequence[p.Thing]:
        """Lists every entity, living or dead, in the order they entered."""
        return cast("Sequence[p.Thing]", self._ask(p.Query.Entities, "Things"))

    def gathered(self) -> Sequence[p.Thing]:
        """Lists what this statement's operations have made, drawn or picked so far."""
        return cast("Sequence[p.Thing]", self._ask(p.Query.Gathered, "Things"))

    def about(self, thing: p.Thing) -> p.About:
        """Tells what an entity or a card is."""
        return cast("p.About", self._ask(p.Query.About(thing), "About"))

    def round(self) -> int:
        """Gives the number of the round."""
        return cast("int", self._ask(p.Query.Round, "Number"))

    def data(self, path: Sequence[Any]) -> Any:
        """
        Gives what is at a path in the game's own data. Previews and bots find nothing in a part that is not open.
        """
        return cast("Any", self._ask(p.Query.Data(path), "Data"))
