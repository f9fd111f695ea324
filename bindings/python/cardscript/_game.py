"""A game, as its host and its players see it."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from ._calls import GameCalls, ViewerCalls
from ._server import Server, checked, held
from .protocol import Action, Advice, Question, Reply, Request, Waiting

if TYPE_CHECKING:
    from ._pack import Pack


class Viewer(ViewerCalls):
    """The host or a player. A call that asks for nothing returns what the game waits for."""

    def __init__(self, pack: "Pack", server: Server) -> None:
        self.pack = pack
        self.language: str | None = None
        """The tag of the language of its names, texts and refusals, if that is not English."""
        self.on_update: Callable[[Reply], object] | None = None
        """Is given each `View`, `Token`, `Delta` and `Events`. They come with this viewer's calls, such as `poll`."""
        self._server = server
        self._updates: deque[Reply] = deque()
        self._is_telling = False

    def send(self, request: Request) -> Sequence[Reply]:
        """Gives all the replies to any request."""
        replies = self._server.send(self._as_its_own(request), self.language)
        self._updates += (it for it in replies if isinstance(it, Reply.View | Reply.Token | Reply.Delta | Reply.Events))
        try:
            return checked(replies)
        finally:
            self._tell()

    def question(self) -> Question | None:
        """The open question, if this viewer can answer it."""
        return next((it.value for it in self.send(Request.Poll) if isinstance(it, Reply.Question)), None)

    def follow(self, advice: Advice) -> Waiting:
        """Does as `advise` has said."""
        if isinstance(advice, Advice.Act):
            return self.act(advice.action)
        if isinstance(advice, Advice.Answer):
            return self.answer(advice.picks)
        raise TypeError(f"{advice!r} is no advice")

    def _as_its_own(self, request: Request) -> Request:
        return request

    def _ask(self, request: Request, gives: str) -> object:
        return held(self.send(request), gives)

    def _tell(self) -> None:
        """A listener may make calls itself. Their updates wait for the earlier ones."""
        if self._is_telling:
            return
        self._is_telling = True
        try:
            while self._updates:
                update = self._updates.popleft()
                if self.on_update:
                    self.on_update(update)
        finally:
            self._is_telling = False


class Player(Viewer):
    """A player of a game, who is told only what it may know."""

    def __init__(self, game: "Game", number: int) -> None:
        super().__init__(game.pack, game._server)
        self.number, self.language = number, game.language

    def _as_its_own(self, request: Request) -> Request:
        return Request.As(self.number, request)


class Game(Viewer, GameCalls):
    """A game, for its host, who sees everything. A `Pack` makes one.

    A copy has its undo history too. A pickle is its pack and its save.
    """

    def __init__(self, pack: "Pack", server: Server, dropped: Action | None = None) -> None:
        super().__init__(pack, server)
        self.dropped = dropped
        """The action to take again, if a save of other content has opened just before it."""
        self._players: dict[int, Player] = {}

    def player(self, number: int) -> Player:
        """The player whose entity has that number."""
        if number not in self._players:
            self._players[number] = Player(self, number)
        return self._players[number]

    def __copy__(self) -> "Game":
        copy = Game(self.pack, self._server.copy(), self.dropped)
        copy.language = self.language
        return copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        return self.pack.load_game, (self.save(),), {"language": self.language}
