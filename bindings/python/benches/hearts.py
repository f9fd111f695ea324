"""Random hands of Hearts, driven from Python in the same way, here and in OpenSpiel's C++.

Usage: python bindings/python/benches/hearts.py
"""

import random
import time
from collections.abc import Callable
from pathlib import Path

import cardscript
import numpy as np
import pyspiel

HANDS, ROUNDS, GAMES = 500, 10, 256

episode = cardscript.Episode(Path(__file__).parents[3] / "content/hearts", "one_hand", seed=0)
hearts = pyspiel.load_game("hearts")
choose = random.Random(0).choice


def ours() -> None:
    episode.reset()
    while not episode.is_over:
        episode.step(choose(episode.legal_actions()))


def theirs() -> None:
    # Its deal is steps of chance. They are all equally likely, so this is the quickest way to take them.
    state = hearts.new_initial_state()
    while not state.is_terminal():
        state.apply_action(choose(state.legal_actions()))


def ours_observed() -> None:
    episode.reset()
    while not episode.is_over:
        episode.observation()
        episode.step(choose(episode.legal_actions()))


def theirs_observed() -> None:
    state = hearts.new_initial_state()
    while not state.is_terminal():
        if not state.is_chance_node():
            state.information_state_tensor()
        state.apply_action(choose(state.legal_actions()))


def hands_a_second(*ways: Callable[[], None], hands: int) -> list[float]:
    """They take turns, and each counts with its best round."""

    def rate(way: Callable[[], None]) -> float:
        began = time.perf_counter()
        for _ in range(hands):
            way()
        return hands / (time.perf_counter() - began)

    return [max(rates) for rates in zip(*([rate(way) for way in ways] for _ in range(ROUNDS)))]


def batch_steps_a_second(threads: int | None) -> float:
    batch, chance = cardscript.Batch(episode, GAMES, threads=threads), np.random.default_rng(0)
    steps, seconds = batch.reset(0), 0.0
    for _ in range(256):
        actions = (steps.masks * (1 + chance.random(steps.masks.shape))).argmax(axis=1)
        began = time.perf_counter()
        steps = batch.step(actions)
        seconds += time.perf_counter() - began
    return 256 * GAMES / seconds


for name, ways, hands in [("", (ours, theirs), HANDS), (", observed", (ours_observed, theirs_observed), HANDS // 10)]:
    here, there = hands_a_second(*ways, hands=hands)
    print(f"hands a second{name}: cardscript {here:,.0f}, OpenSpiel {there:,.0f}, ratio {here / there:.2f}")
one, every = batch_steps_a_second(1), batch_steps_a_second(None)
print(f"observed steps a second in a batch of {GAMES}: {one:,.0f} on one thread, {every:,.0f} on all")
