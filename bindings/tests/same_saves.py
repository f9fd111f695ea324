"""Plays the same games through every package, and compares their saves byte for byte.

Each program is given a pack, an encounter and a seed for each game. It has the commands of `pack`, and follows
`Advise(Random, 1)` to the end. After every seventh decision it saves and loads. It prints each last save as a line.

Usage: python3 same_saves.py COMMAND...
"""

import json
import shlex
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
CONTENT = HERE.parents[1] / "content"
ENCOUNTERS = {"starter": "cave", "duel": "causeway", "market": "for_two", "hearts": "one_hand", "wager": "back_room"}
PACKS = [(HERE / "pack", "spar"), *((CONTENT / name, encounter) for name, encounter in ENCOUNTERS.items())]
GAMES = [(str(pack), encounter, str(seed)) for pack, encounter in PACKS for seed in (1, 2, 2**64 - 59)]

arguments = [it for game in GAMES for it in game]
saves = {it: subprocess.check_output([*shlex.split(it), *arguments]).split(b"\n")[:-1] for it in sys.argv[1:]}
first, *others = saves.values()
assert others and len(set(first)) == len(GAMES)
assert json.loads(first[0])["Save"][1]["State"]["Data"] == '{"10": 0.5, "9": 0.5}', "GAMBLE has left its notes in order"
for command, its in saves.items():
    differing = [game for game, one, other in zip(GAMES, first, its, strict=True) if one != other]
    assert not differing, f"{command} saves these otherwise: {differing}"
print(f"{len(saves)} programs save {len(GAMES)} games alike")
