"""Trying out a unit's whole allocation on copies of the battle, for a player who has yet to confirm it."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import NamedTuple, cast

from hexwar_env.battle import Battle
from hexwar_env.core.actions import Movement
from hexwar_env.guide.base import unit_named
from hexwar_env.guide.parts import Draft, DraftRow, Share
from hexwar_env.mech.abilities import crew_cost, energy_cost
from hexwar_env.mech.actions import Allocation
from hexwar_env.mech.schema import UnitType
from hexwar_env.mech.state import Ability

NOTHING = Share()


class Trial(NamedTuple):
    options: dict[str, list[Allocation]]  # of each ability that the engine asked about
    taken: dict[str, Allocation]
    after: Battle


def try_out(battle: Battle, wishes: Mapping[str, Share]) -> Trial:
    """Each ability in turn gets the most that is legal and no more than its wish."""
    trial = Trial({}, {}, battle.clone(0))
    while (trial.after.round, trial.after.decision) == (battle.round, battle.decision):
        least, *more = options = cast(list[Allocation], trial.after.legal_actions())
        wish = wishes.get(least.ability, NOTHING)
        charges = max(wish.charges, least.charges)
        within = [each for each in more if each.charges <= charges and each.extra_crew <= wish.extra_crew]
        trial.options[least.ability], trial.taken[least.ability] = options, [least, *within][-1]
        trial.after.apply(trial.taken[least.ability])
    return trial


def shares_of(trial: Trial) -> dict[str, Share]:
    """Of the abilities that were given something."""
    return {
        ability: Share(charges=action.charges, extra_crew=action.extra_crew)
        for ability, action in trial.taken.items()
        if action != trial.options[ability][0]
    }


def draft(battle: Battle, wishes: Mapping[str, Share]) -> Draft:
    position = battle.to_position()
    unit, trial = unit_named(position, position["decision"]["unit"]), try_out(battle, wishes)
    design, shares = cast(UnitType, battle.scenario.units[unit["type"]]), shares_of(trial)
    rows = [_row(battle, shares, options) for options in try_out(battle, {}).options.values()]
    # The rules read only `energy` and `crew`, which the engine's record shares with the file's model.
    paid = [(cast(Ability, design.abilities[name]), share) for name, share in shares.items()]
    charged = {name for name, use in unit["abilities"].items() if use["charges"]} | shares.keys()
    weapons = design.weapons.keys()
    moves, next_energy = _idle_round(trial.after, battle.round, unit["name"])
    idle = ["move"] * (not moves) + ["shoot"] * bool(weapons and not weapons & charged)
    return Draft(
        rows=rows,
        actions=[action.to_dict() for action in trial.taken.values()],
        energy=unit["energy"] - sum(energy_cost(ability, share.charges) for ability, share in paid),
        crew=unit["crew"]
        - sum(crew_cost(ability, share.charges, share.extra_crew) for ability, share in paid),
        next_energy=next_energy,
        cautions=[f"Like this it cannot {' or '.join(idle)} in this round."] if idle else [],
    )


def _row(battle: Battle, shares: dict[str, Share], options: list[Allocation]) -> DraftRow:
    """`options` are the ability's when nothing else has been spent."""
    least, most = options[0], options[-1]
    given = shares.get(least.ability, Share(charges=least.charges))

    def choices(key: str, highest: int) -> list[bool]:
        def too_dear(count: int) -> bool:
            wishes = shares | {least.ability: given.model_copy(update={key: count})}
            return shares_of(try_out(battle, wishes)) != wishes

        affordable = bisect_left(range(highest + 1), True, getattr(given, key) + 1, key=too_dear) - 1
        return [count <= affordable for count in range(highest + 1)] if highest else []

    return DraftRow(
        ability=least.ability,
        given=given,
        charges=choices("charges", 0 if least.charges else most.charges),
        extra_crew=choices("extra_crew", most.extra_crew),
    )


def _idle_round(battle: Battle, round_number: int, name: str) -> tuple[bool, int | None]:
    """Everyone does least until the round ends: whether the unit was offered a move, and its E by then."""
    moves = False
    while (decision := battle.decision) and battle.round == round_number:
        moves |= (decision.unit, decision.kind) == (name, Movement.kind)
        battle.apply(battle.legal_actions()[0])
    return moves, None if battle.over else unit_named(battle.to_position(), name)["energy"]
