"""The commands of bindings/tests/pack. As a program, see bindings/tests/same_saves.py."""

import os
import sys
from pathlib import Path

from cardscript import Command, Pack
from cardscript.protocol import Action, ActsOn, Bot, Next, Op, Param, Spec, Waiting

PROJECT = Path(os.environ["PROJECT"])
PACK = PROJECT / "bindings/tests/pack"
SAMPLES = ["starter", "duel", "market", "hearts", "wager"]


def siphon(cx, game):
    if cx.stage == 0:
        return Next.Call([Op.Damage(cx.who, cx.amounts["n"] + game.counter(cx.me, "vigor"))])
    return [Op.Heal(cx.me, cx.last)]


def gamble(cx, game):
    if cx.stage == 0:
        return Next.Call([Op.Gain(cx.me, "vigor", 1), Op.ChooseOption(cx.me, ["Cards", "Notes"])])
    return [Op.Draw(cx.me, 1)] if cx.last == 1 else [Op.SetData(["10"], 0.5), Op.SetData(["9"], 0.5)]


def boom(cx, game):
    raise LookupError("boom")


COMMANDS = [
    Command(Spec("SIPHON", params=[Param("n")], acts_on=ActsOn.TARGET_OR_FOE), siphon),
    Command(Spec("GAMBLE"), gamble),
    Command(Spec("BOOM"), boom),
]


def sample(name):
    return Pack(PROJECT / "content" / name)


def last_save(pack, encounter, seed):
    game = pack.new_game(encounter, seed)
    waiting, decisions = game.act(Action.Start), 0
    while waiting != Waiting.Over:
        waiting, decisions = game.follow(game.advise(Bot.Random, 1)), decisions + 1
        if decisions % 7 == 0:
            game = pack.load_game(game.save())
    return game.save()


if __name__ == "__main__":
    for folder, encounter, seed in zip(sys.argv[1::3], sys.argv[2::3], sys.argv[3::3]):
        sys.stdout.buffer.write(last_save(Pack(folder, commands=COMMANDS), encounter, int(seed)).encode() + b"\n")
