import pytest

from hexwar_env import Battle, Tactic, render
from hexwar_env.errors import InputError
from hexwar_env.replay import load_replay, record, save_replay

TACTICIANS = [Tactic("tactician")] * 2


@pytest.mark.parametrize("scenario", ["hazard", "fleet", "assault"])
def test_a_saved_replay_tells_every_event_and_ends_as_the_battle_did(scenario, tmp_path):
    battle = Battle(scenario, seed=1)
    start = render.ansi(battle.to_dict())
    save_replay(record(battle, TACTICIANS), tmp_path / "battle.json")
    frames = list(load_replay(tmp_path / "battle.json").frames())
    told = [event for frame in frames for event in frame.events]
    assert told == [event.to_dict() | {"words": str(event)} for event in battle.events]
    assert render.ansi(frames[0].position) == start
    assert render.svg(frames[-1].position) == render.svg(battle.to_dict())


def test_a_spent_missile_keeps_a_place_for_its_attack():
    frames = record(Battle("fleet", seed=1), TACTICIANS).frames()
    strikers = [
        unit
        for position, events in frames
        for unit in position["units"]
        if unit["kind"] == "missile"
        and any(e["event"] == "attack" and e["unit"] == unit["name"] for e in events)
    ]
    assert strikers
    assert all(unit["at"] and not unit["alive"] for unit in strikers)


def test_each_sides_turn_has_its_own_pictures():
    replay = record(Battle("patrol", seed=1), TACTICIANS)
    movers = [
        {replay.units[e.unit].side for e in moment.events if e.event == "moved"} for moment in replay.moments
    ]
    assert {0} in movers
    assert {1} in movers
    assert {0, 1} not in movers


def test_the_battles_seed_repeats_the_agents_choices():
    def play(seed):
        return record(Battle("duel", seed=seed), ["random", "random"]).moments

    assert play(5) == play(5) != play(6)


def test_agents_play_their_own_side_and_cannot_touch_the_real_battle():
    class Meddler:
        def __init__(self, side, plays_on):
            self.side, self.plays_on = side, plays_on

        def act(self, seen):
            assert seen.decision.side == self.side
            action = seen.legal_actions()[-1]
            if self.plays_on:
                seen.apply(action)
            return action

    def play(plays_on):
        return record(Battle("duel", seed=2), [Meddler(0, plays_on), Meddler(1, plays_on)])

    assert play(True) == play(False)


def test_the_highlight_has_the_most_hits():
    replay = record(Battle("skirmish", seed=1), TACTICIANS)
    most = max(sum(event.hit for event in moment.events) for moment in replay.moments)
    assert sum(event.get("hit", False) for event in replay.highlight().events) == most > 0


def test_one_agent_is_refused():
    with pytest.raises(InputError, match="two agents"):
        record(Battle("duel", seed=1), TACTICIANS[:1])
