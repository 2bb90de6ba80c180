"""The observation columns that every ruleset has. A released column keeps its meaning and its scale."""

from typing import Annotated

from hexwar_env.compiler.records import LATER, Row

PER_HEX = 0.1
# As a tactic names them. They are 0 in any other scenario.
MISSION_COLUMNS = frozenset({
    "battle.deployment", "battle.victory_near", "battle.defeat_near", "battle.must_survive",
    "battle.must_attack", "battle.goal_exit", "battle.goal_hold", "battle.goal_hunt", "battle.goal_escort",
    "battle.goal_urgency", "unit.stake", "at_goal", "leaves", "disobeys",
})  # fmt: skip
FOG_COLUMNS = frozenset({"battle.enemy_unseen", "battle.no_contact", "reveals", "hidden"})


class BattleRow(Row):
    progress: Annotated[float, "the round, as a share of all rounds"]
    rounds_left: Annotated[float, "rounds after this one, ÷ 10"]
    score_lead: Annotated[float, "own score less the enemy's, ÷ (an army's points + all objective points)"]
    objective_lead: Annotated[float, "share of the objectives' points held now, less the enemy's share"]
    own_health: Annotated[float, "share of the own side's starting AP or wounds left"]
    enemy_health: Annotated[float, "the same for the enemy"]


class UnitRow(Row):
    present: Annotated[float, "1 for a unit in play; any other row is all 0"]
    enemy: Annotated[float, "1 for an enemy"]
    acting: Annotated[float, "1 for the unit that decides"]
    x: Annotated[float, "hexes towards the enemy's edge from the acting unit (or the map's centre), ÷ 10"]
    y: Annotated[float, "hexes to the right of that line, ÷ 10"]
    distance: Annotated[float, "hexes from the acting unit (or the map's centre), ÷ 10"]
    damage_taken: Annotated[float, "share of its AP or wounds lost"]
    points: Annotated[float, "its points, ÷ those of the scenario's average unit"]
    cover: Annotated[float, "the cover it stands in, scaled as for an option"]
    objective_distance: Annotated[float, "steps on foot to an objective's radius, at most 30, ÷ 10"]


class AbilityRow(Row):
    present: Annotated[float, "1 for an ability or weapon of the acting unit; any other row is all 0"]


class OptionRow(Row):
    cover: Annotated[float, "movement, deployment: the cover there, ÷ 4 (`mech`) or ÷ 25 (`galactic`)"]
    objective_distance: Annotated[float, "steps on foot left to an objective's radius, at most 30, ÷ 10"]
    objective_gain: Annotated[
        float, "movement: the swing in objectives held that standing there makes, 0 to 2"
    ]
    distance: Annotated[float, "hexes to the target, or to the enemy that is nearest now, ÷ 10"]


class Stakes(BattleRow):
    """With `Routes` and `Whereabouts`, columns that a ruleset puts after its own."""

    final_lead: Annotated[float, "`score_lead` at the end, if nobody moved or was destroyed"]
    winning: Annotated[float, "1, 0 or −1: the outcome that the battle would then have"]
    goal_worth: Annotated[
        float, "movement: the points that the unit's goal could still earn, on the scale of `score_lead`"
    ]
    goal_moves: Annotated[float, "movement: full moves from the unit to its goal, ÷ 10"]
    goal_covered: Annotated[
        float, "movement: 1 if friends that get there first will hold the goal without it"
    ]
    goal_open: Annotated[float, "movement: 1 if it has a goal, and that is not covered"]
    goal_contested: Annotated[float, "movement: the enemy's share of the points that will be at the goal"]
    enemy_unseen: Annotated[float, "under fog: the share of the enemy's units in play that are unseen", LATER]
    no_contact: Annotated[float, "under fog: 1 if all of them are", LATER]
    deployment: Annotated[float, "1 at a deployment decision", LATER]
    victory_near: Annotated[
        float, "how near the own side is to its conditions of victory, from 0 to 1", LATER
    ]
    defeat_near: Annotated[float, "the same for the enemy", LATER]
    must_survive: Annotated[float, "1 if the own side wins by lasting to the round limit", LATER]
    must_attack: Annotated[float, "1 if the enemy does", LATER]
    goal_exit: Annotated[float, "1 if the acting unit's goal is an exit", LATER]
    goal_hold: Annotated[float, "1 if it is an objective that a side wins by holding", LATER]
    goal_hunt: Annotated[float, "1 if it is a shot at an enemy that matters to the mission", LATER]
    goal_escort: Annotated[float, "1 if it is to be near such a friend", LATER]
    goal_urgency: Annotated[
        float, "moves to one of those four goals, or to an ordered one, ÷ the rounds left; at most 1", LATER
    ]


class Routes(OptionRow):
    goal_progress: Annotated[
        float,
        "movement points by which this shortens the route to the unit's goal, ÷ 10. Allocation: that a drive "
        "could. Facing with thrusters: that the best first step would. Deployment: beside option 0",
    ]
    enemy_progress: Annotated[float, "the same for the route to the nearest enemy, but not in allocation"]
    shot_route: Annotated[
        float,
        "movement points to the nearest hex with a shot, ÷ 10; 0 if there is none. Movement: from there. "
        "Allocation: for this weapon",
    ]
    best_damage: Annotated[
        float,
        "expected damage in average units, on the best of the four nearest enemies or else on any: never 0 "
        "where a shot can harm. A `mech` move counts this round's turn, and a `galactic` one all weapons",
    ]
    target_worth: Annotated[
        float,
        "the target's points ÷ those of the average unit; a quarter if it has none. A mission adds up to 5 "
        "for its `stake` and its exit's points, here and in all damage that is counted in average units",
    ]
    reveals: Annotated[
        float,
        "movement under fog: unseen enemies, of the four nearest, whose guessed hexes it would see, ÷ 4",
        LATER,
    ]
    hidden: Annotated[
        float,
        "movement under fog: 0 if one of the four nearest enemies would see it there, or there is none; "
        "else 0.5 if one is within a move of that range; else 1",
        LATER,
    ]
    at_goal: Annotated[float, "movement, deployment, in a mission: 1 if the hex is at the unit's goal", LATER]
    leaves: Annotated[float, "movement: 1 if the unit would leave the table by an exit", LATER]
    disobeys: Annotated[float, "1 if it goes against the unit's orders, so that no bot takes it", LATER]


class Whereabouts(UnitRow):
    objective_route: Annotated[
        float,
        "movement points of its cheapest route to the objective with most points for the way, ÷ 10; 0 if it "
        "can reach none",
    ]
    unseen: Annotated[float, "under fog: 1 for an unseen enemy, which is as last seen, on its guess", LATER]
    stale: Annotated[float, "rounds since such an enemy was last seen, or else the round, ÷ 10", LATER]
    stake: Annotated[
        float,
        "1 ÷ the losses of such units that meet a `destroy` condition, or foil an `exit`; else 0",
        LATER,
    ]
