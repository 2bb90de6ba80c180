import pytest

from hexwar_env.scenario import load_scenario
from tests.documents import EXAMPLES, edited, refusal, save

CHECKPOINT = EXAMPLES / "checkpoint.yaml"


def test_percent_signs_and_american_spelling_are_understood(tmp_path):
    swaps = ("armour: 60", "Armor: 60%", "skill: 55", "skill: 55 %", "10%", "0.1", "move_first", "Move First")
    assert load_scenario(save(tmp_path, edited(CHECKPOINT.read_text(), *swaps))) == load_scenario(CHECKPOINT)


def test_g3_g6_g9_g11_defaults():
    bare = (
        "units.sapper={kind: infantry, points: 1, move: 1, skill: 1, armour: 1, weapons: {gun: {range: 1}}}"
    )
    unit = load_scenario(CHECKPOINT, [bare]).units["sapper"]
    gun = unit.weapons["gun"]
    assert (gun.sequence, gun.shots, gun.penetration, gun.damage) == ("any", 1, 0, 1)
    assert (unit.wounds, unit.melee_skill, unit.melee_weapon.penetration, unit.melee_weapon.damage) == (
        1,
        None,
        0,
        1,
    )


@pytest.mark.parametrize(
    ("override", "expected"),
    [
        ("units.sapper.move=21", "the limit is 20"),
        ("units.sapper.weapons.carbine.shots=16", "the limit is 15"),
        ("units.sapper.weapons.carbine.penetration=101", "the limit is 100"),
        ("units.sapper.kind=mech", "belongs to the mech ruleset, and cannot be used in the galactic ruleset"),
        ("sides.0.units=[lancer]", "belongs to the mech ruleset, and cannot be used in the galactic ruleset"),
        ("sides.0.units.0.facing=E", "have no facing"),
        ("terrain.sandbags.effect={damage: 1}", "effect: unknown key"),
        ("damage_timing=checks", "damage_timing: unknown key"),
    ],
)
def test_refused(override, expected):
    assert expected in refusal(load_scenario, CHECKPOINT, [override])
