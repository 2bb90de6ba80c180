import json
import pickle
import shutil

import numpy as np
import pytest
import yaml

from hexwar_agents import Fallible, load_agent, match, rematch, tune
from hexwar_agents.agents.shipped import SHIPPED
from hexwar_env import Battle, InputError, Scenario, load_scenario
from hexwar_env.agent import as_agent
from hexwar_env.agents.network import Network
from hexwar_env.envs.episodes import Episodes
from hexwar_env.envs.rollouts import Rollouts
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for
from hexwar_env.scenario.bundled import read_bundled
from hexwar_env.scenario.writing import to_yaml
from hexwar_env.tactics import bots
from hexwar_env.tactics.tactic import Tactic
from hexwar_env.tactics.tactic_file import TacticFile, load_tactic_file
from tests.geometry import distance
from tests.playing import ROOT, random_play

FILES = ROOT / "docs/examples/files"
RESTLESS = {"movement": {"weights": {"enemy_progress": 3, "cover * battle.progress": -2}}}


def tactic(ruleset="mech", **keys):
    return Tactic(TacticFile.from_dict({"ruleset": ruleset, **keys}))


def games(scenario, first, second="tactician", count=12):
    """Enough of how each ended to tell any two ways of playing apart."""
    batch = Batch(tables_for(scenario), count)
    batch.start(batch.everyone, [as_agent(load_agent(agent)).seat_in(batch) for agent in (first, second)])
    return np.column_stack([batch.scores, batch.decisions, batch.rounds]).tolist()


def cast(name, *tactics):
    """The scenario, with these tactics for the first side's entries."""
    data = load_scenario(name).to_dict()
    for entry, own in zip(data["sides"][0]["units"], tactics, strict=False):
        entry["tactic"] = own
    return Scenario.from_dict(data)


def saved(path, **keys):
    path.write_text(yaml.safe_dump(keys, sort_keys=False))
    return path


def test_slips_in_a_file_are_those_of_a_level_and_are_inherited(tmp_path):
    saved(tmp_path / "clumsy.yaml", ruleset="mech", extend="sniper", slips="50%")
    child = saved(tmp_path / "child.yaml", ruleset="mech", extend="clumsy.yaml")
    assert (
        games("skirmish", child) == games("skirmish", Fallible("sniper", 0.5)) != games("skirmish", "sniper")
    )
    assert games("skirmish", tactic(extend="easy", slips=0)) == games("skirmish", "tactician")


@pytest.mark.parametrize("bot", ["easy", "normal", "hard", "veteran"])
def test_a_bot_with_nothing_laid_over_it_plays_as_itself(bot):
    assert list(bots.SHIPPED_BOTS) == list(SHIPPED)
    assert games("duel", tactic(extend=bot), count=4) == games("duel", bot, count=4)


@pytest.mark.parametrize("bot", ["veteran", "normal"])
@pytest.mark.parametrize("scenario", ["skirmish", "patrol"])
def test_weights_are_added_to_a_bots_scores(bot, scenario):
    battle = Battle(scenario, 1)
    game, plain = battle.ruleset.name, load_agent(bot)
    both, alone = tactic(game, extend=bot, decisions=RESTLESS), tactic(game, decisions=RESTLESS)
    for _ in random_play(battle, 1, 40):
        sums = plain.score_options(battle.batch) + alone.score_options(battle.batch)
        assert both.score_options(battle.batch) == pytest.approx(sums, abs=1e-4)


def test_a_coward_keeps_further_from_the_enemy_than_the_veteran_and_a_berserker_nearer():
    def gap(bot):
        agents, gaps = [load_agent(bot), load_agent("sniper")], []
        for seed in range(6):
            battle = Battle("duel", seed)
            while not battle.over:
                battle.apply(agents[battle.decision.side].act(battle))
                gaps.append(distance(*(unit["at"] for unit in battle.to_position()["units"][:2])))
        return np.mean(gaps)

    assert gap(FILES / "berserker.yaml") < gap("veteran") < gap(FILES / "coward.yaml")


def test_a_random_decision_takes_no_notice_of_the_bot():
    dizzy = tactic(extend="veteran", decisions={"targeting": "random", "movement": "random"})
    assert match(dizzy, "veteran", games=40).high < 0.3
    assert TacticFile.from_dict(dizzy.written("mech")) == dizzy.file("mech")


@pytest.mark.parametrize(
    "own", ["rusher", "veteran", "hard", {"extend": "veteran", "slips": 0.3, "decisions": RESTLESS}]
)
@pytest.mark.parametrize("side", ["sniper", "veteran", "search@8:sniper"])
def test_an_entrys_tactic_takes_the_place_of_its_sides_bot(own, side):
    alone = tactic(**own) if isinstance(own, dict) else own
    assert games(cast("duel", own), side, count=4) == games("duel", alone, count=4)


@pytest.mark.parametrize("scenario", ["skirmish", "patrol"])
def test_one_side_mixes_tactics_and_a_player_is_not_bound(scenario):
    mixed = cast(scenario, "rusher", "veteran")
    owners = {unit.name: unit.entry.tactic for unit in mixed.roster}
    battle, plain, seen = Battle(mixed, 2), Battle(scenario, 2), set()
    while not battle.over:
        owner = owners.get(battle.to_position()["decision"].get("unit")) or "sniper"
        assert (action := load_agent("sniper").act(battle)) == load_agent(owner).act(plain)
        assert battle.legal_actions() == plain.legal_actions()
        assert battle.apply(action) == plain.apply(action)
        seen.add(owner)
    assert seen == {"rusher", "veteran", "sniper"}


def test_a_sides_level_holds_for_its_characters():
    assert games(cast("duel", "sniper"), "normal") == games("duel", "normal:sniper")


def test_search_expects_its_friends_to_play_in_character():
    def scores(scenario):
        battle, found = Battle(scenario, 3), []
        for _ in random_play(battle, 3, 60):
            if battle.to_position()["decision"].get("unit") == battle.scenario.roster[1].name:
                found.append(load_agent("hard").scores(battle))
        return found

    assert scores(cast("skirmish", "tactician")) == scores("skirmish") != scores(cast("skirmish", "veteran"))


def test_a_learner_plays_every_unit_itself(exporter):
    weights = {name: tensor.numpy() for name, tensor in exporter.network.state_dict().items()}
    actor = Network(weights, "mech", temperature=1)

    def actions(scenario):
        episodes = Episodes(4, {"scenario": scenario, "side": 0})
        episodes.seed(0)
        rollouts = Rollouts(episodes, 8)
        rollouts.begin(actor, lambda endings: False)  # so that all are at their start
        return rollouts.collect(actor, lambda endings: True).actions

    assert np.array_equal(actions(cast("duel", "rusher")), actions("duel"))


def test_a_scenario_holds_the_tactics_that_its_file_names(tmp_path, bot_file, monkeypatch):
    (folder := tmp_path / "cast").mkdir()
    shutil.copy(bot_file, folder / "boss.onnx")
    shutil.copy(FILES / "coward.yaml", folder)
    bold = saved(folder / "bold.yaml", ruleset="mech", extend="boss.onnx", decisions=RESTLESS)
    data = load_scenario("skirmish").to_dict()
    for entry, name in zip(data["sides"][0]["units"], ["coward.yaml", "bold.yaml", "boss.onnx"], strict=True):
        entry["tactic"] = f"cast/{name}"
    scenario = load_scenario(saved(tmp_path / "mixed.yaml", **data))
    assert load_tactic_file(
        saved(tmp_path / "again.yaml", **yaml.safe_load(load_tactic_file(bold).to_yaml()))
    ).bot
    played, pickled, text = games(scenario, "random"), pickle.dumps(scenario), json.dumps(scenario.to_dict())
    shutil.rmtree(folder)
    assert str(tmp_path) not in text + to_yaml(scenario)
    assert Scenario.from_dict(json.loads(text)) == scenario
    assert games(scenario.vary({"description": "Another."}), "sniper") == played
    monkeypatch.setattr(bots, "_READ", {})  # as in another process
    with pytest.raises(InputError, match="not at hand; load the file that names it"):
        Scenario.from_dict(json.loads(text))
    assert pickle.loads(pickled).vary({}) == scenario


def test_a_character_is_tuned_and_its_games_play_again(tmp_path):
    tuned = tune(FILES / "coward.yaml", "duel", "rusher", generations=1, games=4).tactic
    assert (tuned.bot, len(tuned.decisions["movement"].weights)) == ("veteran", 2)
    match(tuned, "sniper", cast("skirmish", "rusher"), games=2, out=tmp_path)
    assert rematch(tmp_path / "games.csv", 1).players[0] in ("coward-tuned", "sniper")


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("cmd:touch ran", "would run code"),
        ("PY:agent.py:Mine", "would run code"),
        ({"extend": "cmd:touch ran"}, "would run code"),
        ("sly.yaml", r"sly.yaml:2: extend: .* would run code"),
        ("easy:cmd:touch ran", "unknown tactic"),
        ("vetran", "did you mean 'veteran'"),
        ("missing.yaml", "no such tactic file"),
        ("junk.onnx", "is not a HexWar bot"),
        ("tank.yaml", "belongs to the galactic ruleset"),
        ({"slips": 2}, "slips: is '2', but the limit is 1"),
        (["sniper"], "expected a tactic's name, path or keys"),
    ],
)
def test_a_bad_tactic_is_refused_with_its_line(tmp_path, monkeypatch, written, message):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path / "sly.yaml", ruleset="mech", extend="cmd:touch ran")
    saved(tmp_path / "tank.yaml", ruleset="galactic")
    (tmp_path / "junk.onnx").write_text("junk")
    data = load_scenario("duel").to_dict()
    data["sides"][0]["units"][0]["tactic"] = written
    with pytest.raises(InputError, match=rf"mine.yaml:\d+: sides.0.units.0.tactic: .*{message}"):
        load_scenario(saved(tmp_path / "mine.yaml", **data))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "name", ["coward.yaml", "bot.onnx", {"extend": "coward.yaml"}, {"extend": "bot.onnx"}]
)
def test_plain_data_opens_no_file_and_a_bundle_only_its_own(tmp_path, monkeypatch, bot_file, name):
    monkeypatch.chdir(tmp_path)
    shutil.copy(bot_file, tmp_path)
    shutil.copy(FILES / "coward.yaml", tmp_path)
    with pytest.raises(InputError, match=r"only a file may name|is not a shipped tactic or bot"):
        cast("duel", name)
    data = load_scenario("duel").to_dict()
    data["sides"][0]["units"][0]["tactic"] = name
    with pytest.raises(InputError, match=r"needs the file|is not a shipped tactic or bot"):
        read_bundled({"mine.yaml": json.dumps(data).encode()})
