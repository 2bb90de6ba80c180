"""A choice is explained by how it differs from the next best, for any agent that scores options."""

import re

import pytest

from hexwar_agents import load_agent
from hexwar_agents.agents.specs import name_and_spec
from hexwar_agents.protocol.choices import legal_features
from hexwar_agents.serving import reasons
from hexwar_agents.serving.offer import ServedBot
from hexwar_env import Battle, Tactic
from hexwar_env.core.actions import Movement
from hexwar_env.guide.base import guide_to
from hexwar_env.guide.facts import differences
from tests.hexwar_agents.serving.hosting import conforming, hosted
from tests.hexwar_agents.serving.positions import BLUE, RED, charges, duel
from tests.playing import RULESETS, sample


class Coward:
    def score_options(self, batch):
        return -batch.observe(options="compact")["options"][
            :, Battle("duel").ruleset.features["options"].index("threat")
        ]


def test_a_users_scorer_is_explained_in_facts_that_can_be_checked():
    blue = {"facing": "W"} | charges(autocannon=2)
    position = duel({"at": [4, 5]} | charges(left_stride=1), blue, phase="movement")
    with hosted({"coward": Coward()}) as client:
        why = conforming("decide", client.post("/decide", position=position, explain=True))["reasons"]
    assert why["influences"][0]["feature"] in ("threat", "core_threat", "sure_threat", "exposure")
    assert why["differences"]

    battle = Battle.from_position(position, 0)
    rows = legal_features(battle)
    away, stay = Movement(RED, (2, 5)), Movement(RED, (4, 5))
    told = {
        each.words: each
        for each in guide_to("mech").differences(battle, {away: rows[away], stay: rows[stay]})
    }
    assert told[f"outside the range or arc of {BLUE}'s autocannon"].better
    expected = 4 * (861 + 575) / 1296  # two shots at 4d6 + 2 − recoil, against 12
    assert told[f"it expects to take {expected:.1f} AP less"].figures == f"0.0 AP against {expected:.1f} AP"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_fact_reads_backwards(ruleset):
    for fact in guide_to(ruleset).facts:
        high, low = {fact.column: 50 * fact.measure.per}, {fact.column: 10 * fact.measure.per}
        [more], [less] = differences([fact], high, low), differences([fact], low, high)
        assert more.words != less.words
        assert not re.search(r"[/_{]", more.words + less.words)
        assert (more.better, less.better) == (
            (None, None) if fact.good is None else (fact.good, not fact.good)
        )
        if fact.column in ("damage", "cover", "kill_chance", "hit_chance"):
            assert (more.better, bool(re.search("more|better", more.words))) == (True, True)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_slip_is_owned_up_to_and_nearly_every_choice_has_a_difference(ruleset, monkeypatch):
    monkeypatch.setattr(reasons, "outlook_of", lambda *_: None)
    easy, battle, told = ServedBot("easy", load_agent("easy")), Battle(sample(ruleset), 1), []
    while not battle.over and len(told) < 150:
        choice = easy.consider(battle, len(told))
        assert choice.action == easy.act(battle, len(told))
        told.append(why := reasons.reasons_for(battle, choice, 0, 1))
        if why.slip:
            assert why.options[1].score >= why.options[0].score
        else:
            assert choice.action == Tactic().act(battle.clone(len(told) - 1))
        battle.apply(choice.action)
    assert {why.slip for why in told} == {True, False}
    assert sum(bool(why.differences) for why in told) > 0.8 * len(told)


def test_a_level_keeps_its_name_and_gives_away_no_path(bot_file):
    assert name_and_spec(f"easy:{bot_file}")[0] == f"easy:{bot_file.parent.name}"
    assert name_and_spec(f"Hard : {bot_file}")[0].endswith(f": {bot_file.parent.name}")
