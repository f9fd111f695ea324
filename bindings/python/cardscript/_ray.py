"""An experiment's games as Ray tasks. Ray runs a task again if its worker dies, and gives its result just once."""

import functools
import pickle
from concurrent.futures import Future
from typing import Any

import ray
from ray import cloudpickle

from . import _native
from ._workers import Job

# How often a part may lose its worker. A handler that always kills it must end the run.
RETRIES = 10


@functools.lru_cache(maxsize=1)
def _unpack(pickled: bytes) -> tuple[Job, _native.Experiment]:
    """A worker loads the pack once. The job keeps its handlers."""
    job = pickle.loads(pickled)
    return job, job.experiment()


def _play(pickled: bytes, batch: str, start: int, stop: int) -> str:
    _job, experiment = _unpack(pickled)
    return experiment.play(batch, start, stop)


class Cluster:
    def __init__(self, job: Job) -> None:
        self.job = ray.put(cloudpickle.dumps(job))
        self.task = ray.remote(max_retries=RETRIES)(_play)
        self.playing: dict[Future[str], Any] = {}

    def count(self) -> int:
        # More than it has cores for, so that none waits for the driver, and a cluster that can grow does.
        return 2 * max(1, int(ray.cluster_resources().get("CPU", 1)))

    def play(self, batch: str, start: int, stop: int) -> Future[str]:
        result = self.task.remote(self.job, batch, start, stop)
        future: Future[str] = result.future()
        self.playing = {it: its for it, its in self.playing.items() if not it.done()} | {future: result}
        return future

    def close(self) -> None:
        for future, result in self.playing.items():
            if not future.done():
                ray.cancel(result)
