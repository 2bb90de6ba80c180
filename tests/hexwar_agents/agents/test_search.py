import pickle
import time

import numpy as np
import pytest

from hexwar_agents import Fallible, ModelAgent, Search, load_agent, match
from hexwar_agents.agents.search import SIMULATIONS
from hexwar_agents.arena.playing.players import enter
from hexwar_agents.training.recipe import located
from hexwar_env import Battle, InputError, Tactic
from hexwar_env.core.shared_columns import BattleRow
from hexwar_env.engine import loop
from hexwar_env.engine.blocks import OUTSIDE
from hexwar_env.engine.search import gains, race, simulations
from hexwar_env.runtime import running
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for
from hexwar_env.tactics.tactic_file import TacticFile
from tests.episodes import Recorder
from tests.playing import RULESETS, played, sample, snapshot
from tests.tabletop import blue, gun, red, scenario_of, ship

ENEMY_HEALTH = list(BattleRow.columns).index("enemy_health")
PACIFIST = {
    "name": "pacifist",
    "ruleset": "mech",
    "extend": "tactician",
    "decisions": {"targeting": {"weights": {"hit_chance": -1000}}},
}


def midgame(ruleset, size=12):
    batch = Batch(tables_for(sample(ruleset)), size)
    batch.start(batch.everyone)
    for step in range(size):
        batch.step(Tactic().choose(batch, batch.everyone[step:]), batch.everyone[step:])
    return batch


def advice_of(search, batch):
    return batch.advise(search.policy(batch.tables.ruleset.name))


class InPython:
    """Scores as an agent of ours does, but the engine must ask it."""

    def __init__(self, agent):
        self.score_options, self.value_positions = agent.score_options, agent.value_positions


@pytest.mark.parametrize("ruleset", RULESETS)
def test_search_judges_alike_whatever_dice_are_coming(ruleset):
    search = Search(simulations=16)
    for depth in range(0, 40, 4):
        battle = played(Battle(sample(ruleset), seed=depth), most=depth)
        twin = pickle.loads(pickle.dumps(battle))
        twin.batch.blocks.states["dice"]["a"] += 1
        assert search.scores(twin) == search.scores(battle)
        assert search.choose(twin.batch, twin.batch.everyone) == search.choose(
            battle.batch, battle.batch.everyone
        )


def test_search_wins_a_gamble_no_more_often_than_the_odds_allow():
    """One shot wins, and either gun hits half the time. Seeing the dice, it would pick the one that does."""
    guns = {name: gun(energy=1, damage=99, dice=dice) for name, dice in (("a", "1d28"), ("b", "9d2"))}
    guns["b"]["accuracy"] = 1
    scenario = scenario_of(rounds=1, a=red(ship(guns, battery=1)), b=blue(ship(ap=1)))

    def wins(choose):
        batch = Batch(tables_for(scenario), 600)
        batch.start(batch.everyone, [OUTSIDE, Tactic().seat_in(batch)])
        while len(live := np.flatnonzero(~batch.over)):
            batch.step(choose(batch, live), live)
        return batch.winners == 0

    def last_gun(batch, live):
        """Saves its energy at the first decision, and takes the last option at every other."""
        last = batch.masks.shape[1] - 1 - batch.masks[live, ::-1].argmax(axis=1)
        return last * (batch.decisions[live] > 0)

    searching = wins(Search(simulations=8).choose)
    assert 0.44 < searching.mean() < 0.56
    assert (wins(Tactic().choose) | wins(last_gun)).mean() > 0.62  # what foresight would get


def test_search_fires_the_winning_shot_that_its_base_would_not():
    scenario = scenario_of(rounds=1, a=red(ship({"gun": gun(accuracy=20)})), b=blue(ship(ap=1)))
    pacifist = Tactic(TacticFile.from_dict(PACIFIST))
    for player, winner in ((pacifist, None), (Search(pacifist), 0)):
        battle = Battle(scenario, seed=0)
        while not battle.over:
            battle.apply(player.act(battle))
        assert battle.winner == winner


def test_search_keeps_its_bases_choice_where_nothing_does_better():
    battle = Battle(
        scenario_of(a=red(ship(), facing="W"), b=blue(ship({"gun": gun(range=1)}), facing="E")), seed=0
    )
    chosen = []
    while not battle.over:
        chosen.append(battle.legal_actions().index(Tactic().act(battle)))
        assert Search().act(battle) == Tactic().act(battle)
        battle.apply(Tactic().act(battle))
    assert any(chosen)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_search_beats_its_base_with_units_that_nothing_was_tuned_on(ruleset):
    assert match("search@32", "tactician", sample(ruleset), games=96, cores=1).low > 0.5


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_batch_is_searched_as_its_battles_are_alone(ruleset):
    batch, search = midgame(ruleset), Search(simulations=80)
    alone = [search.choose(batch, battle)[0] for battle in batch.everyone[:, None]]
    assert search.choose(batch, batch.everyone).tolist() == alone


@pytest.mark.parametrize("spec", ["search@16", "easy"])
def test_a_decision_changes_nothing_and_repeats_from_the_position_and_a_seed(spec):
    player, battle = load_agent(spec), played(Battle("skirmish", seed=3), most=60)
    before, sent = snapshot(battle), Battle.from_dict(battle.to_dict(), 7)
    assert player.act(battle) in battle.legal_actions()
    assert snapshot(battle) == before
    assert (player.act(sent), player.scores(sent)) == (
        player.act(battle.clone(7)),
        player.scores(battle.clone(7)),
    )


def test_the_action_played_has_the_best_score():
    search, battle = Search(simulations=16), Battle("patrol", seed=0)
    while not battle.over:
        scores = search.scores(battle)
        assert scores[Tactic().act(battle)] == 0
        best = max(scores, key=scores.get)
        assert best == search.act(battle)
        battle.apply(best)
    assert search.scores(battle) == {}


@pytest.mark.parametrize("budget", [8, 50, 72, 200, 500])
def test_no_decision_takes_more_simulations_than_the_budget(budget):
    assert (
        0.7 * budget < advice_of(Search(simulations=budget), midgame("galactic")).simulations.max() <= budget
    )


@pytest.mark.parametrize(("budget", "fewest"), [({"simulations": 100_000}, 25), ({}, 13)])
def test_a_decision_takes_most_of_its_milliseconds_and_no_more(budget, fewest, monkeypatch):
    """As plain Python, with a clock that moves on a millisecond for each simulation."""
    finish, finished = simulations.finish, []
    monkeypatch.setattr(simulations, "finish", lambda *arguments: finished.append(finish(*arguments)))
    monkeypatch.setattr(time, "time_ns", lambda: 1 + len(finished) * 10**6)
    shooter = ship({"gun": gun()})
    batch = Battle(scenario_of(rounds=1, a=red(shooter), b=blue(shooter)), seed=0).batch
    batch.loop = loop.run
    assert fewest <= advice_of(Search(milliseconds=25, **budget), batch).simulations[0] <= 25


def test_a_hurried_search_is_another_agent():
    search = Search(simulations=100)
    search.policy("mech")
    assert search.within(500).policy("mech").search.milliseconds == 500
    assert Fallible(search).within(500).policy("mech").search.milliseconds == 500
    assert search.milliseconds is None


def test_luck_is_taken_off_the_gains():
    entrants = gains.Entrant.zeros(2)
    for luck in np.random.default_rng(0).normal(size=200):
        gains.add_trial(entrants[1], 0.1 + 3 * luck, luck)
    gains.estimate(entrants, 2)
    assert entrants["lead"] == pytest.approx([0, 0.1], abs=0.001)
    assert entrants["error"].max() < 0.001


def test_search_builds_on_a_bot_of_the_right_game(bot_file):
    assert match(f"search@8:{bot_file}", "random", "duel", games=2).forfeits == []
    with pytest.raises(InputError, match="belongs to the mech ruleset"):
        load_agent(f"search:{bot_file}", "galactic")


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("base", ["tactician", "veteran"])
def test_search_judges_alike_in_the_engine_and_from_python_however_many_simulations_run_at_once(
    ruleset, base, monkeypatch
):
    batch, base = midgame(ruleset, 9), load_agent(base)
    expected = Search(base, 72, rounds=2).score_options(batch)
    assert len(set(expected.tolist())) > 8
    assert np.array_equal(Search(InPython(base), 72, rounds=2).score_options(batch), expected)
    monkeypatch.setattr(running, "SIMULATIONS_AT_ONCE", 1)
    assert np.array_equal(Search(base, 72, rounds=2).score_options(batch), expected)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_remembering_choices_changes_no_judgement(ruleset, monkeypatch):
    """The loop runs as plain Python, with no memo, beside the compiled one."""
    battle, search = played(Battle(sample(ruleset), seed=1), most=12), Search(simulations=8)
    expected = search.scores(battle)
    monkeypatch.setattr(simulations, "remember", lambda *_: None)
    batch = battle.batch.copy(slice(None))
    batch.loop = loop.run
    found = search.score_options(batch)
    assert found[found > -np.inf] == pytest.approx(list(expected.values()), abs=1e-4)


def test_search_builds_on_a_model_in_torch(exporter, bot_file):
    batch = midgame("mech", 6)
    found, expected = (
        Search(base, 16).score_options(batch) for base in (ModelAgent(exporter.network), bot_file)
    )
    assert np.mean(np.isclose(found, expected, atol=1e-3)) > 0.8  # ties may fall another way


def test_a_scorer_that_miscounts_is_told_so():
    miscounting = type("Miscounting", (), {"score_options": lambda self, batch: [0]})()
    with pytest.raises(InputError, match="a number for each legal option"):
        Search(miscounting).act(Battle("skirmish", seed=0))
    with pytest.raises(InputError, match="an agent that scores options"):
        Search(Recorder())


@pytest.mark.parametrize("spec", ["search@8", "search@8:veteran", "easy:veteran", "normal:search@8:sniper"])
def test_an_opponent_in_the_engine_plays_as_it_does_when_asked_from_outside(spec):
    player, ends = load_agent(spec), []
    for seated in (True, False):
        batch = Batch(tables_for(["duel", "swarm"]), 4)
        batch.blocks.origins["scenario"] = [0, 1, 0, 1]
        batch.start(batch.everyone, [Tactic().seat_in(batch), player.seat_in(batch) if seated else OUTSIDE])
        while len(live := np.flatnonzero(~batch.over)):
            assert not seated
            batch.step(player.choose(batch, live), live)
        ends.append((batch.decisions.tolist(), batch.scores.tolist(), batch.random_draws.tolist()))
    assert ends[0] == ends[1]


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("search", ("tactician", SIMULATIONS, None)),
        ("search:sniper", ("sniper", SIMULATIONS, None)),
        ("search@200", ("tactician", 200, None)),
        (" Search @ 200 : Sniper ", ("sniper", 200, None)),
        ("search@2.5MS:veteran", ("veteran", None, 2.5)),
    ],
)
def test_a_spec_gives_the_base_and_the_budget(spec, expected):
    search = load_agent(spec)
    assert (search.base.name, search.simulations, search.milliseconds) == expected


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("search:", "names no agent"),
        ("serch", "did you mean 'search'"),
        ("champoin", "did you mean 'champion'"),
        ("search:snipper", "did you mean 'sniper'"),
        ("search@:sniper", "expected a budget"),
        ("search@5s", "expected a budget"),
        ("search@-8", "expected a budget"),
        ("search@7", "from 8 to 100,000"),
        ("search@100001", "from 8 to 100,000"),
        ("search@0ms", "above 0"),
        ("search@60001ms", "at most 60,000"),
        ("search:easy", "put the level first"),
        ("search:easy:sniper", "builds on a tactic or a bot"),
        ("easy:" * 5000 + "sniper", "builds on a tactic or a bot"),
        ("search:" * 5000 + "sniper", "builds on a tactic or a bot"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_spec_says_what_to_do(spec, message):
    with pytest.raises(InputError, match=message):
        load_agent(spec)


def test_a_search_spec_never_runs_code(tmp_path):
    (tmp_path / "bot.py").write_text("raise SystemExit")
    for spec in (
        f"search: PY:{tmp_path / 'bot.py'}:Bot",
        "search:cmd:false",
        "easy:cmd:false",
        "easy:search:cmd:false",
    ):
        with pytest.raises(InputError, match="builds on a tactic or a bot"):
            load_agent(spec)


def test_the_arena_notices_a_changed_base_or_budget(tmp_path):
    path, digests = tmp_path / "mine.yaml", []
    for budget, parent in ((8, "sniper"), (8, "rusher"), (9, "rusher"), (8, "sniper")):
        path.write_text(f"name: mine\nruleset: mech\nextend: {parent}\n")
        digests.append(enter(f"search@{budget}:{path}", ["mech"]).digest("mech"))
    assert len(set(digests)) == 3
    assert digests[0] == digests[3]


def test_a_recipe_finds_the_base_beside_itself(tmp_path):
    specs = ["search@2.5ms", "search:sniper", "search@2.5ms:mine.yaml"]
    assert located(specs, tmp_path) == [*specs[:2], f"search@2.5ms:{tmp_path / 'mine.yaml'}"]


@pytest.mark.parametrize(("crowd", "budget"), [(12, 400), (6, 100), (1, race.FEWEST)])
def test_simulations_fall_with_the_square_of_the_units_beyond_a_crowd(crowd, budget):
    batch = played(Battle("fleet", seed=0), most=40).batch  # 12 units
    crowded, plain = Search(simulations=400, crowd=crowd), Search(simulations=budget)
    assert advice_of(crowded, batch).simulations == advice_of(plain, batch).simulations > 0
    assert np.array_equal(crowded.score_options(batch), plain.score_options(batch))


class Critic:
    """It likes doing nothing, and values a position by the share of health that the enemy has lost."""

    def __init__(self, value_of):
        self.value_of, self.sides = value_of, set()

    def score_options(self, batch):
        self.sides |= set(batch.sides.tolist())
        return -batch.observe(options="compact")["actions"]

    def value_positions(self, batch):
        return self.value_of(1 - batch.observe()["battle"][:, ENEMY_HEALTH])


def shootout():
    """Red is to aim its loaded gun, or hold fire."""
    shooter = ship({"gun": gun(accuracy=20)})
    battle = Battle(scenario_of(rounds=3, a=red(shooter), b=blue(shooter)), seed=0)
    while (battle.kind, battle.decision.side) != ("targeting", 0):
        battle.apply(battle.legal_actions()[-1])
    return battle


def test_search_expects_the_enemy_to_play_as_its_network_does():
    Search(critic := Critic(lambda lost: lost), 8, rounds=2).act(shootout())
    assert critic.sides == {0, 1}


@pytest.mark.parametrize(("worth", "option"), [(-0.01, 0), (0.01, -1)])
def test_search_goes_by_the_critic_alone_while_the_battle_is_open(worth, option):
    battle = shootout()
    assert Search(Critic(lambda lost: worth * lost), 8).act(battle) == battle.legal_actions()[option]


@pytest.mark.parametrize("value", [-1, 1])
def test_search_still_plays_well_where_the_critic_is_sure_of_the_outcome(value):
    battle = shootout()
    assert Search(Critic(lambda lost: 0 * lost + value), 8).act(battle) == battle.legal_actions()[-1]
