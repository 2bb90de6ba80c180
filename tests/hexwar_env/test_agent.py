import copy

import pytest

from hexwar_env import IllegalActionError
from hexwar_env.core.actions import Movement
from tests.documents import refusal
from tests.episodes import Recorder, episode, make
from tests.playing import played, same
from tests.tabletop import blue, gun, red, scenario_of, ship


class Seer:
    """Fires, having noted the roll that a copy of its battle would make."""

    def __init__(self):
        self.foreseen = []

    def act(self, battle):
        action = battle.legal_actions()[1]
        self.foreseen += [
            event.roll for event in copy.deepcopy(battle).apply(action) if event.event == "attack"
        ]
        return action


class Meddler(Recorder):
    def act(self, battle):
        action = super().act(battle)
        played(battle)
        return action


class LastOfEach:
    def act(self, battle):
        raise AssertionError("an agent with act_batch is asked in batches")

    def act_batch(self, observations, tables):
        return [mask.nonzero()[0][-1] for mask in observations["action_mask"]]


def test_b3_an_opponent_cannot_see_the_coming_dice():
    shooter, seer = ship({"gun": gun(dice="1d100", damage=0)}, battery=99), Seer()
    env = make(scenario_of(rounds=40, a=red(ship()), b=blue(shooter)), side=0, opponent=seer)
    episode(env, 0)
    rolls = [event.roll for event in env.battle.events if event.event == "attack"]
    assert len(rolls) == len(seer.foreseen) == 40
    assert sum(roll == guess for roll, guess in zip(rolls, seer.foreseen, strict=True)) <= 4
    assert len(set(seer.foreseen)) > 20


def test_an_opponent_is_asked_only_at_its_own_decisions():
    episode(make(side=1, opponent=(agent := Recorder())), 0)
    assert {battle.decision.side for battle in agent.battles} == {0}


@pytest.mark.parametrize("agent", [Meddler, LastOfEach])
def test_playing_on_in_its_copy_or_acting_in_batches_changes_nothing(agent):
    opponent = agent()
    opponent.name = "Recorder"  # the infos name it
    assert same(episode(make(opponent=opponent), 0), episode(make(opponent=Recorder()), 0))


@pytest.mark.parametrize(
    "methods",
    [
        {"act": lambda self, battle: Movement("anvil", (99, 99))},
        {"act": lambda self, battle: None},
        {"act": id, "act_batch": lambda self, observed, tables: observed["action_mask"].argmin(axis=1)},
    ],
)
def test_an_opponents_illegal_action_raises(methods):
    with pytest.raises(IllegalActionError):
        episode(make(opponent=type("Clumsy", (), methods)()), 0)


def test_a_class_is_no_agent():
    assert "act(battle)" in refusal(make, opponent=Recorder)
