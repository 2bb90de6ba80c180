"""Galactic Warfare in a newcomer's words."""

from hexwar_env.galactic.columns import PER_COVER
from hexwar_env.guide.facts import HEXES, NUMBER, PERCENT, SHARED_FACTS, STEPS, Fact, Measure
from hexwar_env.guide.parts import PhaseGuide, Primer

PRIMER = Primer(
    title="Galactic Warfare",
    about="A skirmish game of infantry and vehicles. A round is one turn for each side, of two phases. "
    "Every test is a roll of 1d100 that must reach a number, so low numbers are good.",
    health="wounds",
    scored_every="turn",
    phases={
        "activation": PhaseGuide(
            title="Move and shoot",
            about="Your models act one at a time, in any order. Each may move and then shoot, or shoot and "
            "then move. A move cannot end beside an enemy.",
        ),
        "melee": PhaseGuide(
            title="Hand to hand",
            about="Each model may strike an enemy beside it, or else charge one. All fights are declared, "
            "and then rolled. Then objectives score.",
        ),
    },
    glossary={
        "Hits on": "What a shot must roll, after the target's cover is taken off.",
        "Saves on": "What infantry must roll to ignore a hit.",
        "Penetration": "Lower is stronger. A save loses 100 minus this. Against a vehicle, it is what "
        "the attacker must roll after taking off the armour. A weapon without any cannot harm a vehicle.",
        "Wounds": "A hit that gets through takes the weapon's damage off them. At 0 the model is removed.",
        "Charge": "The model covers its move plus 1d4. If that reaches the enemy it strikes, with 5 added to "
        "its roll. If not, it stays where it is.",
        "Fights on": "What a blow must roll. Cover does not count.",
        "Engaged": "Infantry beside enemy infantry. It can neither shoot nor be shot at. If it walks away, "
        "it cannot shoot or charge in that turn.",
        "Blast": "A hit also strikes every other model so near the target, friend or foe. Each takes its own "
        "test, and may lose half the damage, but at least one wound.",
        "Indirect": "The weapon needs no sight of a target that a friend sees.",
        "Expected damage": "Counted in models: 1 is the whole of an average one, by points.",
    },
)

MODELS, COVER = Measure(1, 2, " models"), Measure(PER_COVER, 0)
ATTACK, PLACE = "targeting melee", "movement activation"

FACTS = (
    Fact("charge_chance", "melee", PERCENT, "it is more/less sure to reach an enemy", True, "It reaches it"),
    Fact("kill_chance", ATTACK, PERCENT, "a better/worse chance of a kill", True, "Chance to destroy it"),
    Fact("hit_chance", ATTACK, PERCENT, "a better/worse chance to hit", True, "Chance to hit", always=True),
    Fact("damage", ATTACK, MODELS, "{} more/less expected damage", True, "Expected damage"),
    Fact("blast_dealt", "targeting", MODELS, "its blast deals {} more/less", True, "Blast on other enemies"),
    Fact(
        "blast_taken", "targeting", MODELS, "its blast costs it {} more/less", False, "Blast on its own side"
    ),
    Fact("damage", PLACE, MODELS, "{} more/less expected damage", True, "Expected to deal", always=True),
    Fact("threat", "movement", MODELS, "it expects to take {} more/less", False, "Expected to take", True),
    Fact(
        "blast_taken", "movement", MODELS, "it risks {} more/less from a blast", False, "From a blast nearby"
    ),
    Fact("threat", "activation", MODELS, "this model is under more/less fire where it stands", None),
    Fact("threat", "targeting", MODELS, "the target is a greater/smaller danger to it", None),
    Fact("forfeits_move", "targeting activation", PERCENT, "it gives_up/keeps its move", False),
    Fact("cover", "movement", COVER, "{} more/less cover", True),
    *SHARED_FACTS,
    Fact("target_worth", "melee", PERCENT, "the target is worth more/fewer points", True),
    Fact("shoots_first", "activation", NUMBER, "it shoots before/after moving", None),
    Fact("distance", "activation", HEXES, "this model is {} further_from/nearer_to the enemy", None),
    Fact("objective_distance", "activation", STEPS, "it is {} further_from/nearer_to an objective", None),
    Fact("melee_damage", "movement", MODELS, "a charge from there expects {} more/less damage", True),
    Fact("melee_threat", "movement melee", MODELS, "it risks {} more/less in hand to hand", False),
    Fact("exposure", "movement melee", MODELS, "it risks {} more/less if the enemy moves to shoot", False),
)
