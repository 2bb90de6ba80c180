"""Missions, through the protocol."""

import pytest

from hexwar_env import Battle, Scenario, render
from hexwar_env.replay import Replay, load_replay, record, save_replay
from tests.errands import escape
from tests.hexwar_agents.serving.hosting import conforming, hosted
from tests.sorties import both_games


@both_games
def test_the_art_names_a_missions_places_and_conditions(client, game):
    art = conforming(
        "art", client.post("/art", position=client.post("/scenario", scenario=escape(game))["position"])
    )
    held = {"mech": "3 rounds", "galactic": "6 turns"}[game]
    assert art["victory"] == [
        [{"words": "get 1 unit out by pass", "targets": []}],
        [
            {"words": "destroy truck", "targets": ["truck"]},
            {"words": f"hold depot for {held} running", "targets": []},
        ],
    ]
    assert [(key["name"], key["notes"]) for key in art["keys"]] == [
        ("depot", "5 points, only for blue"),
        ("pass", "exit for red (truck only), 40 points each"),
        ("deployment zone", "red"),
    ]
    assert [(site["kind"], site["hexes"]) for site in art["sites"]] == [
        ("objective", [[6, 4]]),
        ("exit", [[5, 0]]),
    ]
    assert "pass" not in art["ground"]


@both_games
def test_a_briefing_tells_of_deployment_orders_and_reinforcements(client, game):
    state = conforming("create", client.post("/battles", scenario=escape(game), briefed=True))
    briefing, [truck, *_] = state["briefing"], state["position"]["units"]
    assert "zone" in briefing["help"]
    assert {tuple(option["action"]["to"]) for option in state["legal"]} == {
        (c, r) for c in (0, 1) for r in range(5)
    }
    assert len(briefing["prospects"]) == 10
    told = {name: (each.get("orders"), each.get("arrives")) for name, each in briefing["units"].items()}
    assert told.items() >= {"truck": ("go to pass", None), "relief": (None, 2)}.items()
    assert (truck["meta"], state["position"]["scenario"]["meta"]) == ({"sprite": "truck.png"}, {"chapter": 1})
    placed = client.change(state, "actions", action=state["legal"][3]["action"])
    assert client.change(placed, "undo")["position"] == state["position"]


@both_games
@pytest.mark.parametrize("seed", range(4))
def test_a_mission_is_briefed_saved_and_recorded_from_start_to_end(client, game, seed):
    state = client.post("/battles", scenario=escape(game), players=[None, "random"], seed=seed, briefed=True)
    path = f"/battles/{state['battle']}"
    while state["awaiting"] != "nothing":
        twin = client.post("/battles", **client.get(f"{path}/save"))
        assert twin["position"] == state["position"]
        state = conforming("delegate", client.change(state, "delegate", bot="tactician", briefed=True))
        while state["awaiting"] == "bot":
            state = client.change(state, "advance", briefed=True)
    assert state["briefing"]["help"]
    replay = Replay.model_validate(conforming("replay", client.get(f"{path}/replay")))
    assert replay.moments[-1].reason == state["position"]["reason"]
    assert (replay.scenario.meta, replay.units["truck"].meta) == ({"chapter": 1}, {"sprite": "truck.png"})


@both_games
def test_a_missions_replay_is_drawn_as_the_battle_is(game, tmp_path):
    battle = Battle(Scenario.from_dict(escape(game)), 1)
    start = render.ansi(battle.to_dict())
    save_replay(record(battle, ["tactician", "random"]), tmp_path / "mission.json")
    frames = list(load_replay(tmp_path / "mission.json").frames())
    assert render.ansi(frames[0].position) == start
    assert render.svg(frames[-1].position) == render.svg(battle.to_dict())
    assert {event["event"] for event in frames[1].events} >= {"arrived"}


def test_the_name_of_a_draw_does_not_give_fresh_dice_away():
    with hosted(scenarios=["any-galactic"]) as client:
        state = client.post("/battles", scenario="any-galactic", players=["random", "random"])
        while state["awaiting"] != "nothing":
            state = client.change(state, "advance")
        replay = client.get(f"/battles/{state['battle']}/replay")
    assert replay["scenario"]["name"].startswith("any-galactic#")
    assert replay["scenario"]["name"] != f"any-galactic#{replay['seed']}"
