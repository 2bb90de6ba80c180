"""Galactic Warfare's observation columns. A released column keeps its meaning and its scale."""

from typing import Annotated

from hexwar_env.core import shared_columns

PER_COVER = 1 / 25
PER_SHOT = 0.25  # and per wound


class _Turn(shared_columns.BattleRow):
    activation: Annotated[float, "1 at an activation decision"]
    movement: Annotated[float, "1 at a movement decision"]
    targeting: Annotated[float, "1 at a targeting decision"]
    melee: Annotated[float, "1 at a melee decision"]
    shoots_next: Annotated[float, "1 at a movement decision that comes before the model's shooting"]
    moves_next: Annotated[float, "1 at a targeting decision after which the model may still move"]
    goes_first: Annotated[float, "1 if the own side has the first turn of each round"]
    last_turn: Annotated[float, "1 in the battle's last turn, to which the enemy cannot reply"]


class BattleRow(_Turn, shared_columns.Stakes):
    pass


class _Model(shared_columns.UnitRow):
    vehicle: Annotated[float, "1 for a vehicle"]
    armour: Annotated[float, "its armour ÷ 100, at most 1"]
    firepower: Annotated[float, "damage of the hits that it expects in a turn, on targets in the open, ÷ 4"]
    piercing: Annotated[float, "the most that one of its weapons takes off a save, ÷ 100"]
    reach: Annotated[float, "its longest range, ÷ 10"]
    melee: Annotated[float, "the chance that its blow lands, without a charge"]
    engaged: Annotated[float, "1 while it is engaged"]
    waiting: Annotated[float, "1 if it can still be activated in this turn"]


class UnitRow(_Model, shared_columns.Whereabouts):
    pass


class AbilityRow(shared_columns.AbilityRow):
    shots: Annotated[float, "shots that it could still fire in this activation, ÷ 4"]
    range: Annotated[float, "its range, ÷ 10"]
    piercing: Annotated[float, "what it takes off a save, ÷ 100"]
    damage: Annotated[float, "its damage, ÷ 4"]
    fires_after_moving: Annotated[float, "1 if it can be fired after a move"]
    forfeits_move: Annotated[float, "1 if firing it forfeits a move not yet made"]


class _Fight(shared_columns.OptionRow):
    """Damage is in points' worth: 1 is the whole of the scenario's average model."""

    acts: Annotated[float, "1 for every option but the one that does nothing"]
    shoots_first: Annotated[float, "activation: 1 if the model shoots before it moves"]
    forfeits_move: Annotated[
        float, "the share of `damage` that costs the model its move (activation, targeting)"
    ]
    damage: Annotated[
        float,
        "expected damage dealt, in average models. Targeting, melee: by this shot or fight. Movement: by the "
        "shots it could still fire from there, on the best of the four nearest. Activation: the same from "
        "where it stands (moving first: without the weapons that cannot fire after a move)",
    ]
    damage_potential: Annotated[
        float,
        "the same at best. Movement: by all its weapons from there, in a later turn. Activation: if a move "
        "brought the best target into sight. Targeting: by all the model's shots of a turn, on this target",
    ]
    melee_damage: Annotated[
        float, "movement: expected damage of its best fight from there, if the ground between is open"
    ]
    hit_chance: Annotated[float, "targeting, melee: the chance that the shot hits or the blow lands"]
    kill_chance: Annotated[
        float, "targeting, melee: the chance that this shot or fight removes the target, its charge included"
    ]
    charge_chance: Annotated[float, "melee: the chance that the charge arrives; 1 for a blow"]
    threat: Annotated[
        float,
        "expected damage to the model from enemies that shoot from where they stand. Activation, movement: "
        "from the four nearest that see it. Targeting, melee: from the target",
    ]
    exposure: Annotated[
        float,
        "the same if they move first and get it in sight. Movement: from the four nearest. Melee: from "
        "those four, where the fight would leave it. Targeting: from the target",
    ]
    melee_threat: Annotated[
        float,
        "expected damage from blows. Movement: if the four nearest move and charge over open ground. "
        "Melee: from the target, if it is reached and survives. Targeting: from the target, if it charges",
    ]


class OptionRow(_Fight, shared_columns.Routes):
    blast_dealt: Annotated[
        float, "targeting: expected damage of its blast to other enemies, in average models"
    ]
    blast_taken: Annotated[
        float,
        "targeting: the same to the own side. Movement: to this model there, from the worst weapon of either "
        "side that is aimed at another model",
    ]
