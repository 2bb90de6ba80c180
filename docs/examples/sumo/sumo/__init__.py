"""Sumo for teams: a whole game for HexWar, with no guns."""

from hexwar_env import kit
from sumo import features, pieces, rules


class Sumo(kit.NewGame):
    """The sides take turns to pick a wrestler that has not acted in this round. It moves, and may then shove
    an enemy beside it, or else brace. A shove rolls 2d6, and pushes its target one hex straight back. A
    wrestler that is pushed off the ring or into a pit is out. One that is pushed into another is hurt.
    """

    name, example = "sumo", "ring"
    phases = ("bout",)
    actions = pieces.Activate, kit.Movement, pieces.Shove
    unit_type, state, unit = pieces.Wrestler, pieces.State, pieces.Unit
    unit_row, option_row = features.UnitRow, features.OptionRow
    kernels = kit.kernels(
        muster=rules.muster,
        proceed=rules.proceed,
        list_options=rules.list_options,
        apply=rules.apply,
        describe_option=features.describe_option,
        describe_unit=features.describe_unit,
    )


RULESET = Sumo()
