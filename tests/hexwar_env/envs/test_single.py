import copy
import pickle
import warnings

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from hexwar_env import IllegalActionError
from tests.documents import refusal
from tests.episodes import FORMS, episode, finish, make
from tests.playing import SHIPPED, legal, python, same, sample
from tests.tabletop import blue, gun, red, scenario_of, ship, turn


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("actions", FORMS)
def test_gymnasiums_checker_passes(scenario, actions, capsys):
    flat = actions == "flat"
    check_env(make(scenario, actions=actions, board=not flat), skip_render_check=not flat)


@pytest.mark.parametrize("name", SHIPPED)
def test_each_shipped_scenario_has_an_id_and_observations_in_its_space(name):
    env, rng = gym.make(f"HexWar/{name}-v0"), np.random.default_rng(0)
    observed, _ = env.reset(seed=0)
    assert env.unwrapped.battle.scenario.name == name
    for _ in range(30):
        assert observed in env.observation_space
        observed, _, ended, _, _ = env.step(legal(rng, observed["action_mask"]))
        observed = env.reset()[0] if ended else observed


def test_the_defaults_are_skirmish_against_tactician():
    named = make("skirmish", opponent="tactician", side="random", reward="outcome")
    assert same(episode(gym.make("HexWar-v0"), 1), episode(named, 1))


def test_an_episode_shows_the_battle_and_ends_with_its_outcome(scenario):
    env, outcomes = make(scenario, opponent="random"), set()
    for seed in range(8):
        (observed, info), ended = env.reset(seed=seed), False
        side, rng = env.battle.decision.side, np.random.default_rng(seed)
        while not ended:
            battle = env.battle
            assert (info["phase"], info["decision"]) == (battle.phase, battle.decision.kind)
            assert (battle.decision.side, "outcome" in info) == (side, False)
            assert same(observed, battle.observe())
            observed, reward, ended, truncated, info = env.step(legal(rng, observed["action_mask"]))
            assert (type(reward), type(ended), truncated, info["illegal"]) == (float, bool, False, False)
            assert observed in env.observation_space
        assert info["outcome"] == {side: 1, None: 0, 1 - side: -1}[env.battle.winner]
        outcomes.add(info["outcome"])
    assert {1, -1} <= outcomes


def test_features_name_every_column_and_heads_cover_every_action(scenario):
    env = make(scenario, board=True)
    observed, _ = env.reset(seed=0)
    assert set(observed) == {"battle", "units", "abilities", "options", "action_mask", "board"}
    for key, names in env.features.items():
        assert len(set(names)) == observed[key].shape[0 if key == "board" else -1]
    actions = list(range(env.action_space.n))
    assert [action for head in env.heads.values() for action in actions[head]] == actions
    assert (len(observed["options"]), observed["action_mask"].dtype) == (len(actions), np.int8)


@pytest.mark.parametrize("actions", ["structured", "multi"])
def test_every_action_form_plays_the_same_game(scenario, actions):
    flat, env = make(scenario), make(scenario, actions=actions)
    env.action_space.seed(0)
    flat.reset(seed=1)
    (observed, info), ended = env.reset(seed=1), False
    while not ended:
        asked, action = (
            list(env.heads).index(info["decision"]),
            env.action_space.sample(mask=info["action_mask"]),
        )
        numbers = [action[head] for head in env.heads] if actions == "structured" else list(action)
        masks = [env.action_masks()[head] for head in env.heads.values()]
        assert all(mask.nonzero()[0].tolist() == [0] for n, mask in enumerate(masks) if n != asked)
        assert same(masks[asked], observed["action_mask"][env.heads[info["decision"]]])
        expected = flat.step(env.heads[info["decision"]].start + numbers[asked])
        observed, reward, ended, _, info = env.step(action)
        assert same((observed, reward, ended), expected[:3])


def test_heads_that_are_not_asked_are_not_read():
    env = make(actions="multi")
    _, info = env.reset(seed=0)
    twin, idle = copy.deepcopy(env), np.array([head != info["decision"] for head in env.heads])
    assert same(env.step((env.action_space.nvec - 1) * idle), twin.step(0 * idle))


def test_masks_survive_wrappers():
    env = gym.wrappers.RecordEpisodeStatistics(gym.wrappers.TimeLimit(make(), 99))
    observed, _ = env.reset(seed=0)
    assert same(env.get_wrapper_attr("action_masks")(), observed["action_mask"])


@pytest.mark.parametrize(("side", "drawn"), [(0, {0}), (1, {1}), ("random", {0, 1})])
def test_the_side_is_fixed_or_drawn_for_each_episode(side, drawn):
    env = make(side=side)
    assert {env.reset(seed=seed) and env.battle.decision.side for seed in range(20)} == drawn


def test_options_can_be_left_out():
    lean, full = episode(make(options=False), 0), episode(make(), 0)
    for observed, *_ in full:
        del observed["options"]
    assert same(lean, full)
    assert lean[0][0] in make(options=False).observation_space


def test_board_planes_show_the_map_alike_from_both_sides():
    rows, views = ["w.R...", "L.....", ".....L", "...R.w"], []
    objectives = [{"at": [2, 1], "points": 1}, {"at": [3, 2], "points": 1}]
    scenario = scenario_of(rows=rows, objectives=objectives, a=red(ship(), (0, 0)), b=blue(at=(5, 3)))
    for side in (0, 1):
        env = make(scenario, board=True, side=side, opponent="random")
        views.append(
            dict(zip(env.reset(seed=0) and env.features["board"], env.reset()[0]["board"], strict=True))
        )
    assert same(*views)
    totals = {"on_map": 24, "cost": 6, "cover": 1, "blocks_sight": 2, "effect": 2, "objective": 2}
    assert {name: views[0][name].sum() for name in totals} == totals
    for name, row_and_q in {"own": [0, 1], "acting": [0, 1], "enemy": [3, 5]}.items():
        assert np.argwhere(views[0][name]).tolist() == [row_and_q]


def test_render_modes(capsys):
    pictures = {}
    for mode in (None, "ansi", "rgb_array", "human"):
        env = make(render_mode=mode)
        env.reset(seed=0)
        pictures[mode] = env.render()
    assert pictures[None] is pictures["human"] is None
    assert (pictures["rgb_array"].dtype, pictures["rgb_array"].shape[2]) == (np.uint8, 3)
    assert "anvil" in pictures["ansi"]
    assert pictures["ansi"] in capsys.readouterr().out


def test_a_seed_settles_this_episode_and_the_following_ones(scenario):
    used, fresh = make(scenario, opponent="random"), make(scenario, opponent="random")
    episode(used, 9)
    first, second = episode(used, 4), episode(used)
    assert same([first, second], [episode(fresh, 4), episode(fresh)])
    assert not same(first, second)


def test_one_seed_gives_one_episode_in_any_process(capsys):
    code = """
import hashlib
from tests.episodes import Recorder, episode, make
from tests.playing import RULESETS, sample

for ruleset in RULESETS:
    env = make(sample(ruleset), opponent=["random", "tactician", Recorder()])
    steps = [step for seed in range(6) for step in episode(env, seed)]
    print(hashlib.sha256(b"".join(rows.tobytes() for step in steps for rows in step[0].values())).hexdigest())
"""
    exec(code, {})
    assert python(code, PYTHONHASHSEED=123).stdout == capsys.readouterr().out


@pytest.mark.parametrize("copier", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_made_in_mid_battle_plays_on_identically(scenario, copier):
    env = make(scenario, opponent="random", board=True)
    observed, _ = env.reset(seed=0)
    for _ in range(3):
        observed, *_ = env.step(np.flatnonzero(observed["action_mask"])[-1])
    twin = copier(env)
    assert same(finish(twin, observed), finish(env, observed))
    assert twin.battle.events == env.battle.events
    assert same(episode(twin), episode(env))


def test_what_was_returned_never_changes():
    env, rng = make(board=True), np.random.default_rng(0)
    kept = [(result := env.reset(seed=0), copy.deepcopy(result))]
    battle = env.battle
    while not battle.over:
        masks = env.action_masks()
        kept += [(masks, masks.copy()), (result := env.step(legal(rng, masks)), copy.deepcopy(result))]
    ending = battle.to_dict(), battle.events
    episode(env)
    assert all(same(*pair) for pair in kept)
    assert (battle.to_dict(), battle.events) == ending


def test_an_illegal_action_plays_option_0_and_says_so():
    env = make()
    mask = env.reset(seed=0)[0]["action_mask"]
    passed, slipped = copy.deepcopy(env).step(mask.argmax()), env.step(mask.argmin())
    assert same(slipped[:4], passed[:4])
    assert (slipped[4]["illegal"], passed[4]["illegal"]) == (True, False)


def test_an_illegal_action_can_raise_instead():
    env = make(illegal="raise")
    observed, _ = env.reset(seed=0)
    with pytest.raises(IllegalActionError):
        env.step(observed["action_mask"].argmin())
    assert same(finish(env, observed), episode(make(), 0)[1:])


@pytest.mark.parametrize(("pattern", "count"), [("x", 1), ("x.........", 0), ("." * 20 + "x" * 980, 1)])
def test_ignoring_the_masks_draws_one_warning(pattern, count):
    env, slips = make(), iter(pattern * 9999)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for seed in range(60):
            episode(env, seed, lambda mask: mask.argmin() if next(slips) == "x" else mask.argmax())
    assert ["MaskablePPO" in str(warning.message) for warning in caught] == [True] * count


def test_a_learner_that_starts_to_ignore_the_masks_late_is_warned_too():
    env = make()
    for seed in range(40):
        episode(env, seed)
    with pytest.warns(UserWarning, match="masks"):
        [episode(env, seed, np.argmin) for seed in range(200)]


def test_a_battle_lost_before_the_learners_first_decision_ends_at_the_first_step():
    doomed, killer = ship({"helm": turn(0)}, ap=1), ship({"gun": gun(accuracy=30)})
    env = make(scenario_of(a=red(doomed), b=blue(killer)), side=0, reward="outcome")
    [_, (_, reward, ended, _, info)] = episode(env, 0)
    assert (reward, ended, info["outcome"]) == (-1, True, -1)


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"scenario": "skirmsh"}, "skirmish"),
        ({"scenario": "no/such.yaml"}, "no/such.yaml"),
        ({"scenario": 3}, "scenario"),
        ({"scenario": ["duel", "patrol"]}, "one game"),
        ({"opponent": "tactican"}, "tactician"),
        ({"opponent": []}, "opponent"),
        ({"opponent": None}, "act(battle)"),
        ({"oponent": "random"}, "opponent"),
        ({"side": 2}, "'random', 0, 1"),
        ({"actions": "dict"}, "structured"),
        ({"reward": "shape"}, "shaped"),
        ({"reward": {"damage_delt": 1}}, "damage_dealt"),
        ({"reward": {"score": float("nan")}}, "finite"),
        ({"gamma": 1.5}, "0 to 1"),
        ({"illegal": "ignore"}, "raise"),
        ({"board": "yes"}, "board"),
    ],
)
def test_a_bad_keyword_gets_a_clear_error(keywords, words):
    assert words in refusal(make, **keywords)


def test_a_malformed_file_is_named_with_its_line(tmp_path):
    (path := tmp_path / "broken.yaml").write_text("name: broken\nruleset: [mech\n")
    assert "broken.yaml:" in refusal(make, path)


@pytest.mark.parametrize(
    ("form", "action", "words"),
    [
        ("flat", -1, "outside the action space"),
        ("flat", 10**30, "outside the action space"),
        ("flat", 1.0, "whole number"),
        ("flat", None, "whole number"),
        ("multi", [0, 0, 0], "allocation, movement, facing, targeting"),
        ("multi", [0, 0, 6, 0], "facing action 6"),
        ("multi", [0, [0, 0], 0, 0], "whole number"),
        ("structured", {"movement": 0}, "allocation, movement, facing, targeting"),
        ("structured", {"allocation": 0, "movement": -1, "facing": 0, "targeting": 0}, "movement action -1"),
    ],
)
def test_an_action_outside_the_space_raises_and_changes_nothing(form, action, words):
    env = make(actions=form)
    observed, _ = env.reset(seed=0)
    assert words in refusal(env.step, action)
    assert same(env.battle.observe(), observed)


def test_the_action_just_past_the_space_raises():
    env = make(sample("mech"))
    env.reset(seed=0)
    assert "outside" in refusal(env.step, env.action_space.n)


def test_reset_is_needed_before_a_battle_and_after_it():
    env = make(render_mode="ansi")
    for call in (lambda: env.step(0), env.action_masks, env.render, lambda: env.battle):
        with pytest.raises(ResetNeeded, match="reset"):
            call()
    episode(env, 0)
    with pytest.raises(ResetNeeded, match="over"):
        env.step(0)
