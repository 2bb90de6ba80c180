import pytest

from hexwar_env import load_family
from tests.hexwar_env.family.playable import check_playable

KEYS = {
    "mech": {"critical", "flanking", "drain", "blast", "indirect", "only_against"},
    "galactic": {"blast", "indirect", "only_against"},
}


def keys_in(data):
    return (
        {*data, *(key for value in data.values() for key in keys_in(value))} if type(data) is dict else set()
    )


def effects_drawn(family):
    draws = [family.draw(seed) for seed in range(40)]
    for scenario in draws:
        check_playable(family, scenario)
    return KEYS["mech"] & {key for scenario in draws for key in keys_in(scenario.to_dict()["units"])}


@pytest.mark.parametrize("game", KEYS)
def test_a_family_fields_effects_only_if_it_asks_for_them(game):
    assert effects_drawn(load_family(f"effects-{game}")) == KEYS[game]
    assert not effects_drawn(load_family(f"any-{game}"))


def test_effects_need_no_other_variation():
    family = load_family("any-galactic", ["variation=0%", "effects=100%", "unit_types=[urban_grunt]"])
    assert effects_drawn(family) >= {"blast", "indirect"}
