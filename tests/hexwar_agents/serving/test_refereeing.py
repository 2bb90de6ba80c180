"""We referee: battles that the server keeps."""

import gc
import random
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from hexwar_agents.serving import shelf
from hexwar_agents.serving.shelf import Shelf
from hexwar_env import Battle, Scenario, Tactic, load_scenario
from hexwar_env.replay import Replay
from hexwar_env.runtime.tables import tables_for
from tests.hexwar_agents.serving.hosting import Client, conforming, hosted
from tests.hexwar_env.test_position import BLUE, RED, charges, duel
from tests.playing import RULESETS, pick, sample

every_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


def play_out(client, state, rng):
    """Returns the last state, and all the steps and rolls on the way."""
    steps, totals = list(state["steps"]), []
    while state["awaiting"] != "nothing":
        if roll := state["roll"]:
            totals.append(sum(rng.randint(1, roll["sides"]) for _ in range(roll["dice"])))
            state = client.change(state, "rolls", total=totals[-1])
        elif state["legal"]:
            state = client.change(state, "actions", action=pick(rng, state["legal"])["action"])
        else:
            state = client.change(state, "advance")
        steps += state["steps"]
    return state, steps, totals


def events_of(steps):
    return [{k: v for k, v in event.items() if k != "words"} for step in steps for event in step["events"]]


def played_in_process(scenario, seed, steps):
    battle = Battle(scenario, seed)
    for step in steps[1:]:
        battle.apply(step["action"])
    return battle


@every_ruleset
def test_a_served_battle_is_the_one_that_the_engine_plays(client, ruleset):
    start = conforming("create", client.post("/battles", scenario=sample(ruleset).name, seed=5))
    state, steps, _ = play_out(client, start, random.Random(1))
    battle = played_in_process(sample(ruleset), 5, steps)
    assert (state["position"], events_of(steps)) == (
        battle.to_position(),
        [e.to_dict() for e in battle.events],
    )
    assert {(step["side"], step["bot"]) for step in steps[1:]} == {(0, None), (1, "tactician")}
    assert conforming("state", client.get(f"/battles/{state['battle']}"))["steps"] == steps
    assert client.get(f"/battles/{state['battle']}?since=7")["steps"] == steps[7:]
    replay = Replay.model_validate(conforming("replay", client.get(f"/battles/{state['battle']}/replay")))
    assert [event.words for moment in replay.moments for event in moment.events] == list(
        map(str, battle.events)
    )


def test_each_step_of_a_bot_can_be_repeated_and_explained(client):
    state = client.post("/battles", scenario="duel", players=["random", "random"], seed=2, replies=30)
    assert (state["awaiting"], len(state["steps"])) == ("bot", 31)
    battle = Battle("duel", 2)
    for step in state["steps"][1:]:
        again = client.post("/decide", position=battle.to_position(), bot="random", seed=step["seed"])
        assert again["action"] == step["action"]
        battle.apply(step["action"])
    why = conforming("explain", client.post(f"/battles/{state['battle']}/explain", step=20))
    assert why["reasons"]["options"][0]["action"] == state["steps"][20]["action"]


def test_a_hint_is_legal_and_disturbs_nothing(client):
    one, other = (client.post("/battles", scenario="duel", seed=3) for _ in range(2))
    hint = client.post(f"/battles/{one['battle']}/explain")
    assert hint["action"] in [option["action"] for option in one["legal"]]
    assert play_out(client, one, random.Random(0))[1] == play_out(client, other, random.Random(0))[1]


@every_ruleset
def test_external_dice_ask_for_every_roll_from_the_first(client, ruleset):
    start = conforming(
        "create", client.post("/battles", scenario=sample(ruleset).name, dice="external", seed=1)
    )
    assert (start["awaiting"], start["steps"], start["position"]["decision"]) == ("roll", [], None)
    assert start["roll"]["purpose"] == {"mech": "initiative", "galactic": "first turn"}[ruleset]
    state, steps, totals = play_out(client, start, random.Random(4))
    rolled, supplied = [event["roll"] for event in events_of(steps) if "roll" in event], iter(totals)
    assert len(rolled) > 3
    assert all(roll in supplied for roll in rolled)  # in that order
    assert client.get(f"/battles/{state['battle']}/replay")["moments"][-1]["over"]


def test_a_roll_says_what_it_is_for_and_what_has_happened_so_far(client):
    position = duel(charges(autocannon=1), phase="first_shooting")
    state = client.post("/battles", position=position, players=[None, None], dice="external")
    state = client.change(state, "actions", action=state["legal"][1]["action"])
    roll = state["roll"]
    assert (roll["purpose"], roll["unit"], roll["dice"], roll["sides"]) == ("attack", RED, 4, 6)
    assert roll["test"] == {"weapon": "autocannon", "target": BLUE, "modifier": 0, "needed": 13}
    assert client.refusal(f"/battles/{state['battle']}/rolls", revision=state["revision"], total=3) == (
        422,
        "total",
    )
    assert client.change(state, "undo")["awaiting"] == "action"

    state = client.get(f"/battles/{state['battle']}")
    state = client.change(
        client.change(state, "actions", action=state["legal"][1]["action"]), "rolls", total=13
    )
    assert (state["roll"]["purpose"], state["roll"]["test"], state["undoable"]) == ("location", {}, [])
    assert [(event["event"], event["hit"]) for event in state["roll"]["events"]] == [("attack", True)]
    assert client.change(state, "rolls", total=1)["position"]["units"][1]["ap"]["torso"] == 12


def test_undo_takes_back_actions_and_replies_until_dice_are_rolled(client):
    states = [client.post("/battles", scenario="duel", seed=1)]
    while states[-1]["position"]["phase"] != "shortest":
        states.append(client.change(states[-1], "actions", action=states[-1]["legal"][0]["action"]))
    first = states[-1]["undoable"][0]
    state = client.change(states[-1], "undo")
    assert (state["position"], state["legal"]) == (states[-2]["position"], states[-2]["legal"])
    state = client.change(state, "undo", to=first)
    assert (state["position"], state["undoable"]) == (states[0]["position"], [])
    assert state["revision"] > states[-1]["revision"]
    while state["position"]["round"] == 1:
        state = client.change(state, "actions", action=state["legal"][0]["action"])
    assert state["undoable"] == []
    assert client.refusal(f"/battles/{state['battle']}/undo", revision=state["revision"]) == (409, "to")


@every_ruleset
def test_a_saved_battle_carries_on_at_another_server_without_its_dice(client, ruleset):
    state = client.post(
        "/battles", scenario=sample(ruleset).name, players=["tactician", "random"], replies=25
    )
    saved = conforming("save", client.get(f"/battles/{state['battle']}/save"))
    assert saved["seed"] is None
    assert client.get(f"/battles/{state['battle']}/replay")["seed"] is None
    with hosted(scenarios=["duel"]) as other:
        resumed = other.post("/battles", **saved | {"replies": 0})
    assert (resumed["position"], resumed["players"]) == (saved["position"], state["players"])
    assert resumed["position"]["units"] == state["position"]["units"]


def test_only_a_finished_battle_is_dropped_to_make_room():
    with hosted(shelf=Shelf(2)) as client:
        kept = client.post("/battles", scenario="duel")
        finished = client.post("/battles", scenario="duel", players=["tactician", "random"])
        newer = client.post("/battles", scenario="duel")
        assert client.send("GET", f"/v1/battles/{finished['battle']}")[0] == 404
        assert client.refusal("/battles", scenario="duel") == (429, "battle")
        assert client.get(f"/battles/{kept['battle']}") == kept
        client.call("DELETE", f"/battles/{newer['battle']}")
        client.post("/battles", scenario="duel")


def test_a_full_server_frees_itself_of_abandoned_battles_and_keeps_the_one_in_play(monkeypatch):
    monkeypatch.setattr(shelf, "time", clock := SimpleNamespace(monotonic=lambda: 0))
    with hosted(shelf=Shelf(2)) as client:
        played, abandoned = (client.post("/battles", scenario="duel") for _ in range(2))
        clock.monotonic = lambda: 59 * 60
        assert client.refusal("/battles", scenario="duel") == (429, "battle")
        played = client.change(played, "actions", action=played["legal"][0]["action"])
        clock.monotonic = lambda: 61 * 60
        client.post("/battles", scenario="duel")
        assert client.send("GET", f"/v1/battles/{abandoned['battle']}")[0] == 404
        assert client.get(f"/battles/{played['battle']}")["position"] == played["position"]


def test_hundreds_of_battles_left_unfinished_neither_lock_the_server_nor_get_lost():
    with hosted() as client:
        left = [client.post("/battles", scenario="duel") for _ in range(300)]
        assert client.get(f"/battles/{left[0]['battle']}") == left[0]


def test_packed_battles_count_towards_a_full_server(monkeypatch):
    monkeypatch.setattr(shelf, "MOST_READY", 1)
    monkeypatch.setattr(shelf, "MOST_PACKED_BYTES", 1)
    with hosted() as client:
        packed, _ = (client.post("/battles", scenario="duel") for _ in range(2))
        assert client.refusal("/battles", scenario="duel") == (429, "battle")
        client.call("DELETE", f"/battles/{packed['battle']}")
        client.post("/battles", scenario="duel")


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("dice", ["internal", "external"])
def test_a_battle_that_is_packed_before_every_request_plays_as_any_other(client, monkeypatch, ruleset, dice):
    def play():
        state, states = client.post("/battles", scenario=sample(ruleset).name, seed=1, dice=dice), []
        while state["awaiting"] != "nothing":
            client.call("DELETE", f"/battles/{client.post('/battles', scenario='duel')['battle']}")
            if state["roll"]:
                state = client.change(state, "rolls", total=state["roll"]["dice"] * state["roll"]["sides"])
            else:
                state = client.change(state, "actions", action=state["legal"][-1]["action"])
            states.append(state | {"battle": None})
        return states, client.get(f"/battles/{state['battle']}/replay")

    usual = play()
    monkeypatch.setattr(shelf, "MOST_READY", 0)
    assert play() == usual


def test_64_clients_at_once_each_get_their_own_battle(address):
    scenarios = [sample(ruleset).vary({"rounds": 1}) for ruleset in RULESETS]
    everyone = threading.Barrier(64)

    def play(seed):
        with closing(Client(address)) as client:
            everyone.wait(60)
            start = client.post("/battles", scenario=scenarios[seed % 2].to_dict(), seed=seed)
            return play_out(client, start, random.Random(seed))

    with ThreadPoolExecutor(64) as pool:
        for seed, (state, steps, _) in enumerate(pool.map(play, range(64))):
            assert state["position"] == played_in_process(scenarios[seed % 2], seed, steps).to_dict()


def test_of_two_posts_of_one_action_only_one_is_played(client, address):
    state = client.post("/battles", scenario="duel")
    request = {"revision": state["revision"], "action": state["legal"][1]["action"]}

    def post(_):
        with closing(Client(address)) as own:
            return own.send("POST", f"/v1/battles/{state['battle']}/actions", request)[0]

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(post, range(8))) == [200] + [409] * 7


def test_a_bot_that_is_thinking_holds_up_no_other():
    thinking, release = threading.Event(), threading.Event()

    class Slow:
        def act(self, battle):
            thinking.set()
            assert release.wait(60)
            return battle.legal_actions()[0]

    def ask_slow():
        with closing(Client(client.address)) as own:
            return own.post("/decide", position=duel(), bot="slow")

    with hosted({"tactician": Tactic(), "slow": Slow()}) as client, ThreadPoolExecutor(50) as pool:
        waiting = [pool.submit(ask_slow) for _ in range(50)]
        assert thinking.wait(60)
        assert client.post("/battles", scenario="duel", players=["tactician"] * 2)["awaiting"] == "nothing"
        assert client.post("/decide", position=duel())["action"]
        assert not any(future.done() for future in waiting)
        release.set()
        assert all(future.result()["action"] for future in waiting)


def test_when_a_bot_fails_the_players_action_stands_and_the_bot_can_be_asked_again():
    class Flaky:
        broken = True

        def act(self, battle):
            return 1 / 0 if self.broken else battle.legal_actions()[0]

    with hosted({"flaky": (flaky := Flaky())}) as client:
        state = client.post("/battles", position=duel())
        while state["awaiting"] == "action":
            state = client.change(state, "actions", action=state["legal"][0]["action"])
        assert client.refusal(f"/battles/{state['battle']}/advance", revision=state["revision"]) == (
            502,
            "bot",
        )
        flaky.broken = False
        assert client.change(state, "advance")["awaiting"] == "action"


def test_a_family_on_offer_draws_for_each_new_battle():
    with hosted(scenarios=["any-mech"]) as client:
        assert [(each["name"], each["family"]) for each in client.get("")["scenarios"]] == [
            ("any-mech", True)
        ]
        assert client.post("/scenario", scenario="any-mech")["scenario"]["name"] == "any-mech#0"
        for seed in (3, 4):
            position = client.post("/battles", scenario="any-mech", seed=seed, players=[None, None])[
                "position"
            ]
            assert position == Battle("any-mech", seed).to_dict()
        assert client.post("/legal", position=position | {"scenario": "any-mech#4"})["legal"]
        for name in ("any-mech", "any-galactic#4", "mine.yaml#4", f"any-mech#{'9' * 19}"):
            assert client.refusal("/legal", position=position | {"scenario": name})[1].startswith(
                "position.scenario"
            )


def test_battles_in_many_inline_scenarios_do_not_all_keep_their_tables():
    written, tables = load_scenario("duel").to_dict(), []
    with hosted() as client:
        for number in range(100):
            scenario = written | {"name": f"inline-{number}"}
            client.post("/battles", scenario=scenario)
            tables.append(weakref.ref(tables_for(Scenario.from_dict(scenario))))
        gc.collect()
        assert sum(held() is not None for held in tables) <= 32
