"""The forward model: `Battles`, `key` and `next_roll`."""

import pickle
import runpy

import numpy as np
import pytest

from hexwar_agents import match
from hexwar_env import Battle, Battles, IllegalActionError, InputError, Tactic
from tests.episodes import Recorder, make
from tests.playing import ROOT, RULESETS, legal, played, random_play, same, sample

SCENARIOS = pytest.mark.parametrize("scenario", [*map(sample, RULESETS), "ambush"], ids=[*RULESETS, "fog"])


def positions(battles):
    return [battle.to_position() for battle in battles]


@SCENARIOS
def test_each_row_plays_as_a_battle_of_its_own_and_the_original_stays(scenario):
    original, rng = played(Battle(scenario, 1), most=10), np.random.default_rng(0)
    before, battles = original.to_dict(), Battles.repeat(original, 3, seed=1)
    singles = list(battles)
    assert positions(singles) == [original.to_position()] * 3
    while not battles.over.all():
        if rng.random() < 0.1:
            for keywords in {}, {"observation": "raw", "pointers": True}:
                observed = battles.observe(**keywords)
                for row in np.flatnonzero(~battles.over):
                    assert same(
                        {key: rows[row] for key, rows in observed.items()}, singles[row].observe(**keywords)
                    )
        assert battles.side.tolist() == [-1 if one.over else one.decision.side for one in singles]
        actions = legal(rng, battles.masks)
        battles.step(actions)
        for one, action in zip(singles, actions, strict=True):
            one.over or one.apply(action)
    assert positions(battles) == positions(singles)
    assert battles.winner.tolist() == [-1 if one.winner is None else one.winner for one in singles]
    assert battles.score.tolist() == [list(one.score) for one in singles]
    assert battles.round.tolist() == [one.round for one in singles]
    assert original.to_dict() == before


def ends(battles, agent="rusher"):
    battles.play_out(agent)
    return [battle.key() for battle in battles]


def test_dice_follow_the_seed_and_never_the_originals():
    battle = Battle("duel", 1)
    first = ends(Battles.repeat(battle, 8, seed=1))
    assert len(set(first)) == 8
    assert first == ends(Battles.repeat(battle.clone(99), 8, seed=1)) == ends(Battles([battle] * 8, seed=1))
    assert not set(first) & set(ends(Battles.repeat(battle, 8, seed=2)) + ends(Battles.repeat(battle, 8)))


def test_a_copy_has_its_originals_dice_unless_it_is_given_a_seed():
    battles = Battles.repeat(Battle("duel", 1), 4, seed=1)
    copies = [battles.copy(rows) for rows in ([3, 3, 0], slice(1, 3), np.arange(4) == 2, -1, [])]
    reseeded, unpickled = battles.copy([0, 0], seed=5), pickle.loads(pickle.dumps(battles))
    a, b, c, d = ends(battles)
    assert list(map(ends, copies)) == [[d, d, a], [b, c], [c], [d], []]
    assert ends(unpickled) == [a, b, c, d]
    assert len({a, *ends(reseeded)}) == 3


@pytest.mark.parametrize(
    "agents", [("tactician", "random"), ("veteran", "random"), ("search@8:rusher", "random")]
)
def test_tactics_and_bots_play_them_out_from_either_seat(agents):
    battles = Battles.repeat(Battle("duel", 1), 12, seed=1)
    assert (
        (battles.copy().play_out(*agents) == 0).mean() > 0.7 < (battles.play_out(*agents[::-1]) == 1).mean()
    )
    assert battles.over.all()
    assert not battles.choose("veteran").any()


def test_playing_out_is_choosing_and_stepping_even_for_an_agent_of_ones_own():
    battles, own = Battles.repeat(Battle("duel", 1), 3, seed=1), Recorder()
    stepped = battles.copy()
    battles.play_out("rusher", own)
    assert {battle.decision.side for battle in own.battles} == {1}
    while not stepped.over.all():
        stepped.step(np.where(stepped.side == 0, stepped.choose("rusher"), stepped.choose(own)))
    assert positions(stepped) == positions(battles)


def test_after_an_agent_has_raised_they_can_be_stepped_on():
    class Broken:
        def act(self, battle):
            raise ZeroDivisionError

    battles = Battles.repeat(Battle("duel", 1), 3, seed=1)
    with pytest.raises(ZeroDivisionError):
        battles.play_out("rusher", Broken())
    sides = set()
    while not battles.over.all():
        battles.step(battles.choose("rusher"))
        sides |= set(battles.side.tolist())
    assert sides == {-1, 0, 1}


def test_those_of_an_environment_outlast_its_episode():
    env = make("any-galactic")
    taken = [env.reset(seed=seed) and env.battle.clone() for seed in (1, 2)]
    battles = Battles(taken)
    env.reset(seed=3)
    assert [battle.to_dict() for battle in battles] == [battle.to_dict() for battle in taken]


def test_one_illegal_action_plays_none():
    battles = Battles.repeat(Battle("duel", 1), 3)
    before, actions = positions(battles), battles.masks.argmax(1)
    actions[2] = battles.masks[2].argmin()
    with pytest.raises(IllegalActionError, match=r"actions\[2\]"):
        battles.step(actions)
    assert positions(battles) == before


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda b: b.step([0]), "expected 2 whole numbers"),
        (lambda b: b.step([0.5, 1]), "expected 2 whole numbers"),
        (lambda b: b.step([0, 10**6]), "outside the action space"),
        (lambda b: b.copy([2]), "numbers below 2"),
        (lambda b: b.copy("all"), "numbers below 2"),
        (lambda b: b.copy(seed=-1), "seed"),
        (lambda b: b[:1], "use `copy"),
        (lambda b: b.play_out("tactitian"), "tactician"),
        (lambda b: Battles.repeat(b[0], 0), "count"),
        (lambda b: Battles.repeat(b[0], 1 << 24), "GB"),
        (lambda b: Battles.repeat("duel", 2), "expected a Battle"),
        (lambda b: Battles([]), "one or more"),
        (lambda b: Battles([b[0], Battle("skirmish")]), r"battles\[1\] is of another scenario"),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises(InputError, match=words):
        call(Battles.repeat(Battle("duel", 1), 2))


@SCENARIOS
def test_keys_are_equal_just_where_positions_are(scenario):
    battle, seen = Battle(scenario, 1), {}
    for _ in random_play(battle, 1, 60):
        position = battle.to_dict()
        assert battle.key() == battle.clone().key() == Battle.from_dict(position).key()
        assert seen.setdefault(battle.key(), position) == position
    assert len(seen) > 20
    longer = Battle.from_position(position | {"scenario": battle.scenario.vary({"rounds": 50})})
    assert longer.key() not in seen


def test_two_orders_of_moves_reach_one_key():
    def after(names):
        battle = Battle("patrol", 1)
        for name in names:
            battle.apply({"kind": "activation", "unit": name, "first": "move"})
            while battle.decision.unit == name:
                battle.apply(battle.legal_actions()[0])
        return battle.key()

    one, other = [*dict.fromkeys(action.unit for action in Battle("patrol", 1).legal_actions()[1:])][:2]
    assert after([one, other]) == after([other, one]) != after([one])


@SCENARIOS
def test_next_roll_leads_through_every_roll_of_an_action_and_plays_nothing(scenario):
    battle, rng, purposes = Battle(scenario, 1), np.random.default_rng(0), set()
    while not battle.over and battle.round < 4:
        action, dice, before = Tactic("rusher").act(battle), [], (battle.key(), battle.events)
        while roll := battle.next_roll(action, dice):
            assert list(roll.outcomes) == list(range(roll.dice, roll.dice * roll.sides + 1))
            dice.append(int(rng.choice(list(roll.outcomes), p=list(roll.outcomes.values()))))
            purposes.add(roll.purpose)
        assert (battle.key(), battle.events) == before
        battle.apply(action, dice)
    assert len(purposes) > 1


def test_the_odds_of_four_dice_are_the_rule_books():
    battle = Battle("duel", 1)
    while not ((roll := battle.next_roll(action := Tactic("rusher").act(battle))) and roll.dice == 4):
        battle.apply(action)
    assert sum(roll.outcomes[total] for total in range(15, 25)) == pytest.approx(575 / 1296)


def test_the_tree_search_is_short_and_beats_its_guide():
    example = ROOT / "docs/examples/tree_search.py"
    assert example.read_text(encoding="utf-8").count("\n") < 100
    search = runpy.run_path(str(example))["TreeSearch"]("rusher")
    assert match(search, "rusher", "duel", games=6).score > 0.6
