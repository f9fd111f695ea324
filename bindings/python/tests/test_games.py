import copy
import gc
import json
import pickle
import shutil
import weakref
from concurrent.futures import ThreadPoolExecutor

import cardscript
import numpy as np
import pytest
from cardscript import Command, Error, Pack
from cardscript.protocol import Action, Bot, Code, Edit, Next, Op, Pile, Reply, Request, Setup, Spec, Waiting
from support import COMMANDS, PACK, PROJECT, SAMPLES, sample

LEECH, DICE, DEAR, DUD = map(Action.Play, range(4))
pack = Pack(PACK, commands=COMMANDS)


def started(of=pack):
    game = of.new_game("bench", 1)
    assert game.act(Action.Start) == Waiting.Turn(0)
    return game


def with_handler(handler):
    return started(Pack(PACK, commands=[*COMMANDS, Command(Spec("MINE"), handler)]))


def refusal(game, act):
    before = game.save()
    with pytest.raises(Error) as raised:
        act()
    assert game.save() == before
    return raised.value


def test_it_is_the_installed_wheel():
    assert not cardscript.__file__.startswith(str(PROJECT.resolve())) and "abi3" in cardscript._native.__file__


def test_refusals_have_codes_and_change_nothing():
    game = started()
    assert refusal(game, lambda: game.act(DEAR)).code is Code.CANNOT_AFFORD
    assert refusal(game, lambda: game.player(1).act(LEECH)).code == "NotYours"
    assert refusal(game, lambda: game.act(Action.Play(-1))).code is Code.BAD_REQUEST
    error = refusal(game, lambda: game.act(DUD))
    assert (error.code, error.failure.command.code, type(error.__cause__)) == (Code.COMMAND, "exception", LookupError)
    assert isinstance(refusal(game, lambda: game.player(0).act(DUD)).__cause__, LookupError)
    assert pickle.loads(pickle.dumps(error)).failure == error.failure


def test_faulty_content_has_its_diagnostics():
    with pytest.raises(Error, match="Script") as raised:
        Pack({"a.hex": "\nCard(a, {Scrip: 1})"})
    (problem,) = raised.value.diagnostics
    assert (raised.value.code, problem.file, problem.line, problem.suggestion) == (Code.MISTAKES, "a.hex", 2, "Script")
    with pytest.raises(FileNotFoundError, match="nowhere"):
        Pack("nowhere")


def test_a_command_reads_the_game_and_asks():
    game = started()
    assert game.legal()[0].name == "Leech «ü» 蛭 🐛"
    assert game.act(DICE) == Waiting.Answer(0)
    assert game.player(1).question() is None
    assert game.player(0).question().options == ["Cards", "Notes"]
    game.answer(np.array([1]))
    game.act(LEECH)
    assert game.view().entities[1].counters["HEALTH"] == 17


def test_whatever_a_handler_does_wrong_only_fails_its_action():
    kept = []
    faults = {
        "its own game": lambda cx, reader: game.poll(),
        "returned None": lambda cx, reader: kept.append(reader),
        "did you mean `vigor`": lambda cx, reader: reader.counter(cx.me, "vigour"),
        "did you mean `gold`": lambda cx, reader: [Op.Gain(cx.me, "gould", 1)],
        "not JSON compliant": lambda cx, reader: [Op.Heal(cx.me, float("nan"))],
        "of my own": lambda cx, reader: Next.Fail("mine", "of my own"),
    }
    for message, handler in faults.items():
        game = with_handler(handler)
        error = refusal(game, lambda game=game: game.act(Action.Run(0, "[LOSEHEALTH: 1 SELF][MINE]")))
        assert error.code is Code.COMMAND and message in str(error)
        assert not isinstance(error.__cause__, LookupError), "the live text of `dud` has raised that"
    with pytest.raises(RuntimeError, match="only inside"):
        kept[0].round()


def test_an_interrupt_in_a_handler_is_not_swallowed():
    def interrupt(cx, reader):
        raise KeyboardInterrupt

    game = with_handler(interrupt)
    for call in (game.act, game.preview):
        with pytest.raises(KeyboardInterrupt):
            call(Action.Run(0, "[MINE]"))
    assert game.act(LEECH) == Waiting.Turn(0)


def test_a_handler_that_holds_its_game_is_collected_with_it():
    class Host:
        def handler(self, cx, reader):
            return []

    host = Host()
    host.game = with_handler(host.handler)
    gc.collect()
    host.game.act(Action.Run(0, "[MINE]"))
    kept = weakref.ref(host)
    del host
    gc.collect()
    assert kept() is None


@pytest.mark.parametrize("again", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_goes_its_own_way_even_from_a_question(again):
    game = started()
    game.act(DICE)
    other = again(game)
    other.answer([1])
    assert game.poll() == Waiting.Answer(0)
    game.answer([1])
    assert game.save() == other.save()
    assert again(Action.EndTurn) is Action.EndTurn and again(DICE) == DICE


def test_a_pickled_pack_needs_none_of_its_files(tmp_path):
    folder = shutil.copytree(PROJECT / "content/duel", tmp_path / "duel")
    (folder / "notes.md").write_text("!")
    (mod := tmp_path / "gems").mkdir()
    (mod / "gems.hex").write_text('IncludeResource("gems.csv")', "utf-16")
    (mod / "gems.csv").write_text("Id;Name\r\ngem;Gem\r\n")
    pack = Pack(folder, mods=[mod])
    pickled, save = pickle.dumps(pack), pack.new_game().save()
    shutil.rmtree(tmp_path)
    assert pickle.loads(pickled).describe() == pack.describe()
    assert pickle.loads(pickled).load_game(save).save() == save
    with pytest.raises(Error) as raised:
        sample("duel").load_game(save)
    assert raised.value.failure.missing_mods == ["gems"]
    with pytest.warns(UserWarning):
        sample("duel").load_game(save, without=["gems"])


def test_a_listener_hears_its_players_updates_in_order_also_when_it_makes_calls_itself():
    game, heard = started(), []
    bob = game.player(1)
    bob.on_update = lambda update: (heard.append(update), len(heard) == 2 and bob.view())
    bob.poll()
    game.act(LEECH)
    game.act(Action.EndTurn)
    bob.poll()
    assert list(map(type, heard)) == [Reply.View, Reply.Delta, Reply.Delta, Reply.View]
    assert heard[0].value.entities[0].zones["hand"] == Pile.Hidden(4)


def test_data_and_replays_come_back_as_they_were():
    data = ['"\\\n\0\u2028é', 2**53 + 1, -1.5, True, {"a": None}]
    game = pack.new_game(Setup(encounter="bench", data={"map": data}), seed=2**64 - 1)
    game.record(True)
    game.edit([Edit.SetData(["day"], 1)])
    assert pack.load_game(game.save()).view().data == {"map": data, "day": 1}
    assert pack.verify(game.replay()).ok


@pytest.mark.parametrize("name", SAMPLES)
def test_every_reply_of_a_sample_is_read_whole(name):
    """What the engine writes is held against what is written again from the typed reply."""

    def lean(it):
        if isinstance(it, dict):
            return {key: lean(part) for key, part in it.items() if part not in (None, False, "", [], {})}
        while isinstance(it, list) and it and it[-1] is None:
            it = it[:-1]
        return list(map(lean, it)) if isinstance(it, list) else it

    game = sample(name).new_game(seed=2)
    game.player(game.act(Action.Start).player).events(True)
    for _ in range(25):
        if (waiting := game.poll()) == Waiting.Over:
            break
        advice = game.advise(Bot.Random, 1)
        for request in (Request.View, Request.Legal, Request.Refused, advice):
            for line in game._server.native.send(Request.As(waiting.player, request).to_json()).splitlines():
                assert lean(json.loads(Reply.from_json(line).to_json())) == lean(json.loads(line))


def test_games_run_on_any_threads():
    shared = started()
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda _: started().act(LEECH) == shared.poll(), range(40)))
