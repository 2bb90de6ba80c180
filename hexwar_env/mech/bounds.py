"""The most that the mech game's own columns can hold."""

from collections.abc import Collection
from typing import Any

import numpy as np

from hexwar_env.engine.scales import FOES, Ceilings, Scales
from hexwar_env.mech.columns import PER_COVER, PER_POINT


def scales(designs: Any, terrains: Collection[Any], worth: float) -> Scales:
    abilities = designs["abilities"]
    gives = abilities["gives"] * np.maximum(abilities["critical_times"], 1)
    each = np.maximum.reduce([gives, abilities["energy"], abilities["drain"]])
    each = each * np.maximum(abilities["charges"], 1.0)
    totals = (each + abilities["crew"] + abilities["extra_crew"]).sum(axis=1)
    effects = [max(t.effect.damage, t.effect.drain, t.effect.charge) for t in terrains if t.effect]
    points = totals, designs["battery"], designs["crew"], designs["locations"]["ap"], effects
    amounts = [np.max(numbers, initial=0) * PER_POINT for numbers in points]
    amounts += [designs["to_hit"].max() / 4, *(terrain.cover * PER_COVER for terrain in terrains)]
    return Scales(max(amounts), worth, worth)


def ceilings(scales: Scales, side: int) -> Ceilings:
    return {
        "allocation movement facing targeting second_shooting foes_to_move for_weapon for_drive for_turn "
        "for_shield for_sensors for_repair for_reactor shot_in_reach ±facing_x ±facing_y order angle averted "
        "starship missile stored_fire thrusters working asked kind hit_chance kill_chance target_damage": 1,
        "speed move charges": 2,
        "aimed lethality": 4,
        "reach": 8,
        "target_danger": 10,
        "core ±to_hit energy ±options.energy crew shield loaded firepower turn gives ap ±damage "
        "±damage_potential ±core_damage recoil_saved absorbed hazard amount energy_short energy_wasted "
        "crew_short sure_damage ±shot_damage ±damage_forgone ±next_damage shielded": scales.amount,
        "threat core_threat exposure sure_threat looming": FOES * scales.amount,
        "incoming blast_dealt blast_taken": side * scales.amount,
        "best_damage": scales.worth,
    }
