"""Who plays the games of an experiment."""

import os
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple, Protocol

from . import _native
from ._pack import Pack


class Job(NamedTuple):
    """All that it takes to make an experiment, on any machine."""

    plan: str
    pack: Pack
    compared: Pack | None

    def experiment(self) -> _native.Experiment:
        compared = self.compared._server.native if self.compared else None
        return _native.Experiment(self.plan, self.pack._server.native, compared)


class Workers(Protocol):
    def count(self) -> int:
        """How many parts to have under way."""

    def play(self, batch: str, start: int, stop: int) -> Future[str]:
        """Has those games of a batch played."""

    def close(self) -> None:
        """Drops any that have not been."""


class Threads:
    def __init__(self, experiment: _native.Experiment, threads: int | None) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.experiment, self.threads = experiment, threads or cores or 1
        self.pool = ThreadPoolExecutor(self.threads)

    def count(self) -> int:
        return self.threads

    def play(self, batch: str, start: int, stop: int) -> Future[str]:
        return self.pool.submit(self.experiment.play, batch, start, stop)

    def close(self) -> None:
        self.pool.shutdown(cancel_futures=True)
