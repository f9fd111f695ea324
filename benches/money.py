"""Plays the game of money.hex in pyminion and in cardscript, each on one thread, and compares outcomes and speed.

Usage, after `pip install pyminion==0.4.0`: python3 benches/money.py PROGRAM [GAMES]
It fails if the outcomes differ by more than chance allows, or if cardscript is less than 10 times as fast.
"""

import argparse
import importlib
import json
import logging
import math
import random
import subprocess
import sys
import time
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

PEER = "0.4.0"
GAMES = 40_000
# How far two runs of GAMES may differ: in percentage points, and in turns.
MARGINS = {"the first wins, %": 1.1, "the second wins, %": 0.9, "draws, %": 1.0, "the first player's turns": 0.04}
RATIO = 10


@dataclass
class Tally:
    first: int = 0
    second: int = 0
    draws: int = 0
    turns: float = 0
    seconds: float = 0

    def figures(self, games: int) -> list[float]:
        return [100 * count / games for count in (self.first, self.second, self.draws)] + [self.turns / games]


def pyminion(games: int) -> Tally:
    # It ships no types, and only this benchmark needs it.
    bots, cards, engine = (
        importlib.import_module(f"pyminion.{name}") for name in ("bots.examples", "expansions.base", "game")
    )
    logging.disable(logging.CRITICAL)
    random.seed(0)
    first, second, tally = bots.BigMoneySmithy(), bots.BigMoney(), Tally()
    game = engine.Game([first, second], [cards.base_set], [cards.smithy], random_order=False, log_stdout=False)
    began = time.perf_counter()
    for _ in range(games):
        winners = game.play().winners
        tally.first += winners == [first]
        tally.second += winners == [second]
        tally.draws += len(winners) > 1
        tally.turns += first.turns
    tally.seconds = time.perf_counter() - began
    return tally


def cardscript(program: str, games: int) -> Tally:
    """Its time includes starting the program and loading the pack."""
    pack = Path(__file__).with_suffix(".hex")
    flags = ["--bot", "hauler,hoarder", "--games", str(games), "--threads", "1", "--json"]
    began = time.perf_counter()
    output = subprocess.check_output([program, "simulate", pack, *flags])
    seconds, report = time.perf_counter() - began, json.loads(output)
    if report["games"] != games or report["failed"]:
        sys.exit(f"cardscript played {report['games']} games, of which {report['failed']} failed")
    # The first player has a turn in every round.
    return Tally(report["wins"], report["losses"], report["draws"], report["rounds"]["mean"] * games, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="a release build of cardscript")
    parser.add_argument("games", type=int, nargs="?", default=GAMES)
    arguments = parser.parse_args()
    games: int = arguments.games
    if games < 1:
        parser.error("it takes one game at least")
    try:
        installed = version("pyminion")
    except PackageNotFoundError:
        installed = None
    if installed != PEER:
        sys.exit(f"run `pip install pyminion=={PEER}` first")

    ours, theirs, misses = cardscript(arguments.program, games), pyminion(games), []
    print(f"{f'{games:,} games':26}{'pyminion':>10}{'cardscript':>12}{'margin':>9}")
    for (name, margin), their, our in zip(MARGINS.items(), theirs.figures(games), ours.figures(games), strict=True):
        margin *= math.sqrt(GAMES / games)
        print(f"{name:26}{their:10.2f}{our:12.2f}{margin:9.2f}")
        if abs(their - our) > margin:
            misses.append(name)
    ratio = theirs.seconds / ours.seconds
    print(f"{'games a second':26}{games / theirs.seconds:10,.0f}{games / ours.seconds:12,.0f}")
    print(f"{'ratio':26}{'':10}{ratio:12.1f}")
    if ratio < RATIO:
        misses.append("ratio")
    if misses:
        sys.exit(f"missed: {'; '.join(misses)}")


main()
