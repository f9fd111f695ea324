import copy
import pickle
import random

import cardscript
import gymnasium
import numpy as np
import pytest
from cardscript import Batch, Episode, Error, Pack
from cardscript.protocol import Action, Code
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test
from support import COMMANDS, PACK, SAMPLES, sample

# PettingZoo warns of any observation that has a mask, unless it knows the game by name.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")

DUEL = "Entity(bob, {Player, Health: 99}); Encounter(e, {Sides: [[ann], [bob]]})"


def episode_of(pack, **options):
    return Episode({"a.hex": pack}, seed=1, **options)


def playing(script, more=""):
    """It has just played a card with that script."""
    hero = "Entity(ann, {Player, Health: 9, Zones: {hand: [it], deck: [a, b, c]}})"
    episode = episode_of(
        f'Resource(gold); Card(it, {{Script: "{script}"}}); Card(a); Card(b); Card(c); {hero}; {DUEL}; {more}'
    )
    take(episode, "card:it")
    return episode


def legal(episode):
    return [episode.action_names[it] for it in episode.legal_actions()]


def take(episode, *names):
    for name in names:
        assert episode.step(episode.action_names.index(name)), (name, legal(episode))


def seen(episode, seat=None):
    return {name: it for name, it in zip(episode.observation_names, episode.observation(seat)) if it}


@pytest.mark.parametrize("name", SAMPLES)
def test_the_libraries_own_checks_pass(name):
    pack = sample(name)
    api_test(cardscript.env(pack), num_cycles=200)
    seed_test(lambda: cardscript.env(pack), num_cycles=50)
    check_env(cardscript.gym_env(pack, bot="random"))


@pytest.mark.parametrize("name", SAMPLES)
def test_random_actions_finish_every_encounter(name):
    pack, choose = sample(name), random.Random(0).choice
    for encounter in pack.describe().encounters:
        episode = Episode(pack, encounter.id, seed=0)
        for _ in range(3):
            while not episode.is_over:
                assert np.flatnonzero(episode.mask()).tolist() == episode.legal_actions()
                assert episode.step(choose(episode.legal_actions()))
            assert not episode.is_truncated, episode.error
            episode.reset()


@pytest.mark.parametrize("name", SAMPLES)
def test_an_episode_is_the_game_of_its_seed(name):
    game = sample(name).new_game(seed=5)
    game.act(Action.Start)
    assert game.pack.load_game(Episode(game.pack, seed=5).save()).view() == game.view()


def test_what_is_hidden_has_no_bearing_on_an_observation_or_a_mask():
    def of(hand, deck, secret):
        return episode_of(f"""
            Resource(secret, {{Visible: Owner}}); Card(a); Card(b)
            Card(look)
            Entity(ann, {{Player, Health: 9, Zones: {{hand: [look], deck: {deck}}}}})
            Entity(bob, {{Player, Health: 9, Counters: {{secret: {secret}}}, Zones: {{hand: {hand}}}}})
            Encounter(e, {{Sides: [[ann], [bob]]}})""")

    one, other = of("[a, a]", "[a, b]", 1), of("[b, a]", "[b, b]", 2)
    assert seen(one, 0) == seen(other, 0) and legal(one) == legal(other)
    assert seen(one, 0)["side1.0.hand.size"] == 2
    assert seen(one, 1)["side0.0.counter.secret"] == 1 and seen(one, 1)["side0.0.hand.count.a"] == 2
    assert not one.mask(1).any() and "game.deciding" not in seen(one, 1)


def test_several_picks_are_taken_one_at_a_time():
    episode = playing("[CARDTARGET: deck][CHOOSEBETWEEN: 1 2][MOVE: hand]")
    assert legal(episode) == ["card:a", "card:b", "card:c"]
    take(episode, "card:b")
    assert legal(episode) == ["done", "card:a", "card:c"]
    assert seen(episode).items() >= {"taken.card:b": 1, "question.picked": 1, "question.by.it": 1}.items()
    other = copy.copy(episode)
    take(episode, "done")
    take(other, "card:c")
    assert (legal(episode), legal(other)) == (["done", "card:b"], ["done", "card:b", "card:c"])


def test_an_order_is_that_of_the_picks():
    episode = playing("[CARDTARGET: deck][ARRANGE][MOVE: discard TOP]")
    take(episode, "card:c", "card:a", "card:b")
    assert sorted("abc", key=lambda it: -seen(episode)[f"side0.0.discard.top.{it}"]) == list("cab")


def test_any_number_can_be_picked_by_its_digits():
    for digits, number in [((0, 0, 0), -5), ((1, 2, 3), 1024 + 64 + 3 - 5), ((4, 28, 13), 5000)]:
        episode = playing("[CHOOSENUMBER: -5 5000][GAIN: RESULT + 10 gold]")
        take(episode, *(f"place:{it}" for it in digits))
        assert seen(episode)["side0.0.counter.gold"] == number + 10


def test_an_option_keeps_its_number_when_another_is_not_offered():
    assert legal(playing("[CHOOSEONE]<[SPEND: 1 gold]><[GAIN: 1 gold]><[GAIN: 2 gold]>")) == ["place:1", "place:2"]
    assert legal(playing("[MAY][GAIN: 1 gold]")) == ["yes", "no"]


def test_cards_of_one_kind_are_told_apart_only_where_they_differ():
    script = "<[GENERATECARD: a 3][MOVE: deck][CARDTARGET: CARDS 1][GAIN: 4 gold CARDS]>"
    script += "[CARDTARGET: deck][CHOOSECARDS: 1][MOVE: hand]"
    episode = playing(script)
    take(episode, "card:a")
    assert legal(episode) == ["place:0", "place:1"]
    take(episode, "place:1")
    assert seen(episode)["side0.0.hand.counter.gold"] == 4


def test_every_target_can_be_reached_even_without_room():
    pack = f"""Card(it, {{Script: "[SUMMON: rat 40][SETTARGET: SUMMONED][CHOOSETARGETS: 1][DAMAGE: 1]"}})
        Entity(rat, {{Minion, Health: 2}}); Entity(ann, {{Player, Health: 9, Zones: {{hand: [it]}}}}); {DUEL}"""

    def saves(episode):
        if "done" in legal(episode):
            return [episode.save()]
        others = [(copy.copy(episode), action) for action in episode.legal_actions()]
        return [save for other, action in others if other.step(action) for save in saves(other)]

    episode = episode_of(pack, room=2)
    take(episode, "card:it")
    assert legal(episode)[:3] == ["entity:side0.1", "entity:side0.2", "place:0"]
    assert len(set(saves(episode))) == 40


def test_a_forbidden_action_ends_a_pettingzoo_game_and_costs_a_step_in_gymnasium():
    env = cardscript.env(sample("hearts"))
    env.reset(seed=1)
    env.step(0)
    assert all(env.terminations.values()) and env._cumulative_rewards == {f"player_{it}": -(it == 0) for it in range(4)}

    env = cardscript.gym_env(sample("hearts"), max_steps=2)
    before, info = env.reset(seed=1)
    after, *rest, _ = env.step(0)
    assert not info["action_mask"][0] and (before == after).all() and rest == [-1, False, False]
    assert env.step(0)[1:4] == (-1, False, True)


def test_rewards_follow_the_outcome_or_the_score():
    episodes = [Episode(sample("hearts"), seed=3, reward=it) for it in ("outcome", "score")]
    for episode in episodes:
        while not episode.is_over:
            assert episode.rewards == [0] * 4
            episode.step(episode.legal_actions()[0])
    outcome, score = (it.rewards for it in episodes)
    assert sum(score) == -26 and outcome == [1 if it == max(score) else -1 for it in score]


def test_a_game_that_ends_before_its_first_action_still_takes_one():
    pack = 'Entity(ann, {Player, Health: 1}); Entity(ogre, {Health: 9, Intents: [{Script: "[DAMAGE: 5]"}]})'
    env = cardscript.gym_env({"a.hex": pack + "; Encounter(e, {Sides: [[ogre], [ann]]})"})
    assert env.reset(seed=1)[1]["action_mask"].nonzero()[0].tolist() == [0]
    assert env.step(0)[1:4] == (-1, True, False)


def test_a_limit_cuts_a_game_short_and_a_handlers_exception_is_raised():
    episode = playing("[WHILE: 1 = 1][SET: 1 gold]")
    assert episode.is_truncated and episode.error and episode.rewards == [0, 0]
    episode = Episode(Pack(PACK, commands=COMMANDS), "bench")
    with pytest.raises(Error) as raised:
        take(episode, "card:dud")
    assert raised.value.code is Code.COMMAND and isinstance(raised.value.__cause__, LookupError)


@pytest.mark.parametrize("again", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_of_an_environment_has_the_same_future(again):
    def step(env):
        return env.step(env.action_masks().argmax())[0].tolist()

    env = cardscript.gym_env(sample("hearts"), seat=2, bot="random")
    env.reset(seed=1)
    [step(env) for _ in range(4)]
    other = again(env)
    assert [step(env) for _ in range(12)] == [step(other) for _ in range(12)] and env.episode.is_over
    again(cardscript.env(sample("wager"))).reset()


def test_gymnasium_can_make_vectors_of_it():
    envs = gymnasium.make_vec(cardscript.gym_env(sample("starter")).spec, 2, "sync")
    assert envs.reset(seed=1)[1]["action_mask"].shape[0] == 2


def test_a_batch_is_the_same_on_any_threads_and_deals_again():
    def run(threads):
        batch = Batch(Episode(Pack(PACK, commands=COMMANDS), "spar"), 6, threads=threads)
        steps = [batch.reset(3)]
        for _ in range(150):
            steps.append(batch.step(steps[-1].masks.shape[1] - 1 - steps[-1].masks[:, ::-1].argmax(axis=1)))
        return [np.stack(it) for it in zip(*steps)]

    one, many = run(1), run(3)
    assert all(map(np.array_equal, one, many))
    _, masks, _, rewards, terminated, truncated, forbidden = one
    assert terminated.any() and masks.any(axis=2).all() and not truncated.any() and not forbidden.any()
    assert (np.abs(rewards).sum(axis=2) == 2 * terminated).all()


def test_wrong_arguments_are_named():
    pack = sample("starter")
    batch = Batch(Episode(pack), 2)
    assert batch.step([1, 1]).forbidden.all()
    for error, message, call in [
        (Error, "did you mean `cave`", lambda: Episode(pack, "cav")),
        (Error, "no seat is left", lambda: cardscript.gym_env(pack, seat=1)),
        (Error, "greedy", lambda: cardscript.gym_env(sample("duel"), bot="gredy")),
        (ValueError, "no action -1", lambda: Episode(pack).step(-1)),
        (IndexError, "no seat 1", lambda: Episode(pack).observation(1)),
        (ValueError, "an action each", lambda: batch.step([0])),
        (TypeError, "float", lambda: batch.step([0.5, 0])),
    ]:
        with pytest.raises(error, match=message):
            call()
