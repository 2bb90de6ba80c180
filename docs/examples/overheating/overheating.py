"""House rules for the mech game: weapons overheat, and standing still steadies the aim."""

from hexwar_env.house_rules import Key
from hexwar_env.house_rules.mech import Mech, design_of


class Overheating(Mech):
    name = "overheating"
    version = 1
    unit_keys = {"heat_sinks": Key(2, "Heat that it sheds in a round.")}
    unit_fields = {"heat": int, "overheated": bool}

    @staticmethod
    def attack_modifier(game, shooter, weapon, target, shot):
        modifier = Mech.attack_modifier(game, shooter, weapon, target, shot)
        if not shot.moved:
            modifier += 1
        if shooter.overheated:
            modifier -= 3
        return modifier

    @staticmethod
    def after_shot(game, shooter, weapon):
        shooter.heat += 1

    @staticmethod
    def end_of_round(game, unit):
        unit.heat = max(0, unit.heat - design_of(game, unit).heat_sinks)
        unit.overheated = unit.heat > 0


RULESET = Overheating()
