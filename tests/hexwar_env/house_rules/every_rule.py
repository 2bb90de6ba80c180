"""A package of house rules that replace every rule of both games, with effects that are plain to see."""

from hexwar_env.house_rules import Key, distance, kernel, purpose, roll
from hexwar_env.house_rules import galactic as g
from hexwar_env.house_rules import mech as m

FOR_FEVER = purpose("fever")
BY_SIDE = (0, 1, 1, 2)


@kernel
def is_feverish(game, unit):
    return roll(game, FOR_FEVER, unit.number, 1, 12) == 1


class Rough(m.Mech):
    name = "rough"
    unit_keys = {"hovers": Key(False), "nerve": Key(3, "At the start.", least=-5, most=9)}
    terrain_keys = {"boggy": Key(False)}
    unit_fields = {"nerve_left": int, "shaken": bool}
    battle_fields = {"shots": int}

    def attack_modifier(game, shooter, weapon, target, shot):
        return m.Mech.attack_modifier(game, shooter, weapon, target, shot) + BY_SIDE[shot.side]

    def total_needed(game, shooter, weapon, target, shot):
        return m.Mech.total_needed(game, shooter, weapon, target, shot) - (2 if target.shaken else 0)

    def critical_roll(game, shooter, weapon, target):
        return weapon.dice * weapon.sides - 5

    def attack_damage(game, shooter, weapon, target, shot, damage, critical):
        if shot.hexes > 5:
            return -3
        return damage + 2 if critical else damage

    def location_weight(game, target, side, location):
        if target.shaken and location == m.CORE:
            return 0
        return m.Mech.location_weight(game, target, side, location)

    def step_cost(game, unit, terrain):
        if m.design_of(game, unit).hovers:
            return 0
        return 99 if terrain.boggy else terrain.cost + unit.shaken

    def initiative(game, unit):
        return m.Mech.initiative(game, unit) + 100 * unit.side

    def new_unit(game, unit):
        unit.nerve_left += m.design_of(game, unit).nerve

    def after_hit(game, shooter, weapon, target, shot, damage):
        m.Mech.after_hit(game, shooter, weapon, target, shot, damage)
        target.nerve_left -= 1
        if distance(shooter, target) <= 2:
            m.hurt(game, shooter, 4, target)

    def after_shot(game, shooter, weapon):
        game.state.shots += 1
        if is_feverish(game, shooter):
            m.hurt(game, shooter, 99, shooter)

    def end_of_round(game, unit):
        unit.shaken = unit.nerve_left < 2
        if is_feverish(game, unit):
            m.hurt(game, unit, 8, unit)


class Rougher(Rough):
    name = "rougher"
    unit_keys = {"fast": Key(True)}
    unit_fields = {"rounds": int}

    def end_of_round(game, unit):
        unit.rounds += m.design_of(game, unit).fast
        Rough.end_of_round(game, unit)


class Plain(m.Mech):
    name = "plain"


class Grim(g.Galactic):
    name = "grim"
    terrain_keys = {"boggy": Key(False)}
    unit_fields = {"pinned": bool}
    battle_fields = {"shots": int}

    def attack_modifier(game, shooter, weapon, target, shot):
        modifier = g.Galactic.attack_modifier(game, shooter, weapon, target, shot)
        return modifier - 10 if shot.moved or shooter.pinned else modifier + 10

    def total_needed(game, shooter, weapon, target, shot):
        return g.Galactic.total_needed(game, shooter, weapon, target, shot) + shot.hexes % 3

    def armour_modifier(game, shooter, weapon, target, shot):
        return g.Galactic.armour_modifier(game, shooter, weapon, target, shot) + (5 if shot.blow else -5)

    def attack_damage(game, shooter, weapon, target, shot, damage):
        return 2 * damage if shot.hexes < 3 else damage

    def step_cost(game, unit, terrain):
        return 99 if terrain.boggy else terrain.cost + unit.pinned

    def initiative(game):
        return game.state.round_number % 2

    def new_unit(game, unit):
        unit.pinned = unit.number == 0

    def after_hit(game, shooter, weapon, target, shot, damage):
        target.pinned = True
        if shot.blow and damage == 0:
            g.hurt(game, shooter, 1, target)

    def after_shot(game, shooter, weapon):
        game.state.shots += 1
        if is_feverish(game, shooter):
            g.hurt(game, shooter, 1, shooter)

    def end_of_round(game, unit):
        unit.pinned = False
        if is_feverish(game, unit):
            g.hurt(game, unit, 1, unit)


ROUGH, ROUGHER, PLAIN, GRIM = Rough(), Rougher(), Plain(), Grim()
