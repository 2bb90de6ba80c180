"""Bad requests get a 4xx that names the field and change nothing; strangers get nothing at all."""

import json
import random

import pytest

from hexwar_agents.agents.specs import name_and_spec
from hexwar_agents.serving.access import Access
from hexwar_agents.serving.lines import answer_line
from hexwar_agents.serving.offer import Offer
from hexwar_agents.serving.service import OPERATIONS, Service
from hexwar_env import Battle, InputError, load_scenario
from tests.documents import EXAMPLES
from tests.hexwar_agents.serving.hosting import hosted
from tests.hexwar_env.test_position import RED, duel
from tests.playing import PLAYTHROUGHS, RULESETS, played, sample

TOKEN = "a-token-for-the-tests"
RADAR = {"kind": "allocation", "unit": RED, "ability": "radar", "charges": 1}


@pytest.mark.parametrize(
    ("what", "keys", "status", "field"),
    [
        ("actions", {"action": RADAR | {"charges": 2}}, 422, "action.charges"),
        ("actions", {"action": RADAR | {"unit": "blue-lancer-1"}}, 422, "action.unit"),
        ("actions", {"action": {"kind": "movement", "unit": RED, "to": [0, 0]}}, 422, "action.kind"),
        ("actions", {"action": RADAR | {"extra_cew": 1}}, 422, "action.extra_cew"),
        ("actions", {"action": {}}, 422, "action.kind"),
        ("actions", {"action": 1}, 422, "action"),
        ("actions", {"actoin": RADAR}, 422, "actoin"),
        ("actions", {"action": RADAR, "revision": 0}, 409, "revision"),
        ("actions", {"action": RADAR, "revision": None}, 422, "revision"),
        ("actions", {"action": RADAR, "replies": -1}, 422, "replies"),
        ("actions", {"action": RADAR, "protocol": 2}, 422, "protocol"),
        ("actions", {"action": RADAR, "type": "undo"}, 422, "type"),
        ("rolls", {"total": 7}, 409, "total"),
        ("advance", {}, 409, "battle"),
        ("undo", {}, 409, "to"),
    ],
)
def test_a_refused_change_names_its_field_and_changes_nothing(client, what, keys, status, field):
    state = client.post("/battles", position=duel())
    path = f"/battles/{state['battle']}"
    assert client.refusal(f"{path}/{what}", **{"revision": state["revision"]} | keys) == (status, field)
    assert client.get(path) == state
    client.call("DELETE", path)


@pytest.mark.parametrize(
    ("path", "keys", "status", "field"),
    [
        ("/decide", {}, 422, "position"),
        ("/decide", {"position": duel({"at": [7, 5]})}, 422, "position.units.blue-lancer-1.at"),
        ("/decide", {"position": duel(over=True)}, 422, "position.over"),
        ("/decide", {"position": duel(), "seed": 2**53}, 422, "seed"),
        ("/battles", {}, 422, "scenario"),
        ("/battles", {"scenario": "duel", "position": duel()}, 422, "position"),
        ("/battles", {"scenario": "duel", "dice": "mine"}, 422, "dice"),
        ("/battles", {"scenario": load_scenario("duel").to_dict() | {"rounds": 501}}, 422, "scenario.rounds"),
        ("/battles/nowhere/actions", {"revision": 1, "action": RADAR}, 404, "battle"),
        ("/replay-art", {"replay": {"format": 1}}, 422, "replay.scenario"),
        ("/nowhere", {}, 404, "path"),
        ("", {}, 405, "path"),
    ],
)
def test_a_bad_request_names_its_field(client, path, keys, status, field):
    assert client.refusal(path, **keys) == (status, field)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b"[]", 400),
        (b"\xff\x00\xfe", 400),
        (b'{"seed": 1, "seed": 2}', 400),
        (b"[" * 100_000, 400),
        (b" " * (2**21 + 1), 413),
        (iter([b" " * 2**20] * 3), 413),
    ],
    ids=["cut", "list", "bytes", "repeat", "deep", "long", "chunked"],
)
def test_a_malformed_or_oversized_body_is_refused(client, body, status):
    found, reply = client.send("POST", "/v1/decide", body)
    assert (found, reply["error"]["field"]) == (status, "body")


def test_a_request_cannot_name_a_file_or_code(client, tmp_path, bot_file):
    (agent := tmp_path / "agent.py").write_text(f"open({str(ran := tmp_path / 'ran')!r}, 'w')")
    for spec in (f"py:{agent}:Agent", f"cmd:touch {ran}", str(bot_file), "sniper", "search@99999:tactician"):
        assert client.refusal("/decide", position=duel(), bot=spec) == (422, "bot")
        assert client.refusal("/battles", scenario="duel", players=[None, spec]) == (422, "players.1")
    assert not ran.exists()
    for name in (str(PLAYTHROUGHS / "mech.yaml"), "skirmish"):
        assert client.refusal("/battles", scenario=name) == (422, "scenario")
        assert client.refusal("/battles", position=duel(scenario=name)) == (422, "position.scenario")
        assert client.refusal("/decide", position=duel(scenario=name)) == (422, "position.scenario")
    including = load_scenario("duel").to_dict() | {"include": str(PLAYTHROUGHS / "mech.yaml")}
    assert client.refusal("/battles", scenario=including) == (422, "scenario.include")
    status, reply = client.send("POST", "/v1/scenario", {"yaml": json.dumps(including)})
    assert (status, "works only in a file" in reply["error"]["message"]) == (422, True)


def test_a_request_cannot_name_a_tiled_map(client):
    for name in ("compound.tmx", "absent.tmx"):  # the same answer, so it does not even tell what exists
        scenario = load_scenario("duel").to_dict() | {"map": {"tiled": str(EXAMPLES / name)}}
        assert client.refusal("/battles", scenario=scenario) == (422, "scenario.map.tiled")
        assert client.refusal("/decide", position=duel(scenario=scenario)) == (
            422,
            "position.scenario.map.tiled",
        )
        status, reply = client.send("POST", "/v1/scenario", {"yaml": json.dumps(scenario)})
        assert (status, "works only in a file" in reply["error"]["message"]) == (422, True)


def test_a_bots_name_gives_away_no_path(bot_file):
    entries = [
        str(bot_file),
        f"search:{bot_file}",
        "py:some/where.py:Mine",
        "cmd:node some/mine.js",
        "boss=sniper",
    ]
    folder = bot_file.parent.name
    assert [name_and_spec(entry)[0] for entry in entries] == [
        folder,
        f"search:{folder}",
        "Mine",
        "mine",
        "boss",
    ]


@pytest.mark.parametrize(
    ("headers", "refused"),
    [
        ({"Host": "localhost:1234"}, None),
        ({"Host": "[::1]"}, None),
        ({"Host": "localhost:1234", "Origin": "http://localhost:1234"}, None),
        ({"Host": "rebound.example"}, "Host"),
        ({"Host": "localhost.rebound.example", "Origin": "http://localhost.rebound.example"}, "Host"),
        ({"Host": "rebound.example@localhost"}, "Host"),
        ({"Origin": "http://other.example"}, "Origin"),
        ({"Host": "localhost:1234", "Origin": "http://localhost:4321"}, "Origin"),
        ({"Origin": "null"}, "Origin"),
        ({"X-Forwarded-For": "::ffff:127.0.0.1, ::1", "X-Forwarded-Host": "localhost:5173"}, None),
        ({"Forwarded": 'for="[::1]:4711";proto=http'}, None),
        ({"X-Forwarded-For": "127.0.0.1, 203.0.113.7"}, "Host"),
        ({"X-Forwarded-Host": "game.example"}, "Host"),
        ({"Forwarded": "for=203.0.113.7;proto=https"}, "Host"),
    ],
)
def test_host_and_origin_are_checked(client, headers, refused):
    for path in ("/v1", "/", "/docs"):
        status, reply = client.send("GET", path, headers=headers)
        assert (status, reply["error"]["field"]) == (403, refused) if refused else status == 200
        assert client.response.getheader("access-control-allow-origin") is None


def test_a_token_and_other_origins_count_only_as_given():
    game, bearer = {"Origin": "https://game.example"}, {"Authorization": f"Bearer {TOKEN}"}
    with hosted(token=TOKEN, origins=["HTTPS://Game.example:443/"]) as client:
        for headers in ({}, {"Authorization": f"Bearer {TOKEN}!"}, {"Authorization": "Bearer \xe9"}):
            assert client.send("GET", "/v1", headers=headers)[0] == 401
        assert client.send("GET", "/%761")[0] == 401
        proxied = {"Host": "game.example", "X-Forwarded-For": "203.0.113.7"}
        assert [client.send("GET", "/v1", headers=proxied | more)[0] for more in ({}, bearer)] == [401, 200]
        assert client.send("GET", "/")[0] == 200
        assert client.send("GET", "/v1", headers=bearer | {"Origin": "http://game.example"})[0] == 403
        asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
        for verb, headers in (("OPTIONS", game | asking), ("GET", game | bearer)):
            assert client.send(verb, "/v1", headers=headers)[0] == 200
            assert client.response.getheader("access-control-allow-origin") == game["Origin"]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"host": "0.0.0.0"}, "give --token"),
        ({"host": "::"}, "give --token"),
        ({"host": ""}, "give --token"),
        ({"origins": ["https://game.example"]}, "give --token"),
        ({"origins": ["http://localhost:5173", "http://192.168.1.7:5173"]}, "give --token"),
        ({"token": "short"}, "at least 16"),
        ({"origins": ["*"]}, "--allow-origin"),
        ({"origins": ["http://localhost:3000/game"]}, "no path"),
    ],
)
def test_unsafe_settings_are_refused_before_anything_listens(settings, words):
    with pytest.raises(InputError, match=words):
        Access(**settings)


def test_pages_on_this_machine_need_no_token():
    origins = ["http://localhost:5173", "http://[::1]:3000", "http://game.localhost", "tauri://localhost"]
    assert Access(origins=origins).origins == origins


def leaves(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from leaves(value[key])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_mutated_message_gets_anything_but_a_reply_or_a_refusal(ruleset):
    service, rng, outcomes = Service(Offer(["tactician"], [sample(ruleset)])), random.Random(0), set()
    odd = [
        None,
        -1,
        0,
        1,
        3,
        2**70,
        0.5,
        float("nan"),
        True,
        "",
        "x",
        "\ud800",
        "\0",
        [],
        [[]],
        {},
        {"\ud800": 1},
    ]

    def answer(message):
        return json.loads(answer_line(service, json.dumps(message).encode()))

    for number in range(400):
        position = played(Battle(sample(ruleset), number), number, most=number % 40).to_position()
        state = answer({"type": "create", "position": position, "dice": rng.choice(["internal", "external"])})
        known = {
            "position": position,
            "seed": 1,
            "bot": "tactician",
            "total": 7,
            "players": [None, "tactician"],
        }
        known |= {key: state[key] for key in ("battle", "revision")} | {"id": 1, "replies": 1, "yaml": "a: 1"}
        known |= {"action": state["legal"][-1]["action"]} if state["legal"] else {}
        operation = rng.choice(list(OPERATIONS.values()))
        message = {"type": operation.name} | {
            k: v for k, v in known.items() if k in operation.request.model_fields
        }
        holder, key = rng.choice(list(leaves(message)))
        holder[key] = rng.choice(odd)
        error = answer(message).get("error")
        assert error is None or (error["field"] and 400 <= error["status"] < 500)
        outcomes.add(error is None)
        answer({"type": "delete", "battle": state["battle"]})
    assert outcomes == {True, False}
