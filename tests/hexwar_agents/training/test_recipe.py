import json

import pytest

from hexwar_agents.training.plan import RECIPE_KEYS, Plan
from hexwar_agents.training.recipe import load_recipe
from hexwar_env import InputError, load_scenario
from tests.playing import ROOT


@pytest.fixture
def written(tmp_path):
    def write(text):
        (tmp_path / "recipe.yaml").write_bytes(text.encode())
        return tmp_path / "recipe.yaml"

    return write


def plan_of(config=None, **flags):
    return Plan.of(config, flags, (), None)


@pytest.mark.parametrize("name", ["default", "league", "ppo"])
@pytest.mark.parametrize("scenario", ["skirmish", "patrol"])
def test_shipped_recipes_suit_both_games_and_do_not_reward_stalling(name, scenario):
    recipe = plan_of(name, scenario=scenario).recipe
    assert (recipe.minutes, recipe.ppo.gamma) == (5, 1)
    assert "defender" not in recipe.opponent


def test_a_file_changes_only_what_it_names(written):
    recipe = load_recipe(written("\ufeffExtend: League\r\nPPO:\r\n  GAE-Lambda: 0.5\r\ncloning:\r\n"))
    league = load_recipe("league")
    assert recipe.ppo == league.ppo.model_copy(update={"gae_lambda": 0.5})
    assert (recipe.league, recipe.cloning) == (league.league, None)


def test_a_recipe_with_release_0_1s_thinning_opens_without_it(written):
    assert load_recipe(written("Thinning: 0.5\nseed: 7\n")) == load_recipe({"seed": 7})


def test_paths_start_from_the_file(written, tmp_path):
    recipe = load_recipe(written("scenario: maps/a.yaml\nopponent: [sniper, b.onnx, 'easy:b.onnx']\n"))
    assert recipe.scenario == {str(tmp_path / "maps/a.yaml"): 1}
    assert list(recipe.opponent) == ["sniper", str(tmp_path / "b.onnx"), f"easy:{tmp_path / 'b.onnx'}"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seed: 1\nppo: {gama: 1}", r"recipe.yaml:2: ppo.gama: unknown key; did you mean 'gamma'"),
        ("seed: 1\nseed: 2", "recipe.yaml:2"),
        ("battles: 0", "battles: is '0', but must be at least 1"),
        ("minutes: 1\nsteps: 5", "minutes or steps, not both"),
        ("minutes: .nan", "minutes: expected a"),
        ("opponent: []", "name at least one"),
        ("opponent: {sniper: -1}", "opponent.sniper: is '-1', but must be at least 0"),
        ("opponent: {sniper: 0}", "every weight is 0"),
        ("opponent: {sniper: 1, sniper: 2}", "sniper"),
        ("opponent: {'py:a.py:A': 1}", "runs code"),
        ("eval_every: 1G", "eval_every: expected a whole number"),
        ("keep_every: 0.0001k", "keep_every: expected a whole number"),
        ("extend: leage", "did you mean 'league'"),
        ("format: 2", "upgrade"),
        ("league: {share: 0.5}", "league.every: is required"),
        ("curriculum: [{scenario: duel, until: 0.5}, {scenario: duel, until: 0.2}]", "must be later"),
        ("opponent: [random, 'py:a.py:A']", "runs code.*--opponent"),
        ("cloning: {teacher: 'CMD:a'}", "runs code.*--teacher"),
    ],
)
def test_a_bad_recipe_says_where_and_what(written, text, message):
    with pytest.raises(InputError, match=message):
        load_recipe(written(text))


def test_a_flags_budget_replaces_the_recipes():
    recipe = plan_of({"minutes": 3}, steps=100).recipe
    assert (recipe.minutes, recipe.steps) == (None, 100)


def test_a_curriculum_ends_on_the_recipes_scenarios():
    recipe = load_recipe(
        {"curriculum": [{"scenario": "duel", "until": "25%"}], "scenario": ["fleet", "swarm"]}
    )
    assert [recipe.scenarios_at(done) for done in (0, 0.2, 0.25)] == [
        {"duel": 1},
        {"duel": 1},
        {"fleet": 1, "swarm": 1},
    ]


def test_short_runs_and_large_armies_play_fewer_battles_at_once():
    usual, short, large = (
        plan_of(**flags).rollout for flags in ({}, {"steps": 5000}, {"scenario": "legion"})
    )
    assert short.battles * short.steps <= 5000 / 32
    assert large.battles < usual.battles
    assert large.battles * large.steps == pytest.approx(usual.battles * usual.steps, rel=0.05)


def test_a_run_too_large_for_memory_is_refused():
    with pytest.raises(InputError, match=r"GB of memory.*lower battles"):
        plan_of({"battles": 10_000_000, "ppo": {"n_steps": 50_000}})


def test_weights_replace_the_extended_recipes_and_a_name_listed_twice_weighs_two(written):
    assert load_recipe(written("Opponent: {defender: 0.25, random: 2}")).opponent == {
        "defender": 0.25,
        "random": 2,
    }
    assert load_recipe(written("opponent: [sniper, random, sniper]")).opponent == {"sniper": 2, "random": 1}


def test_half_of_the_default_is_self_play_unless_opponents_are_named():
    recipe = plan_of().recipe
    assert (list(recipe.opponent), recipe.league.share) == (["tactician", "rusher", "sniper"], 0.5)
    assert plan_of(opponent="sniper").recipe.league is None
    assert plan_of({"opponent": "sniper"}).recipe.league is None


def test_self_has_the_share_of_its_weight_unless_the_recipe_has_a_league():
    recipe = plan_of(opponent={"Self": 9, "sniper": 1}).recipe
    assert (recipe.first_opponent, recipe.league.share) == ("sniper", 0.9)
    assert plan_of("league", opponent={"self": 9, "sniper": 1}).recipe.league == load_recipe("league").league
    with pytest.raises(InputError, match="name another opponent too"):
        plan_of(opponent="self")


def test_steps_may_be_thousands_or_millions(written):
    recipe = load_recipe(written("steps: 2.5M\neval_every: 500k\nkeep_every: 1 m"))
    assert (recipe.steps, recipe.eval_every, recipe.keep_every) == (2_500_000, 500_000, 1_000_000)


def test_set_reaches_the_recipe_and_the_scenario_and_a_flag_has_the_last_word():
    changes = ["PPO.ent-coef=0.5", "rounds=3", "cloning=null", "opponent.sniper=4", "seed=5", "steps=9k"]
    plan = Plan.of({"minutes": 2}, {"seed": 6}, changes, None)
    recipe = plan.recipe
    assert recipe.ppo == load_recipe().ppo.model_copy(update={"ent_coef": 0.5})
    assert (recipe.cloning, recipe.seed, recipe.steps, recipe.minutes) == (None, 6, 9000, None)
    assert recipe.opponent == {"tactician": 6, "rusher": 1, "sniper": 4}
    assert plan.scenarios["skirmish"] == load_scenario("skirmish", ["rounds=3"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("ppo.gama=1", "--set 'ppo.gama=1': ppo.gama: unknown key; did you mean 'gamma'"),
        ("width=2", "--set 'width=2': width: is '2', but must be at least 8"),
        ("batles=4", "did you mean the recipe's 'battles'"),
        ("eval_scenario=skirmish", "trains on skirmish, so it is not held out"),
        ("eval_scenario=patrol", "one game"),
    ],
)
def test_a_bad_change_says_which(change, message):
    with pytest.raises(InputError, match=message):
        Plan.of(None, {}, [change], None)


@pytest.mark.parametrize("schema", sorted(ROOT.glob("docs/schemas/*-[sf]*.json")), ids=lambda path: path.stem)
def test_no_key_of_a_recipe_is_a_scenarios_or_a_familys(schema):
    assert json.loads(schema.read_bytes())["properties"].keys().isdisjoint(RECIPE_KEYS)
