"""What holds in every mech position, read from `Battle.to_dict()` alone."""


def check(position):
    designs, units = position["scenario"]["units"], position["units"]
    alive = {unit["name"]: unit for unit in units if unit["alive"]}
    for unit in units:
        _check_unit(unit, designs[unit["type"]], position)
        if unit["kind"] == "missile":
            assert unit["launched"] <= position["round"] <= unit["launched"] + designs[unit["type"]]["fuel"]
            assert unit["target"] is None or alive[unit["target"]]["side"] != unit["side"]
    ranked = sorted(
        (unit["order"], unit["initiative"]) for unit in alive.values() if unit["order"] is not None
    )
    assert len({order for order, _ in ranked}) == len(ranked)
    assert [initiative for _, initiative in ranked] == sorted(initiative for _, initiative in ranked)


def _check_unit(unit, design, position):
    assert 0 <= unit["energy"] <= design.get("battery", 0)
    assert 0 <= unit["crew"] <= design.get("crew", 0)
    exists = unit["alive"] or bool(unit.get("away"))
    assert unit["health"] == sum(unit["ap"].values()) * exists
    vitals, crew_at_work = [], 0
    for place, location in design["locations"].items():
        ap = unit["ap"][place]
        assert 0 <= ap <= location["ap"]
        for name, ability in location["abilities"].items():
            use = unit["abilities"][name]
            vitals += [ap] * (ability["kind"] == "vital")
            crew_at_work += (ability.get("crew", 0) + use["extra_crew"]) * (use["charges"] > 0)
            assert 0 <= use["charges"] <= ability.get("charges", 1) * (not use["lost"])
            assert 0 <= use["extra_crew"] <= ability.get("extra_crew", 0)
            assert 0 <= use.get("ammo", 0) <= (ability.get("ammo") or 0)
            assert 0 <= use.get("shield", 0) <= use["charges"] * ability.get("absorbs", 0) + use["extra_crew"]
            if unit["alive"] and not position["over"]:
                checked = position["phase"] in ("allocation", "movement")
                checked |= position["scenario"].get("damage_timing") == "immediate"
                assert use["lost"] == (ap == 0) if checked else use["lost"] <= (ap == 0)
    assert exists == all(vitals)
    assert crew_at_work + unit["crew"] <= design.get("crew", 0)
