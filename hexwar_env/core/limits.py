"""The largest scenario that plays. Files are checked against these, and the engine's tables rely on them."""

MAX_UNITS = 256  # a missile for each launcher included; also the most unit types in play
MAX_MAP_SIDE = 128
MAX_LOCATIONS = 32
MAX_ABILITIES = 32  # also the most weapons on a model
MAX_CHARGES = 15  # also the most shots of a weapon
MAX_EXTRA_CREW = 7
MAX_MOVE = 20  # drives of one mode pooled, extra crew included
MAX_RANGE = 64
MAX_DICE = 20
MAX_DIE_SIDES = 100
MAX_DAMAGE_ROLL = 200  # the highest total of a weapon's damage dice
MAX_BLAST = 10
MAX_DICE_KINDS = 32  # different rolls, such as 4d6 and 2d10, in one scenario
MAX_TERRAINS = 32  # on one map
MAX_OBJECTIVES = 32  # exits included
MAX_CONDITIONS = 8  # of victory, for one side
MAX_ZONE = 1000  # hexes for a player to deploy in
MAX_META = 10_000  # bytes of JSON
ZONE_CHOICE = 2  # hexes that the dice choose from, for each unit to place (B10)
MAX_NUMBER = 10_000
MAX_RULE_NUMBER = 1_000_000  # either way from 0: what a house rule makes of a modifier or of damage
MAX_ROUNDS = 500
MAX_FILE_BYTES = 2 * 1024 * 1024
MAX_BOT_BYTES = 200_000_000
MAX_TERMS = 128  # weights for one kind of decision in a tactic
MAX_FACTORS = 4  # features multiplied in one term
