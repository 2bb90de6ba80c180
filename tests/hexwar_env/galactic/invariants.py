"""What holds of every galactic position, worked out from `Battle.to_dict()` alone."""


def hexes_between(one, other):
    (column, row), (to_column, to_row) = one["at"], other["at"]
    down, along = to_row - row, (to_column - to_row // 2) - (column - row // 2)
    return max(abs(down), abs(along), abs(down + along))


def check(position):
    types, decision = position["scenario"]["units"], position["decision"]
    in_play = {unit["name"]: unit for unit in position["units"] if unit["alive"]}
    assert len({tuple(unit["at"]) for unit in in_play.values()}) == len(in_play), "B4: one model a hex"
    for unit in position["units"]:
        assert 0 <= unit["wounds"] <= types[unit["type"]].get("wounds", 1), "G9"
        assert bool(unit["alive"] or unit.get("away")) == (unit["wounds"] > 0), (
            "G9: it is removed at 0 wounds"
        )
        _check_model(unit, in_play, position)
    if decision and decision["kind"] != "deployment":
        assert decision["side"] == position["turn"], "G1: only the side whose turn it is decides"
        assert (decision["kind"] == "melee") == (position["phase"] == "melee"), "G5"
        assert (decision["kind"] == "activation") == (decision["unit"] is None), "G2"
        if decision["kind"] in ("movement", "targeting"):
            _check_activation(decision, in_play[decision["unit"]], types)


def _check_model(unit, in_play, position):
    in_turn = unit["alive"] and unit["side"] == position["turn"]
    beside = [
        foe for foe in in_play.values() if foe["side"] != unit["side"] and hexes_between(unit, foe) == 1
    ]
    engaged = (
        unit["alive"] and unit["kind"] == "infantry" and any(foe["kind"] == "infantry" for foe in beside)
    )
    assert unit["engaged"] == engaged, "G13: infantry is engaged just while next to enemy infantry"
    if unit["waiting"]:
        assert in_turn, "G1"
        assert position["phase"] == "activation", "G5"
    if unit["withdrew"]:
        assert in_turn, "G13: it lasts one turn"
        assert not beside, "G4: a move cannot end next to an enemy"
        assert unit["fight"] is None, "G13: it cannot charge"
    if unit["fight"]:
        target = in_play[unit["fight"]]
        assert in_turn, "G12"
        assert position["phase"] == "melee", "G5"
        assert target["side"] != unit["side"], "G12"
        assert target in beside or not beside, "G12: it charges only with no enemy next to it"
        assert position["scenario"]["units"][unit["type"]].get("melee_skill") is not None, "G11"


def _check_activation(decision, unit, types):
    assert not unit["waiting"], "G2: a model is activated once"
    if decision["kind"] == "targeting":
        assert not unit["engaged"], "G13"
        assert not unit["withdrew"], "G13"
    for name, shots in decision["fired"].items():
        weapon = types[unit["type"]]["weapons"][name]
        sequence = weapon.get("sequence", "any")
        assert 0 <= shots <= weapon.get("shots", 1), "G6"
        if shots and decision["moved"]:
            assert sequence in ("any", "move_first"), "G3: fired after moving"
        if shots and decision["kind"] == "movement":
            assert sequence in ("any", "shoot_first"), "G3: moving after firing"
