"""What bots make of a mission: its columns, its rewards, its orders and its deployment."""

import numpy as np
import pytest

from benchmarks import missions
from hexwar_agents import Search, load_agent
from hexwar_env import Battle, Tactic, load_family
from hexwar_env.agent import as_agent
from hexwar_env.core.setups import CONDITIONS
from hexwar_env.core.shared_columns import MISSION_COLUMNS
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for
from hexwar_env.tactics.tactic_file import USUAL_DEPLOYMENT, Decision, TacticFile
from tests.episodes import episode, make
from tests.playing import random_play, sample
from tests.sorties import Sortie, both_games, mission, under_orders, unit

ROWS = ["." * 9] * 7
GATE = {"name": "gate", "at": [8, 2], "side": "red"}
RUNNER = {"units": [unit("runner", [0, 2])], "victory": [{"exit": 1}]}
WATCHER = {"units": [unit("watcher", [0, 6])], "victory": [{"survive": True}]}


def tactic(game, **keys):
    return Tactic(TacticFile.from_dict({"ruleset": game, **keys}))


def columns(batch, table):
    rows = batch.observe(options="compact")[table]
    return dict(zip(batch.tables.features[table], np.moveaxis(rows, -1, 0), strict=True))


class Contrary:
    """A user's scorer that would break every order if it could."""

    def score_options(self, batch):
        return columns(batch, "options")["disobeys"]


def bot_called(name, game):
    if name == "overlay":
        return tactic(game, extend="veteran", decisions={"movement": {"weights": {"disobeys": 99}}})
    return as_agent(Contrary() if name == "scorer" else load_agent(name))


@both_games
@pytest.mark.parametrize("bot", ["random", "easy", "veteran", "search@8:veteran", "scorer", "overlay"])
@pytest.mark.parametrize("keys", [{}, {"fog": {"sight": 4}}], ids=["clear", "fog"])
def test_no_bot_takes_an_option_that_goes_against_orders(game, bot, keys):
    agent, batch, barred = bot_called(bot, game), Batch(tables_for(under_orders(game, **keys)), 4), 0
    batch.start(batch.everyone)
    column = batch.tables.features["options"].index("disobeys")
    while len(playing := np.flatnonzero(~batch.over)):
        disobeys, actions = batch.observe(playing)["options"][..., column], agent.choose(batch, playing)
        assert not disobeys[np.arange(len(playing)), actions].any()
        barred += disobeys.sum()
        batch.step(actions, playing)
    assert barred > 100


@both_games
def test_orders_bind_a_training_opponent_but_not_the_player(game):
    scenario = mission(game, [unit("a", [0, 0], orders="hold")], [unit("b", [8, 4], orders="hold")])
    env = make(scenario, side=0, opponent="rusher")
    episode(env, 0, lambda mask: mask.nonzero()[0][-1])
    assert [each.at == start for each, start in zip(env.battle.units, ([0, 0], [8, 4]), strict=True)] == [
        False,
        True,
    ]


@both_games
def test_a_runner_comes_nearer_to_victory_with_each_move_towards_its_exit(game):
    sortie, seen = Sortie(game, RUNNER, WATCHER, exits=[GATE], rows=ROWS), []
    for column in (3, 6):
        row = columns(sortie.battle.batch, "battle")
        seen.append(row["defeat_near" if sortie.battle.decision.side else "victory_near"][0])
        sortie.move("runner", [column, 2])
    assert 0 < seen[0] < seen[1] < 1


@both_games
def test_the_shaped_reward_follows_the_nearness_to_victory(game):
    env = make(
        mission(game, RUNNER, WATCHER, exits=[GATE], rows=ROWS), side=0, reward={"score": 1}, gamma=1.0
    )
    steps = episode(env, 0)[:-1]
    rows = [dict(zip(env.features["battle"], step[0]["battle"], strict=True)) for step in steps]
    leads = [row["victory_near"] - row["defeat_near"] + row["score_lead"] for row in rows]
    assert np.ptp(leads) > 0.1
    assert [step[1] for step in steps[1:]] == pytest.approx(np.diff(leads), abs=1e-5)


@both_games
def test_search_prefers_a_kill_that_is_a_step_to_victory(game):
    """One of the two whom it must destroy is out of reach, so no simulation sees the battle won."""
    unaware = {"targeting": {"weights": {"hit_chance": 1000, "target_worth": -100}}}
    base = tactic(game, extend="tactician", decisions=unaware)
    blue = [unit("boss", [3, 1]), unit("heir", [29, 1]), unit("decoy", [3, 2])]
    red = {"units": [unit("a", [1, 1], orders="hold")], "victory": [{"destroy": ["boss", "heir"]}]}
    battle = Battle(mission(game, red, blue, rows=["." * 30] * 3, rounds=2), 0)
    while battle.decision.side or battle.decision.kind != "targeting":
        battle.apply(battle.legal_actions()[0] if battle.decision.side else base.act(battle))
    assert [agent.act(battle).target for agent in (base, Search(base, 256, rounds=1))] == ["decoy", "boss"]


@both_games
def test_a_missions_columns_are_0_in_any_other_scenario(game):
    """Tactics are compiled for those without the terms that name them."""
    battle = Battle(sample(game), 0)
    for _ in random_play(battle, 0, 150):
        for table, prefix in ("battle", "battle."), ("units", "unit."), ("options", ""):
            for name, values in columns(battle.batch, table).items():
                assert prefix + name not in MISSION_COLUMNS or not values.any()


@both_games
def test_a_tactic_deploys_in_the_usual_way_unless_it_says_how(game):
    def deployment(**keys):
        return tactic(game, **keys).file(game).decisions["deployment"]

    assert deployment() == deployment(extend="rusher-v0") == USUAL_DEPLOYMENT
    assert deployment(decisions={"deployment": {"weights": {"cover": 1}}}).weights == {("cover",): 1}
    assert deployment(extend="random") == deployment(decisions={"deployment": "random"}) == Decision()


@both_games
@pytest.mark.parametrize("weight", [-50, 50])
def test_a_tactic_that_extends_a_network_changes_how_it_deploys(game, weight):
    red = {"units": [unit("a")], "deploy": "player", "zone": {"columns": [0, 4], "rows": [2, 2]}}
    agent = tactic(game, extend="veteran", decisions={"deployment": {"weights": {"distance": weight}}})
    assert list(agent.act(Battle(mission(game, red, [unit("b", [8, 2])]), 0)).to) == [
        0 if weight > 0 else 4,
        2,
    ]


@pytest.mark.parametrize("name", missions.SHIPPED)
def test_a_shipped_mission_is_even_and_mostly_ends_by_a_condition(name):
    batch = missions.played(name, missions.TACTICIAN, missions.TACTICIAN, range(300))
    assert 0.35 <= missions.scores(batch, 0).mean() <= 0.65
    assert (batch.reasons < len(CONDITIONS)).mean() > 0.5


@pytest.mark.parametrize("name", missions.FAMILIES)
def test_under_fog_the_tactician_still_wins_missions(name):
    family = load_family(name).vary({"fog": {"sight": [4, 8]}})
    assert (
        missions.scores(missions.played(family, missions.TACTICIAN, Tactic("random"), range(60)), 0).mean()
        > 0.8
    )


@pytest.mark.parametrize("name", missions.FAMILIES)
def test_the_blind_enemy_loses_nothing_but_the_mission(name):
    """Shown the true scenario, it plays as it does in a seat of its own."""
    family, seeds = load_family(name), range(12)
    enemy = missions.unweighted(family.ruleset)
    seated = missions.scores(missions.played(family, missions.TACTICIAN, enemy, seeds), 0)
    assert [missions.against_blind(family.draw(n), family.draw(n), n)[0] for n in seeds] == seated.tolist()
