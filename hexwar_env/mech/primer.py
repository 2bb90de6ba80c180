"""The mech game in a newcomer's words."""

from hexwar_env.guide.facts import HEXES, PERCENT, SHARED_FACTS, STEPS, Fact, Measure
from hexwar_env.guide.parts import Lesson, PhaseGuide, Primer, Tip
from hexwar_env.mech.columns import PER_COVER, PER_POINT

PHASES = {
    "initiative": (
        "Initiative",
        "Every unit rolls 2d6 and adds its initiative. The best moves last and shoots first.",
    ),
    "allocation": (
        "Allocation",
        "Each unit spends energy on charges for its drives, weapons and shields. "
        "What has no charge cannot be used in this round, and charges do not carry over.",
    ),
    "movement": ("Movement", "Each unit moves as far as its charged drives allow, and keeps its facing."),
    "first_shooting": (
        "Shooting I",
        "Each unit declares its shots, and then rolls them. A target must be in range, arc and sight.",
    ),
    "shortest": ("Turning", "Each unit may turn. Recoil is cleared, and terrain such as lava takes effect."),
    "second_shooting": ("Shooting II", "The charges that were kept may fire, except those of launchers."),
    "restoration": ("Restoration", "Repairs are made, reactors refill batteries, and objectives score."),
}

GLOSSARY = {
    "AP": "Armour points. Each location has its own. At 0 its abilities fail, and further damage there "
    "passes to the core.",
    "Core": "A unit's first location, such as a mech's torso. The unit is destroyed when that, or any other "
    "vital location, has no AP, however much the rest have. The green bar on a token shows it.",
    "E": "Energy: the yellow bar on a token. A battery stores it, and a reactor adds some every round.",
    "Charge": "One use of an ability in this round. Its E is spent at allocation, whether it is used or not.",
    "Crew": "A starship's abilities need crew as well as E. Each extra crew adds 1 to what the ability does.",
    "To hit": "An attack usually rolls 4d6, adds accuracy and sensors, takes off recoil and any range "
    "penalty, and must beat the target's to-hit plus its cover.",
    "Recoil": "Taken off a weapon's first roll in a phase, twice off its second, and so on.",
    "Arc": "Where a weapon can fire, from the way its unit faces: front is up to 60° either way, wide up to "
    "120°, broadside from 60° to 120°, and turret all round.",
    "Facing": "The arrow on a token. The side that a shot strikes decides where it is likely to land.",
    "Shield": "Each point stops 1 damage of an energy weapon in this round, and none of any other.",
    "Critical": "A hit whose dice alone reach the number given. It multiplies the damage.",
    "Flanking": "Added to the roll of a shot at the target's left or right side, or at its rear.",
    "Blast": "A hit also strikes every other unit so near the target, friend or foe, for half the damage.",
    "Indirect": "The weapon needs no sight of a target that a friend sees.",
    "Missile": "A unit that is launched in Shooting I, and flies from the next round. It attacks only its "
    "target, once, and falls when its fuel is gone. It can be shot down.",
}

TIPS = (
    (
        "allocation",
        "You have the red mech. Its battery holds 10 energy (E), and nothing works without a charge. "
        "Give each stride 1 charge to walk, and the laser 2 to shoot. Then confirm.",
    ),
    (
        "movement",
        "The gold hexes are the objective, which scores every round. A cross marks a hex with a shot. Woods "
        "make you harder to hit. Pick a hex.",
    ),
    (
        "first_shooting",
        "Each figure is the chance to hit. Recoil makes a second shot worse, so try firing one now, and "
        "keep the other until after turning.",
    ),
    (
        "shortest",
        "Keep the enemy in your weapons' arcs, and off your back, where most hits reach the core.",
    ),
    ("second_shooting", "Recoil has been cleared. Charges do not carry over, so fire what you have left."),
    (
        "allocation",
        "The reactor gives back only 6 E a round, so you cannot charge everything. The autocannon is cheap, "
        "and reaches 4 hexes. The shield stops lasers only.",
    ),
    (
        "movement",
        "The green bar on a token is its core's armour points (AP). At 0 the mech is destroyed, whatever its "
        "limbs have left. Select a mech to see all its locations.",
    ),
    (
        "allocation",
        "That is the game. Win by destroying the enemy, or by leading after the last round. Hint asks a "
        "bot for advice, and “Why?” in the log explains what your opponent did.",
    ),
)

FIRST_DUEL = {
    "name": "first_duel",
    "ruleset": "mech",
    "description": "A lancer against a trainer, whose weak guns let a newcomer live to the last tip.",
    "rounds": 5,
    "map": {
        "rows": [
            "--.....--",
            "-......--",
            "-..w.w..-",
            "........-",
            ".........",
            "........-",
            "-..w.w..-",
            "-......--",
            "--.....--",
        ]
    },
    "objectives": [{"at": [4, 4], "radius": 1, "points": 5}],
    "units": {
        "trainer": {
            "extend": "lancer",
            "role": "A lancer with practice ammunition.",
            "locations": {
                "left_arm": {"abilities": {"laser": {"damage": 2}}},
                "right_arm": {"abilities": {"autocannon": {"damage": 1}}},
            },
        }
    },
    "sides": [
        {"name": "red", "units": [{"type": "lancer", "at": [1, 4]}]},
        {"name": "blue", "units": [{"type": "trainer", "at": [7, 4]}]},
    ],
}

PRIMER = Primer(
    title="Mechs and starships",
    about="Giant robots, starships and swarms budget their energy. In each phase of a round, the units of "
    "both sides take turns, in one order that initiative sets.",
    health="AP",
    scored_every="round",
    phases={name: PhaseGuide(title=title, about=about) for name, (title, about) in PHASES.items()},
    glossary=GLOSSARY,
    lesson=Lesson(scenario=FIRST_DUEL, tips=[Tip(phase=phase, words=words) for phase, words in TIPS]),
)

AP, ENERGY, COVER = Measure(PER_POINT, 1, " AP"), Measure(PER_POINT, 0, " E"), Measure(PER_COVER, 0)
DEGREES, ANY = Measure(1 / 180, 0, "°"), Measure(1, 2)
PLACE, SHOT, SPEND = "movement facing", "targeting", "allocation"

FACTS = (
    Fact("damage", SHOT, AP, "{} more/less expected damage", True, "Expected damage", always=True),
    Fact("hit_chance", SHOT, PERCENT, "a better/worse chance to hit", True, "Chance to hit", always=True),
    Fact("kill_chance", SHOT, PERCENT, "a better/worse chance of a kill", True, "Chance to destroy it"),
    Fact("absorbed", SHOT, AP, "shields take {} more/less", False, "Shields take"),
    Fact(
        "blast_dealt", SHOT, AP, "its blast deals other enemies {} more/less", True, "Blast on other enemies"
    ),
    Fact(
        "blast_taken", SHOT, AP, "its blast costs its own side {} more/less", False, "Blast on its own side"
    ),
    Fact("amount", SHOT, Measure(PER_POINT, 1, " E"), "it drains {} more/less", True, "Expected to drain"),
    Fact("recoil_saved", SHOT, AP, "it loses {} more/less to recoil that waiting would clear", False),
    Fact("damage", PLACE, AP, "{} more/less expected damage", True, "Expected to deal", always=True),
    Fact("threat", PLACE, AP, "it expects to take {} more/less", False, "Expected to take", always=True),
    Fact("core_threat", PLACE, AP, "its core expects to take {} more/less", False, "of which on its core"),
    Fact("blast_taken", "movement", AP, "it risks {} more/less from a blast", False, "From a blast nearby"),
    Fact("hazard", "movement", AP, "the terrain does {} more/less damage", False, "From the terrain"),
    Fact("energy", "movement", ENERGY, "the terrain leaves it {} less/more", False),
    Fact("cover", "movement", COVER, "{} more/less cover", True),
    *SHARED_FACTS,
    Fact("core_damage", SHOT, AP, "it expects {} more/less to reach the core", True),
    Fact("looming", "movement", AP, "enemies yet to move could bring {} more/less to bear", False),
    Fact("exposure", PLACE, AP, "at worst, its core could take {} more/less", False),
    Fact("damage_potential", PLACE, AP, "its weapons could deal {} more/less at best", True),
    Fact("goal_progress", "facing", ANY, "its thrusters point more/less towards its objective", True),
    Fact("enemy_progress", "facing", ANY, "its thrusters point more/less towards the enemy", None),
    Fact("angle", PLACE, DEGREES, "it faces the nearest enemy less/more squarely", False),
    Fact("shot_damage", SPEND, AP, "{} more/less expected damage from a hex in reach", True),
    Fact("damage_potential", SPEND, AP, "{} more/less expected damage if the enemy closes in", True),
    Fact("shielded", SPEND, AP, "its shield can stop {} more/less", True),
    Fact("goal_progress", SPEND, STEPS, "it can end {} nearer_to/further_from its objective", True),
    Fact("hazard", SPEND, AP, "it must_take/can_avoid {} from the terrain", False),
    Fact("energy", SPEND, ENERGY, "it spends {} more/less", False),
    Fact("damage_forgone", SPEND, AP, "its later weapons have E for {} less/more damage", False),
    Fact("next_damage", SPEND, AP, "next round's E pays for {} more/less damage", True),
    Fact("energy_wasted", SPEND, ENERGY, "{} more/less will overflow its battery", False),
    Fact("crew_short", SPEND, Measure(PER_POINT, 0), "its weapons will lack {} more/fewer crew", False),
)

# What an allocation's `amount` is, by the kind of ability.
GAINS = {
    kind: Fact("amount", SPEND, measure, phrase, True)
    for kind, measure, phrase in (
        ("drive", HEXES, "it can move {} further/less"),
        ("turn", Measure(PER_POINT, 0, " face", " faces"), "it can turn {} further/less"),
        ("repair", AP, "it repairs {} more/less"),
        ("reactor", ENERGY, "it regains {} more/less"),
    )
}
