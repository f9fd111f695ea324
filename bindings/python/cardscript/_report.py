"""What an experiment comes to."""

from collections.abc import Iterator, Mapping
from typing import Any

Table = list[dict[str, Any]]


class Report(Mapping[str, Any]):
    """What `cardscript simulate --json` prints, by its keys. Its attributes are tables that `pandas.DataFrame` takes.

    In a table, an estimate such as `win_rate` has its interval in `win_rate_low` and `win_rate_high`.
    """

    def __init__(self, figures: dict[str, Any]) -> None:
        self._figures = figures

    def __getitem__(self, key: str) -> Any:
        return self._figures[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    def __repr__(self) -> str:
        counts = ", ".join(
            f"{key}={self[key]!r}" for key in ("encounter", "games", "wins", "losses", "draws", "failed")
        )
        return f"Report({counts})"

    @property
    def summary(self) -> Table:
        """One row, with the figures of the whole run."""
        row = _row({key: it for key, it in self.items() if key != "compared"})
        return [{key: it for key, it in row.items() if not isinstance(it, list)}]

    @property
    def sides(self) -> Table:
        """A row for each side."""
        return self._table("sides")

    @property
    def by_bot(self) -> Table:
        """With `rotate`, a row for each bot."""
        return self._table("by_bot")

    @property
    def cards(self) -> Table:
        """A row for each card of each side."""
        return self._table("cards")

    @property
    def rank(self) -> Table:
        """With `rank` or `rank_adding`, a row for each card, best first."""
        return self._table("rank")

    @property
    def sweep(self) -> Table:
        """With `sweep`, a row for each value."""
        return self._table("sweep")

    @property
    def compared(self) -> Table:
        """With `compare`, a row for each figure: the other pack's less this one's."""
        figures = self.get("compared", {}).items()
        return [_row({"figure": name} | it) for name, it in figures if it and name != "other"]

    @property
    def failures(self) -> Table:
        """The first ten games that failed."""
        return self._table("failures")

    def _table(self, key: str) -> Table:
        return [_row(it) for it in self.get(key, [])]


def _row(figures: dict[str, Any]) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for key, it in figures.items():
        if isinstance(it, dict):
            is_estimate = it.keys() == {"value", "low", "high"}
            row |= {key if is_estimate and part == "value" else f"{key}_{part}": it for part, it in _row(it).items()}
        else:
            row[key] = it
    return row
