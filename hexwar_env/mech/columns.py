"""The mech game's observation columns. A released column keeps its meaning and its scale."""

from typing import Annotated

from hexwar_env.core import shared_columns

PER_POINT = 0.1  # of damage, AP, E, crew, shield, movement and the like
PER_COVER = 0.25


class _Phase(shared_columns.BattleRow):
    allocation: Annotated[float, "1 at an allocation decision"]
    movement: Annotated[float, "1 at a movement decision"]
    facing: Annotated[float, "1 at a facing decision (the Shortest Phase)"]
    targeting: Annotated[float, "1 at a targeting decision"]
    second_shooting: Annotated[float, "1 in the Second Shooting Phase"]
    foes_to_move: Annotated[
        float, "allocation, movement: share of the enemy's units that move after this one"
    ]
    for_weapon: Annotated[float, "1 while allocating to a weapon"]
    for_drive: Annotated[float, "1 while allocating to a drive"]
    for_turn: Annotated[float, "1 while allocating to a turn ability"]
    for_shield: Annotated[float, "1 while allocating to a shield"]
    for_sensors: Annotated[float, "1 while allocating to sensors"]
    for_repair: Annotated[float, "1 while allocating to repair"]
    for_reactor: Annotated[float, "1 while allocating to a reactor"]


class BattleRow(_Phase, shared_columns.Stakes):
    incoming: Annotated[
        float, "allocation: damage of the charges that enemies have been given and could bring in range, ÷ 10"
    ]
    shot_in_reach: Annotated[float, "allocation: 1 if a hex within its longest move has a shot"]


class _Machine(shared_columns.UnitRow):
    facing_x: Annotated[float, "the direction it faces, along `x`"]
    facing_y: Annotated[float, "and along `y`"]
    order: Annotated[float, "its place in the initiative order, from 0 (worst) to 1"]
    core: Annotated[float, "AP left on its weakest vital location, ÷ 10"]
    to_hit: Annotated[float, "(its to-hit − 14) ÷ 4"]
    energy: Annotated[float, "E in store, ÷ 10"]
    crew: Annotated[float, "crew not allocated, ÷ 10"]
    shield: Annotated[float, "shield points, ÷ 10"]
    loaded: Annotated[float, "damage of the charges in its weapons, ÷ 10"]
    firepower: Annotated[float, "damage of its working weapons at full charges, ÷ 10"]
    reach: Annotated[float, "its longest working range, ÷ 10"]
    speed: Annotated[float, "its longest move at full charges, ÷ 10"]
    move: Annotated[float, "the longest move that it has charges for in this round, ÷ 10"]
    turn: Annotated[float, "the faces of turning that it has charges for in this round, ÷ 10"]
    angle: Annotated[float, "how far it is off the acting unit's facing, from 0 to 1 (astern)"]
    averted: Annotated[float, "how far the acting unit is off its facing, from 0 to 1 (astern)"]
    starship: Annotated[float, "1 for a starship"]
    missile: Annotated[float, "1 for a missile in flight"]


class UnitRow(_Machine, shared_columns.Whereabouts):
    stored_fire: Annotated[
        float,
        "damage that its E would buy with a weapon that its reactors cannot fill in a round, ÷ the AP of an "
        "average enemy; at most 1",
    ]
    thrusters: Annotated[float, "1 if its longest move is by thrusters, so it must face where it goes"]


class AbilityRow(shared_columns.AbilityRow):
    working: Annotated[float, "1 unless it is out for the round or out of ammo"]
    asked: Annotated[float, "1 for the ability being allocated to"]
    kind: Annotated[
        float, "legs 0, jets, thrusters, turn, shield, sensors, repair, reactor, weapon, vital 9; ÷ 10"
    ]
    charges: Annotated[float, "charges it holds and has not declared, ÷ 10"]
    energy: Annotated[float, "E a charge, ÷ 10"]
    gives: Annotated[float, "what a charge gives, or a weapon's damage, ÷ 10"]
    ap: Annotated[float, "AP left on its location, ÷ 10"]


class _Fight(shared_columns.OptionRow):
    damage: Annotated[
        float,
        "expected damage dealt, ÷ 10. Targeting: by this use. Movement, facing: by the loaded weapons on the "
        "best of the four nearest. Allocation: added by these charges, if its own move brings the nearest "
        "enemy in range; for a drive, by the weapons that it brings in range",
    ]
    damage_potential: Annotated[
        float,
        "the same at best, ÷ 10. Movement: if arcs were no limit. Facing: the full charges of the weapons "
        "that bear on the nearest enemy. Allocation: if that enemy closes in too",
    ]
    core_damage: Annotated[float, "the part of `damage` expected to fall on vital or wrecked locations"]
    hit_chance: Annotated[
        float, "targeting: the chance that this use hits (a launcher: that its missile does)"
    ]
    kill_chance: Annotated[float, "targeting: the chance that this use alone destroys the target"]
    recoil_saved: Annotated[float, "targeting: expected damage gained by keeping the charge for later, ÷ 10"]
    absorbed: Annotated[
        float,
        "÷ 10. Targeting: the part of `damage` that shields take. Allocation: shield points that the energy "
        "weapons within reach could use up",
    ]
    aimed: Annotated[
        float, "targeting: damage declared at the target so far, ÷ the AP it has left; at most 4"
    ]
    target_danger: Annotated[float, "targeting: the target's firepower ÷ its `core` AP; at most 10"]
    target_damage: Annotated[float, "targeting: share of its AP that the target has lost"]
    threat: Annotated[float, "movement, facing: expected damage from enemies as they stand and face, ÷ 10"]
    core_threat: Annotated[float, "the part of `threat` expected to fall on vital or wrecked locations"]
    exposure: Annotated[
        float,
        "`core_threat` at worst. Movement: if arcs were no limit. Facing: if all the weapons of enemies "
        "within a move and a shot hit",
    ]
    angle: Annotated[
        float,
        "how far the nearest enemy is off the unit's facing after this, from 0 to 1 (astern). Allocation to "
        "a weapon: 1 if that enemy is outside its arc now",
    ]
    hazard: Annotated[
        float, "terrain damage where the unit would stand (allocation: if it cannot move), ÷ 10"
    ]
    amount: Annotated[
        float,
        "allocation: usable hexes, faces, AP or E that this adds; movement: hexes moved; targeting: E that "
        "it expects to drain; ÷ 10",
    ]
    energy: Annotated[float, "E spent, or drained there (negative if charged), ÷ 10"]
    energy_short: Annotated[float, "allocation: E then lacking for the later weapons within reach, ÷ 10"]
    energy_wasted: Annotated[float, "allocation: E that would then overflow the battery in Restoration, ÷ 10"]
    crew_short: Annotated[float, "allocation: crew then lacking for the later weapons within reach, ÷ 10"]
    sure_damage: Annotated[
        float,
        "movement: `damage` on the best target that has no move to come this round, by the weapons that bear "
        "or that this round's turn could bring to bear, ÷ 10",
    ]
    sure_threat: Annotated[float, "movement: `threat` from such enemies, with their turns, ÷ 10"]
    lethality: Annotated[
        float, "movement: the largest share of such an enemy's `core` AP that it expects to take; at most 4"
    ]
    looming: Annotated[
        float, "movement: damage of the charges that enemies with a move to come could bring in range, ÷ 10"
    ]


class OptionRow(_Fight, shared_columns.Routes):
    shot_damage: Annotated[
        float,
        "allocation: expected damage that this adds from hexes in reach with range, sight and arc, if the "
        "enemies stay; for a drive or a turn, by the weapons that it gives a shot; ÷ 10",
    ]
    damage_forgone: Annotated[
        float, "allocation: expected damage of the later weapons with a shot that E is then lacking for, ÷ 10"
    ]
    next_damage: Annotated[
        float, "allocation: the change in the expected damage that next round's E can pay for, ÷ 10"
    ]
    shielded: Annotated[
        float,
        "allocation: `absorbed`, but of enemies that have allocated only their charges and move count, ÷ 10",
    ]
    blast_dealt: Annotated[float, "targeting: expected damage of its blast to other enemies, ÷ 10"]
    blast_taken: Annotated[
        float,
        "÷ 10. Targeting: expected damage of its blast to the own side. Movement: to this unit there, from "
        "the worst loaded weapon of either side that is aimed at another unit",
    ]
