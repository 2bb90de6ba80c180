"""The most that Galactic Warfare's own columns can hold."""

from collections.abc import Collection
from typing import Any

from hexwar_env.engine.scales import FOES, Ceilings, Scales
from hexwar_env.galactic.columns import PER_COVER, PER_SHOT


def scales(designs: Any, terrains: Collection[Any], worth: float) -> Scales:
    weapons, cover = designs["weapons"], max(terrain.cover for terrain in terrains)
    amount = max(cover * PER_COVER, designs["firepower"].max() * PER_SHOT, weapons["damage"].max() * PER_SHOT)
    return Scales(amount, worth, max(1, weapons["shots"].sum(axis=1).max()) * worth)


def ceilings(scales: Scales, side: int) -> Ceilings:
    return {
        "activation movement targeting melee shoots_next moves_next goes_first last_turn vehicle armour "
        "piercing engaged waiting fires_after_moving forfeits_move acts shoots_first hit_chance kill_chance "
        "charge_chance": 1,
        "shots": 4,
        "reach range": 8,
        "firepower abilities.damage": scales.amount,
        "melee_damage": scales.worth,
        "melee_threat": FOES * scales.worth,
        "damage damage_potential best_damage": scales.harm,
        "blast_dealt blast_taken": max(side * scales.worth, scales.harm),
        "threat exposure": FOES * scales.harm,
    }
