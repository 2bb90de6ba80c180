"""B16 on the server: a seat is told nothing that its side cannot know."""

import json

import pytest

from hexwar_agents.serving.access import Access
from hexwar_agents.serving.offer import Offer
from hexwar_agents.serving.service import OPERATIONS, Service
from hexwar_agents.serving.vault import Vault
from hexwar_agents.serving.web import make_app
from hexwar_env.replay import Replay
from tests.errands import stalk
from tests.hexwar_agents.serving.hosting import conforming, hosted
from tests.sorties import both_games, unit

NOT_ABOUT_A_BATTLE = {"hello", "scenario", "decide", "plan", "legal", "primers", "reach", "art", "replay_art"}
PAGES = {"/", "/page", "/docs", "/docs/oauth2-redirect", "/openapi.json", "/static-offline-docs"}
LATE = {"mech": {"fixed_initiative": 9}, "galactic": {}}
SHOT = {"kind": "targeting", "unit": "scout", "weapon": "gun", "target": "lurker"}


def probes(state):
    """By operation: requests that may be refused or answered, but never change the battle."""
    now = {"revision": state["revision"]}
    passes = [option["action"] for option in state["legal"][-1:]]
    return {
        "create": [{"saved": state["battle"], "replies": 0, "briefed": True}],
        "state": ["?briefed=true", "?since=1"],
        "act": [now | {"action": SHOT}, now | {"actions": [*passes, SHOT]}, {"revision": -1, "action": SHOT}],
        "draft": [now | {"shares": {"legs": {"charges": 1}}}],
        "delegate": [now | {"replies": 0, "briefed": True}],
        "roll": [now | {"total": 3}],
        "advance": [now | {"replies": 0}],
        "undo": [now | {"to": 0}],
        "correct": [now],
        "explain": [{"briefed": True}, *({"step": step} for step in range(4))],
        "save": [""],
        "replay": [""],
        "delete": [],  # its reply has only the name
    }


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with hosted(vault=Vault(tmp_path_factory.mktemp("saves"))) as client:
        yield client


def look(client, name):
    return client.get(f"/battles/{name}")


def all_it_is_told(client, name):
    replies = []
    for operation, requests in probes(look(client, name)).items():
        verb, path = OPERATIONS[operation].verb, OPERATIONS[operation].path.format(battle=name)
        for request in requests:
            status, reply = client.send(verb, *((path + request,) if verb == "GET" else (path, request)))
            assert status < 500
            if status == 200:
                conforming(operation, reply)
                (reply.get("reasons") or {}).pop(
                    "outlook", None
                )  # its number of battles depends on the clock
            replies.append((operation, json.loads(json.dumps(reply).replace(name, "NAME"))))
    return replies


def keen(state, to):
    """Towards a hex; or else whatever lets the unit move."""
    actions = [option["action"] for option in state["legal"]]
    if "to" in actions[0]:
        return min(actions, key=lambda action: abs(action["to"][0] - to[0]) + abs(action["to"][1] - to[1]))
    return actions[1] if actions[0]["kind"] in ("allocation", "activation") else actions[0]


def play_while_awaited(client, name, to):
    state = look(client, name)
    while state["awaiting"] == "action":
        state = client.change(state, "actions", action=keen(state, to))
    return state


def test_every_route_is_probed_or_cannot_name_a_battle():
    app = make_app(Service(Offer((), ())), Access(), lambda: False)
    probed = probes({"revision": 0, "legal": [], "battle": ""}).keys()
    assert OPERATIONS.keys() == probed | NOT_ABOUT_A_BATTLE
    assert {route.path for route in app.routes} == {op.path for op in OPERATIONS.values()} | PAGES
    for name in NOT_ABOUT_A_BATTLE:
        assert not {"battle", "saved"} & OPERATIONS[name].request.model_fields.keys()


@both_games
def test_no_route_tells_two_battles_apart_that_differ_only_out_of_sight(client, game):
    """In one, the enemy starts elsewhere and moves. In the other it makes fewer decisions, and stays."""
    told = []
    for start, moves in (([14, 0], True), ([13, 4], False)):
        scenario = stalk(game, start, rounds=3)
        red, blue = client.post("/battles", scenario=scenario, players=[None, None], seed=1)["seats"]
        told.append([])
        while (state := look(client, red))["position"]["round"] < 3:
            told[-1] += all_it_is_told(client, red)
            if state["awaiting"] == "action":
                client.change(state, "actions", action=keen(state, [2, 2]))
            while (state := look(client, blue))["awaiting"] == "action":
                if state["steps"][-1]["side"] != 1:  # once in each of its spells
                    told[-1] += all_it_is_told(client, red)
                action = keen(state, [11, 2]) if moves else state["legal"][0]["action"]
                client.change(state, "actions", action=action)
    assert len(told[0]) > 100
    for one, other in zip(*told, strict=True):
        assert one == other


@both_games
def test_each_seat_has_its_own_name_and_plays_only_its_own_side(client, game):
    first = conforming("create", client.post("/battles", scenario=stalk(game), players=[None, None], seed=1))
    assert (first["seat"], first["battle"]) == (0, first["seats"][0])
    states = sorted((look(client, name) for name in first["seats"]), key=lambda state: state["awaiting"])
    assert [state["awaiting"] for state in states] == ["action", "opponent"]
    assert not any("seats" in state for state in states)
    acting, waiting = states
    assert (waiting["legal"], waiting["position"]["decision"]) == ([], None)
    theirs = {"revision": waiting["revision"], "action": acting["legal"][0]["action"]}
    assert client.refusal(f"/battles/{waiting['battle']}/actions", **theirs) == (409, "battle")
    key = first["battle"].partition("-")[0]
    for guess in (key, f"{key}-", f"{key}-{'0' * 24}", f"{key}-%C3%A9"):
        assert {client.send(verb, f"/v1/battles/{guess}")[0] for verb in ("GET", "DELETE")} == {404}
        assert client.refusal("/battles", saved=guess) == (404, "saved")


@both_games
def test_a_move_cannot_be_undone_but_what_showed_nothing_can(client, game):
    scenario = stalk(game)
    scenario["sides"][0]["units"].append(unit("mate", [0, 4]))  # so that the phase goes on
    scenario["sides"][1]["units"][0] |= {"type": "laggard"}
    scenario["units"] |= {"laggard": scenario["units"]["walker"] | LATE[game]}
    state = client.post("/battles", scenario=scenario, players=[None, "tactician"], seed=1)
    prepared = client.change(state, "actions", action=keen(state, [3, 2]))
    assert prepared["undoable"] == [prepared["steps"][0]["number"]]
    state = client.change(prepared, "undo")
    while state["position"]["decision"]["kind"] != "movement":
        state = client.change(state, "actions", action=keen(state, [3, 2]))
    moved = client.change(state, "actions", action=keen(state, [3, 2]))
    assert client.refusal(f"/battles/{state['battle']}/undo", revision=moved["revision"]) == (409, "to")


@both_games
def test_a_finished_battle_hides_nothing_and_its_replay_has_each_view(client, game):
    state = client.post("/battles", scenario=stalk(game), players=[None, "tactician"], seed=1)
    path = f"/battles/{state['battle']}"
    early = Replay.model_validate(client.get(f"{path}/replay"))
    assert (early.view, early.views, early.seed) == (0, None, None)
    while state["awaiting"] != "nothing":
        state = client.change(state, "delegate" if state["awaiting"] == "action" else "advance", briefed=True)
    whole = Replay.model_validate(conforming("replay", client.get(f"{path}/replay")))
    assert (whole.seed, whole.seen_by(0).moments[0]) == (1, early.moments[0])
    assert whole.moments[0].changed["lurker"].at == (14, 0)
    assert "saved" not in client.get(f"{path}/save")
    assert all(step["action"] is None for step in look(client, state["battle"])["steps"] if step["side"] == 1)


@both_games
def test_a_save_outlasts_the_server_and_is_no_way_back(game, tmp_path):
    with hosted(vault=Vault(tmp_path)) as client:
        seats = client.post("/battles", scenario=stalk(game), players=[None, None], seed=1)["seats"]
        save = client.get(f"/battles/{seats[0]}/save")
        for name in seats * 2:
            play_while_awaited(client, name, [7, 2])
        states = [look(client, name) for name in seats]
        assert client.post("/battles", **save) == states[0]
        client.get(f"/battles/{seats[1]}/save")
    with hosted(vault=Vault(tmp_path)) as client:
        again = client.post("/battles", **save)
        assert (again["battle"], "seats" in again) == (seats[0], False)
        for name, before in zip(seats, states, strict=True):
            assert look(client, name)["position"]["units"] == before["position"]["units"]
        client.call("DELETE", f"/battles/{seats[0]}")
        assert client.refusal("/battles", **save) == (404, "saved")
    assert list(tmp_path.iterdir()) == []


def test_the_oldest_saves_make_room_and_a_folder_that_cannot_be_written_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr("hexwar_agents.serving.vault.MOST_BYTES", 1)
    (tmp_path / "file").touch()
    for folder, status in (("saves", 200), ("file", 429)):
        with hosted(vault=Vault(tmp_path / folder)) as client:
            for _ in range(2):
                name = client.post("/battles", scenario=stalk("galactic"))["battle"]
                assert client.send("GET", f"/v1/battles/{name}/save")[0] == status
    assert len(list((tmp_path / "saves").iterdir())) == 1


def test_what_would_tell_of_hidden_units_is_refused(client):
    assert client.refusal("/battles", scenario=stalk("mech"), dice="external") == (422, "dice")
    view = client.post("/battles", scenario=stalk("mech"))["position"]
    assert client.refusal("/battles", position=view) == (422, "position.view")


def test_a_bots_failure_is_told_without_its_words():
    class Blabber:
        def act(self, battle):
            raise ValueError("I am at [14, 0]")

    with hosted({"blabber": Blabber()}) as client:
        state = client.post("/battles", scenario=stalk("galactic"), players=[None, "blabber"])
        state = play_while_awaited(client, state["battle"], [0, 2])
        status, reply = client.send(
            "POST", f"/v1/battles/{state['battle']}/advance", {"revision": state["revision"]}
        )
    assert (status, "14" in json.dumps(reply)) == (502, False)


def test_two_bots_are_watched_with_nothing_hidden(client):
    state = client.post("/battles", scenario=stalk("mech"), players=["random", "random"], replies=3)
    assert not {"seat", "seats"} & state.keys()
    assert all(step["action"] for step in state["steps"][1:])
