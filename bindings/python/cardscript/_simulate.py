"""The library's experiments, spread over threads or a Ray cluster."""

import json
import time
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from typing import Any

from tqdm.auto import tqdm

from . import _native
from ._environments import needing
from ._messages import write
from ._pack import Files, Pack, pack_of
from ._report import Report
from ._workers import Job, Threads, Workers

# How long a worker should have a part for: long enough to be worth sending, and short enough to interrupt.
SECONDS = 0.25


def simulate(
    pack: Pack | Files,
    encounter: str | None = None,
    *,
    games: int | None = None,
    bots: str | Sequence[str] | None = None,
    seed: int = 0,
    first_game: int = 0,
    rotate: bool = False,
    iterations: int | None = None,
    time: int | None = None,
    deck: str | Sequence[str] = (),
    add: str | Sequence[str] = (),
    remove: str | Sequence[str] = (),
    set: str | Sequence[str] = (),
    sweep: str | None = None,
    rank: bool = False,
    rank_adding: str | None = None,
    rank_in: str | Sequence[str] = (),
    compare: Pack | Files | None = None,
    threads: int | None = None,
    ray: bool = False,
    progress: bool = True,
) -> Report:
    """Has bots play an encounter many times. The keywords are flags of `cardscript simulate`, and `bots` is `--bot`.

    With `ray`, the games are played on the cluster that `ray.init` has joined. The report is the same either way.
    """
    lists = {"bots": bots, "deck": deck, "add": add, "remove": remove, "set": set, "rank_in": rank_in}
    plan: dict[str, Any] = {key: it.split(",") if isinstance(it, str) else it for key, it in lists.items()}
    plan |= {"encounter": encounter, "games": games, "seed": seed, "first_game": first_game, "rotate": rotate}
    plan |= {"iterations": iterations, "time": time, "sweep": sweep, "rank": rank, "rank_adding": rank_adding}
    given = write({key: it for key, it in plan.items() if it is not None})
    job = Job(given, pack_of(pack), None if compare is None else pack_of(compare))
    experiment = job.experiment()
    if ray:
        with needing("ray"):
            from ._ray import Cluster
    with closing(Cluster(job) if ray else Threads(experiment, threads)) as workers:
        return Report(json.loads(experiment.report(_play(experiment, workers, progress))))


def _play(experiment: _native.Experiment, workers: Workers, progress: bool) -> _native.Results:
    """Results merge exactly, so how the games are parted has no bearing on them."""
    results, size = _native.Results(), 1
    with tqdm(total=0, unit=" games", disable=not progress) as bar:
        while planned := experiment.next(results):
            batch, start, stop = planned
            bar.total = bar.n + stop - start
            playing: dict[Future[str], tuple[int, float]] = {}
            while playing or start < stop:
                while start < stop and len(playing) < workers.count():
                    games = min(size, -(-(stop - start) // workers.count()))
                    playing[workers.play(batch, start, start + games)] = games, time.monotonic()
                    start += games
                for done in wait(playing, return_when=FIRST_COMPLETED).done:
                    games, began = playing.pop(done)
                    results.merge(done.result())
                    bar.update(games)
                    size = max(1, min(4 * games, int(games * SECONDS / max(time.monotonic() - began, 1e-6))))
    return results
