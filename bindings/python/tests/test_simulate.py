import json
import os
import shutil
import signal
import subprocess

import pandas as pd
import pytest
from cardscript import Command, Error, Pack, simulate
from cardscript.protocol import Code
from support import COMMANDS, PACK, PROJECT, sample, siphon

STARTER = PROJECT / "content/starter"
SLOPE = {"a.hex": 'Card(jab, {Numbers: {damage: 4}, Script: "[DAMAGE: damage]"})'} | {
    "b.hex": """Entity(hero, {Player, Health: 9, Zones: {hand: [jab]}})
        Entity(rat, {Health: 5, Intents: [{Script: "[DAMAGE: 9]"}]}); Encounter(cellar, {Sides: [[hero], [rat]]})"""
}


def test_the_report_is_the_programs():
    flags = ["--encounter", "cave", "--bot", "random", "--games", "120", "--seed", "3", "--rank", "--json"]
    printed = subprocess.check_output([os.environ["CARDSCRIPT"], "simulate", STARTER, *flags])
    # The last digits of an interval depend on how the program was optimised.
    rounded = {"parse_float": lambda it: round(float(it), 9)}
    report = simulate(STARTER, "cave", bots="random", games=120, seed=3, rank=True, progress=False)
    assert json.loads(json.dumps(dict(report)), **rounded) == json.loads(printed, **rounded)
    assert list(pd.DataFrame(report.rank)["effect"]) == [it["effect"] for it in report["rank"]]


def test_tables_are_flat_and_the_bar_counts_every_game(capsys):
    report = simulate(sample("duel"), bots="greedy,random", rotate=True, games=20)
    assert "20/20" in capsys.readouterr().err
    for table in (report.summary, report.sides, report.by_bot, report.cards):
        assert not any(isinstance(it, dict | list) for it in pd.DataFrame(table).to_numpy().flat)
    by_bot = pd.DataFrame(report.by_bot).set_index("name")
    assert by_bot.win_rate_low["greedy"] < by_bot.win_rate["greedy"] and by_bot.wins.sum() + report["draws"] == 20


def test_sweeps_and_comparisons():
    assert [it["wins"] for it in simulate(SLOPE, games=10, sweep="jab.damage=4..5", progress=False).sweep] == [0, 10]
    heavy = Pack(SLOPE, mods={"heavy": {"c.hex": "Patch(Card, jab, {Numbers: {damage: 5}})"}})
    compared = pd.DataFrame(simulate(SLOPE, games=10, compare=heavy, progress=False).compared).set_index("figure")
    assert compared.change["win_rate"] == 1


def test_a_faulty_plan_is_an_error():
    with pytest.raises(Error, match="did you mean `jab`") as raised:
        simulate(SLOPE, add="jabb")
    assert raised.value.code is Code.INVALID


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    # The second keeps Ray from looking for this machine's address on the network.
    os.environ |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
    import ray

    ray.init("local", num_cpus=2, include_dashboard=False, object_store_memory=10**8, _node_ip_address="127.0.0.1")
    assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
    yield
    ray.shutdown()


def test_a_cluster_needs_no_files_and_gives_the_same_report(cluster, tmp_path):
    pack = Pack(shutil.copytree(STARTER, tmp_path / "starter"))
    shutil.rmtree(tmp_path / "starter")
    plan = {"encounter": "cave", "bots": "random", "games": 600, "rank": True, "progress": False}
    assert simulate(pack, ray=True, **plan) == simulate(pack, threads=1, **plan) == simulate(pack, threads=3, **plan)


def test_a_killed_worker_changes_nothing(cluster, tmp_path):
    driver, calls = os.getpid(), []

    def deadly(cx, game):
        # Each of the first three workers dies in the middle of a game, once it has delivered others.
        calls.append(None)
        if os.getpid() != driver and len(calls) == 150 and len(list(tmp_path.iterdir())) < 3:
            (tmp_path / str(os.getpid())).touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return siphon(cx, game)

    pack = Pack(PACK, commands=[*COMMANDS, Command(COMMANDS[0].spec, deadly)])
    plan = {"encounter": "spar", "bots": "random", "games": 100, "progress": False}
    report = simulate(pack, ray=True, **plan)
    assert len(list(tmp_path.iterdir())) >= 2
    assert report == simulate(pack, **plan) and (report["games"], report["failed"]) == (100, 0)
