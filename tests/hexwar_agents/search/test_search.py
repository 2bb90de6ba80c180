import itertools
import pickle
from functools import partial

import gymnasium as gym
import numpy as np
import pytest

from hexwar_agents import Search, load_agent, match
from hexwar_agents.arena.playing.players import enter
from hexwar_agents.search import agent, race
from hexwar_agents.search.playouts import Playouts
from hexwar_agents.training.recipe import located
from hexwar_env import Battle, InputError, Tactic
from hexwar_env.agent import ask
from hexwar_env.engine.episodes import OUTSIDE
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for
from hexwar_env.tactics.tactic_file import TacticFile
from tests.playing import RULESETS, played, sample, snapshot
from tests.tabletop import blue, gun, red, scenario_of, ship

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
        batch.step(ask(Tactic(), batch, batch.everyone[step:]), batch.everyone[step:])
    return batch


@pytest.fixture
def simulations(monkeypatch):
    """How many were played for each battle. The clock moves on a millisecond for each, and no more."""
    counts, play, ticks = np.zeros(64, int), Playouts.play, itertools.count()

    def counting(self, battles, actions, trials):
        np.add.at(counts, battles, len(trials))
        return play(self, battles, actions, trials)

    class Clock:
        def perf_counter(self):
            return counts.sum() / 1000 + next(ticks) / 1e9

    monkeypatch.setattr(Playouts, "play", counting)
    for module in (agent, race):
        monkeypatch.setattr(module, "time", Clock())
    return counts


@pytest.mark.parametrize("ruleset", RULESETS)
def test_search_judges_alike_whatever_dice_are_coming(ruleset):
    search = Search(simulations=16)
    for depth in range(0, 40, 4):
        battle = played(Battle(sample(ruleset), seed=depth), most=depth)
        twin = pickle.loads(pickle.dumps(battle))
        twin.batch.states["dice"]["a"] += 1
        assert search.scores(twin) == search.scores(battle)
        assert ask(search, twin.batch, twin.batch.everyone) == ask(
            search, battle.batch, battle.batch.everyone
        )


def test_search_wins_a_gamble_no_more_often_than_the_odds_allow():
    """One shot wins, and either gun hits half the time. Seeing the dice, it would pick the one that does."""
    guns = {name: gun(energy=1, damage=99, dice=dice) for name, dice in (("a", "1d28"), ("b", "9d2"))}
    guns["b"]["accuracy"] = 1
    scenario = scenario_of(rounds=1, a=red(ship(guns, battery=1)), b=blue(ship(ap=1)))

    def wins(choose):
        batch = Batch(tables_for(scenario), 600)
        batch.start(batch.everyone, [OUTSIDE, Tactic().number_in(batch)])
        while len(live := np.flatnonzero(~batch.states["over"])):
            batch.step(choose(batch, live), live)
        return batch.states["winner"] == 0

    def last_gun(batch, live):
        """Saves its energy at the first decision, and takes the last option at every other."""
        last = batch.masks.shape[1] - 1 - batch.masks[live, ::-1].argmax(axis=1)
        return last * (batch.states["decisions"][live] > 0)

    searching = wins(partial(ask, Search(simulations=8)))
    assert 0.44 < searching.mean() < 0.56
    assert (wins(partial(ask, Tactic())) | wins(last_gun)).mean() > 0.62  # what foresight would get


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
def test_a_batch_is_searched_as_its_battles_are_alone(ruleset, monkeypatch):
    monkeypatch.setattr(agent, "AT_ONCE", 400)
    batch, search = midgame(ruleset), Search(simulations=80)
    alone = [ask(search, batch, battle)[0] for battle in batch.everyone[:, None]]
    assert ask(search, batch, batch.everyone).tolist() == alone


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
def test_no_decision_takes_more_simulations_than_the_budget(budget, simulations):
    batch = midgame("galactic")
    ask(Search(simulations=budget), batch, batch.everyone)
    assert 0.7 * budget < simulations.max() <= budget


def test_each_decision_takes_most_of_its_milliseconds(simulations):
    batch = midgame("galactic")
    ask(load_agent("search@400ms"), batch, batch.everyone)
    assert simulations.max() <= 400 + Playouts(batch, Tactic(), 2).at_once  # the clock is read between lots
    assert np.median(simulations[: batch.size]) > 200


def test_a_hurried_search_stops_soon_after_its_time(simulations):
    battle, search = played(Battle("patrol", seed=0), most=1), Search(simulations=100_000)
    assert search.within(500).act(battle) in battle.legal_actions()
    assert 500 <= simulations.sum() < 750
    assert search.milliseconds is None


def test_luck_is_taken_off_the_gains():
    luck = np.random.default_rng(0).normal(size=(2, 200)) * [[0], [1]]
    gains = race.Gains((1, 2))
    gains.add(np.ones((1, 2), bool), np.array([[0], [0.1]]) + 3 * luck, luck)
    mean, error = gains.estimate()
    assert mean[0] == pytest.approx([0, 0.1], abs=0.001)
    assert error.max() < 0.001


def test_search_builds_on_a_bot_of_the_right_game(bot_file):
    assert match(f"search@8:{bot_file}", "random", "duel", games=2).forfeits == []
    with pytest.raises(InputError, match="belongs to the mech ruleset"):
        load_agent(f"search:{bot_file}", "galactic")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_trials_that_share_a_networks_choices_end_as_they_would_alone(ruleset):
    batch = midgame(ruleset, 4)
    playouts, actions = Playouts(batch, load_agent("veteran"), 2), batch.masks.argmax(axis=1)
    together = playouts.play(batch.everyone, actions, range(6))[0]
    playouts.at_once = 1
    assert np.allclose(together, playouts.play(batch.everyone, actions, range(6))[0], atol=1e-4)
    assert together.std(axis=1).max() > 0.01


def test_search_is_an_opponent_in_environments_with_several_scenarios():
    envs = gym.make_vec("HexWar-v0", 4, scenario=["duel", "swarm"], opponent=load_agent("search@8"))
    observations, ended = envs.reset(seed=0)[0], np.zeros(4, bool)
    while not ended.all():
        observations, _, terminated, _, _ = envs.step(observations["action_mask"].argmax(axis=1))
        ended |= terminated


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("search", ("tactician", agent.SIMULATIONS, None)),
        ("search:sniper", ("sniper", agent.SIMULATIONS, None)),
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
        ("search:easy", "builds on a tactic or a bot"),
        ("search:" * 5000 + "sniper", "builds on a tactic or a bot"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_spec_says_what_to_do(spec, message):
    with pytest.raises(InputError, match=message):
        load_agent(spec)


def test_a_search_spec_never_runs_code(tmp_path):
    (tmp_path / "bot.py").write_text("raise SystemExit")
    for spec in (f"search: PY:{tmp_path / 'bot.py'}:Bot", "search:cmd:false"):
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


def test_simulations_fall_with_the_square_of_the_units_beyond_a_crowd(monkeypatch):
    batch, budgets = Batch(tables_for(["duel", "skirmish", "fleet", "legion"]), 4), {}
    batch.seats["scenario"] = batch.everyone
    batch.start(batch.everyone)

    def noted(playouts, battles, ranked, simulations):
        budgets.update(dict.fromkeys(battles.tolist(), simulations))
        return race.race(playouts, battles, ranked, simulations)

    monkeypatch.setattr(agent, "race", noted)
    Search(simulations=100, crowd=6).act_copies(batch)
    assert budgets == {0: 100, 1: 100, 2: 25, 3: race.FEWEST}  # 2, 6, 12 and 60 units
