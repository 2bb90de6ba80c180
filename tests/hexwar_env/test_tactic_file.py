import pytest

from hexwar_env.files.packages import SHIPPED_RULESETS
from hexwar_env.tactics import tactic_file
from hexwar_env.tactics.tactic_file import Decision, TacticFile, load_tactic_file, shipped_tactics
from tests.documents import edited, refusal, save

WARY = """\
name: wary
ruleset: mech
decisions:
  movement:
    temperature: 0.5
    weights:
      cover: 2
      unit.hurt × threat: -1e-1
  targeting:
    weights: {damage: 1}
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads text under a small vocabulary, so that these tests outlive changes to the real features."""
    words = ("movement", "facing", "targeting"), ["cover", "threat", "damage", "unit.hurt", "battle.progress"]
    monkeypatch.setattr(tactic_file, "vocabulary", lambda _: words)
    return lambda text, ruleset=None: load_tactic_file(save(tmp_path, text, "wary.yaml"), ruleset)


def test_every_kind_of_decision_gets_its_terms(load):
    assert load(WARY).decisions == {
        "movement": Decision(0.5, {("cover",): 2, ("threat", "unit.hurt"): -0.1}),
        "facing": Decision(0, {}),
        "targeting": Decision(0, {("damage",): 1}),
    }


def test_untidy_files_and_round_trips_give_the_same_tactic(load):
    tactic = load(WARY)
    untidy = edited(WARY, "movement", "Movement", "unit.hurt × threat", "Threat*Unit.Hurt", "\n", " \r\n")
    assert (
        load("\ufeff" + untidy) == load(tactic.to_yaml()) == TacticFile.from_dict(tactic.to_dict()) == tactic
    )


def test_extend_merges_weights_and_random_resets_a_kind(load, tmp_path):
    save(tmp_path, WARY, "base.yaml")
    child = "ruleset: mech\nextend: base.yaml\ndecisions:\n  movement: {weights: {cover: 3, damage: 1}}\n"
    weights = {("cover",): 3, ("threat", "unit.hurt"): -0.1, ("damage",): 1}
    assert load(child).decisions["movement"] == Decision(0.5, weights)
    assert load(child).decisions["targeting"].weights == {("damage",): 1}
    for reset in ("random", "{weights: {}}", "{weights: Random}"):
        assert load(f"{child}  targeting: {reset}").decisions["targeting"].weights == {}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("cover: 2", "cover: .nan", "7: decisions.movement.weights.cover: expected a number"),
        ("cover: 2", "cover: NaN", "7: decisions.movement.weights.cover: expected a finite number"),
        ("cover: 2", "cover: 1e9", "7: decisions.movement.weights.cover: is '1e9', but the limit is 10,000"),
        ("cover: 2", "cover: 0,5", "decimals take a point"),
        (
            "cover: 2",
            "covr: 2",
            "7: decisions.movement.weights.covr: unknown feature 'covr'; did you mean 'cover'?",
        ),
        ("cover: 2", "cover * hurt: 2", "did you mean 'unit.hurt'?"),
        ("cover: 2", "unit.hurt * battle.progress: 2", "is the same for every option"),
        ("cover: 2", "threat * unit.hurt: 2", "repeats the term 'threat * unit.hurt'"),
        ("cover: 2", "cover*cover*cover*cover*cover: 2", "the limit is 4"),
        ("0.5", "-1", "5: decisions.movement.temperature: is '-1', but must be at least 0"),
        ("targeting", "targetting", "9: decisions.targetting: unknown key; did you mean 'targeting'?"),
        ("{damage: 1}", "[damage]", "10: decisions.targeting.weights: expected `feature: weight` pairs"),
        ("name: wary", "extend: wary.yaml", "1: extend: goes round in a circle"),
        ("name: wary", "format: 2", "this HexWar reads format 1"),
    ],
)
def test_a_fault_gets_one_message(load, old, new, expected):
    [message] = refusal(load, edited(WARY, old, new)).splitlines()
    assert expected in message


def test_faults_here_and_in_the_base_come_at_once(load, tmp_path):
    save(tmp_path, edited(WARY, "damage", "dmage"), "base.yaml")
    lines = refusal(
        load, edited(WARY, "name: wary", "extend: base.yaml", "0.5", "x", "cover", "c")
    ).splitlines()
    places = [line.removeprefix(f"{tmp_path}/").split(": ")[0] for line in lines]
    assert places == ["base.yaml:10", "wary.yaml:5", "wary.yaml:7"]


def test_too_many_terms_are_refused(load):
    terms = ", ".join(f"term{n}: 1" for n in range(129))
    assert "has 129 terms; the limit is 128" in refusal(load, edited(WARY, "damage: 1", terms))


def test_a_tactic_of_the_other_game_is_refused(load):
    assert "belongs to the mech ruleset, and cannot be used in the galactic" in refusal(
        load, WARY, "galactic"
    )


def test_plain_data_cannot_extend_a_users_file(load, tmp_path):
    data = {"ruleset": "mech", "extend": str(save(tmp_path, WARY))}
    assert "is not a shipped tactic" in refusal(TacticFile.from_dict, data)


@pytest.mark.parametrize("ruleset", SHIPPED_RULESETS)
def test_the_shipped_tactics_load_and_can_be_extended(ruleset):
    assert set(shipped_tactics(ruleset)) >= {"random", "rusher", "sniper", "defender", "tactician"}
    for name in shipped_tactics(ruleset):
        tactic = load_tactic_file(name, ruleset)
        assert (tactic.name, tactic.ruleset) == (name, ruleset)
        assert TacticFile.from_dict({"ruleset": ruleset, "extend": name}).decisions == tactic.decisions
    assert "did you mean 'tactician'?" in refusal(load_tactic_file, "tactican", ruleset)
