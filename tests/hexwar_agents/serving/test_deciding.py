"""You keep the game: decisions, plans and reasons for positions that are sent."""

import json
from itertools import product

import pytest

from hexwar_agents import load_agent
from hexwar_agents.agents.shipped import SHIPPED
from hexwar_agents.serving.offer import Offer, shipped_bots
from hexwar_env import Battle, Tactic
from hexwar_env.tactics.tactic_file import TacticFile
from tests.hexwar_agents.serving.hosting import conforming, hosted
from tests.hexwar_env.test_position import BLUE, RED, charges, duel, patrol
from tests.playing import RULESETS, random_play, sample

every_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


def test_every_position_of_100_battles_gets_the_decision_that_the_bot_made_in_process():
    """Short battles, for time's sake. scripts/benchmarks/serving.py does the same with shipped scenarios."""
    names = ["search@8"] * 2 + ["veteran", "veteran", "random", "easy", "tactician", "easy", "random"] * 14
    bots = {name: load_agent(name) for name in names}
    scenarios = [sample(ruleset).vary({"rounds": 1 + (ruleset != "mech")}) for ruleset in RULESETS]
    compared = 0
    with hosted(bots, scenarios) as client:
        for number, name in enumerate(names):
            battle = Battle(scenarios[number % 2], number)
            while not battle.over:
                action = bots[name].act(battle.clone(compared))
                position = battle.to_position() if number > 4 else battle.to_dict()
                reply = client.post("/decide", position=position, bot=name, seed=compared)
                assert reply["action"] == action.to_dict()
                battle.apply(action)
                compared += 1
    assert (len(names), compared > 2000) == (100, True)


def test_a_fresh_seed_is_told_and_repeats_the_decision(client):
    request = {"position": patrol(decision={"unit": "blue-marksman-1"}), "bot": "random"}
    replies = [client.post("/decide", **request) for _ in range(8)]
    assert len({str(reply["action"]) for reply in replies}) > 1
    assert all(client.post("/decide", **request, seed=reply["seed"]) == reply for reply in replies)


def test_a_unit_without_a_choice_gets_no_action_rather_than_anothers(client):
    position = duel(blue=charges(left_stride=1), phase="movement", decision={"unit": RED})
    reply = conforming("decide", client.post("/decide", position=position))
    assert reply["action"] is None
    assert RED in reply["words"]
    assert client.post("/plan", position=position)["choices"] == []
    assert client.post("/legal", position=position)["legal"] == []


def test_a_plan_is_all_that_the_unit_would_decide_one_at_a_time(client):
    reply = conforming("plan", client.post("/plan", position=duel(), bot="random", seed=3))
    battle, expected = Battle.from_position(duel()), []
    while battle.decision.unit == RED:
        expected.append(client.post("/decide", position=battle.to_position(), bot="random", seed=3)["action"])
        battle.apply(expected[-1])
    assert [choice["action"] for choice in reply["choices"]] == expected
    assert reply["certain"] == len(expected) > 4


def test_a_plan_with_dice_in_it_supposes_misses_and_says_how_much_is_certain(client):
    gunner = {"name": "red-heavy_gunner-1", "at": [5, 9]}
    reply = client.post("/plan", position=patrol(gunner, decision={"unit": gunner["name"], "first": "shoot"}))
    assert [choice["action"]["kind"] for choice in reply["choices"]] == ["targeting"] * 4 + ["movement"]
    assert reply["certain"] == 1


def test_legal_actions_come_with_their_odds(client):
    position = duel(charges(autocannon=1), phase="first_shooting")
    hold, fire = conforming("legal", client.post("/legal", position=position))["legal"]
    assert (hold["action"]["target"], fire["action"]["target"]) == (None, BLUE)
    assert fire["features"]["hit_chance"] == pytest.approx(861 / 1296, abs=1e-4)  # 4d6 + 2 − 2 beats 12


def test_reasons_name_the_features_that_decided_and_by_how_much():
    weights = {"objective_distance": -10, "distance * unit.energy": 1}
    keen = Tactic(TacticFile.from_dict({"ruleset": "mech", "decisions": {"movement": {"weights": weights}}}))
    with hosted({"keen": keen}) as client:
        position = duel({"at": [1, 5]} | charges(left_stride=1), phase="movement")
        reply = conforming("decide", client.post("/decide", position=position, explain=True))
    options, influences = reply["reasons"]["options"], reply["reasons"]["influences"]
    assert options[0]["action"] == reply["action"]
    assert [option["score"] for option in options] == sorted((o["score"] for o in options), reverse=True)
    assert "objective_distance" in [each["feature"] for each in influences]  # with those that mirror it here
    gaps = {each["feature"]: each["value"] - each["average"] for each in influences}
    whole = -10 * gaps["objective_distance"] + 0.9 * gaps["distance"]
    assert sum(each["effect"] for each in influences) == pytest.approx(whole, rel=0.02)


@pytest.mark.parametrize("ahead", [0, 1])
def test_the_outlook_favours_the_side_that_is_far_ahead(client, ahead):
    position = duel(round=12, score=[500 * (ahead == 0), 500 * (ahead == 1)])
    chances = client.post("/decide", position=position, explain=True)["reasons"]["outlook"]["chances"]
    assert chances[ahead] > 0.9 > 0.1 > chances[1 - ahead]


def test_an_even_duel_looks_even_to_both_sides_and_to_every_bot():
    battle, firsts = Battle("duel", 0), {}
    with hosted(["veteran", "random"]) as client:
        while len(firsts) < 2:
            if battle.decision.side not in firsts:
                asked = {"position": battle.to_dict(), "seed": 1, "explain": True}
                views = [
                    client.post("/decide", bot=bot, **asked)["reasons"]["outlook"]
                    for bot in ("veteran", "random")
                ]
                assert views[0] == views[1]
                firsts[battle.decision.side] = views[0]["chances"][0]
            battle.apply(Tactic().act(battle))
    assert firsts[0] == pytest.approx(firsts[1], abs=0.07)
    assert firsts[0] == pytest.approx(0.5, abs=0.15)


def test_a_network_and_a_users_agent_give_what_reasons_they_can(bot_file):
    class Last:
        def act(self, battle):
            return battle.legal_actions()[-1]

    position = duel(charges(left_stride=1, laser=2), phase="movement")
    with hosted({"network": load_agent(bot_file), "last": Last()}) as client:
        network, last = (
            client.post("/decide", position=position, bot=b, explain=True) for b in ("network", "last")
        )
    assert len(network["reasons"]["options"]) == 5
    assert network["reasons"]["influences"]
    assert last["reasons"]["options"] == [{"action": last["action"], "words": last["words"], "score": None}]
    assert last["reasons"]["influences"] == []


@every_ruleset
def test_positions_conform_to_the_published_schema(ruleset):
    battle = Battle(sample(ruleset), 2)
    for number, action in enumerate(random_play(battle, 2)):
        if number % 15 == 0:
            conforming("decide", {"position": battle.to_dict()}, "request")
            conforming("act", {"revision": 0, "action": action.to_dict()}, "request")


def test_a_scenario_can_be_checked_by_name_or_as_the_text_of_a_file(client):
    named = conforming("scenario", client.post("/scenario", scenario="Duel"))
    text = "\ufeffname: mine\r\nruleset: mech\r\nrounds: 3\r\nmap: {generate: {radius: 3}}\r\nsides:\r\n"
    text += "- {name: a, units: [lancer]}\r\n- {name: b, units: [mauler]}\r\n"
    written = client.post("/scenario", yaml=text)
    assert [unit["name"] for unit in named["position"]["units"]] == [RED, BLUE]
    assert client.post("/decide", position=written["position"])["action"]["kind"] == "allocation"
    _, reply = client.send("POST", "/v1/scenario", {"yaml": text.replace("mauler", "mauller")})
    assert reply["error"]["message"].startswith("yaml: line 7: ")


def test_a_search_keeps_to_the_servers_limit():
    offer = Offer(["search@100000", "search@20ms"], [], seconds=0.5)
    assert [bot.agent.milliseconds for bot in offer.bots.values()] == [500, 20]


def test_every_shipped_bot_explains_itself_in_both_games():
    positions = duel(charges(left_stride=1), phase="movement"), patrol(decision={"unit": "blue-marksman-1"})
    with hosted(shipped_bots()) as client:
        assert all(entry["rulesets"] == list(RULESETS) for entry in client.get("")["bots"])
        for bot, position in product(SHIPPED, positions):
            reply = client.post("/decide", position=position, bot=bot, seed=1, explain=True)
            assert reply["reasons"]["options"][0]["action"] == reply["action"]
            assert len(reply["reasons"]["options"]) > 1
            assert reply["reasons"]["influences"]


def test_whole_numbers_may_be_written_with_a_point(client):
    request = {"protocol": 1, "id": 2, "seed": 3, "bot": "random", "position": Battle("duel", 1).to_dict()}
    with_points = json.loads(json.dumps(request), parse_int=float)
    assert client.post("/decide", **with_points) == client.post("/decide", **request)
