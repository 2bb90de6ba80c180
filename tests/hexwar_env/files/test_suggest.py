from hexwar_env.files.suggest import match, nearest, unknown


def test_nearest_finds_slips_only():
    assert nearest("Skirmsh", ["duel", "skirmish"]) == "skirmish"
    assert nearest("zebra", ["duel", "skirmish"]) is None


def test_match_ignores_case_unless_that_is_ambiguous():
    assert match(" To-Hit", ["to_hit"]) == "to_hit"
    assert match("ace", ["Ace", "ace"]) == "ace"
    assert match("ACE", ["Ace", "ace"]) is None


def test_unknown_suggests_or_lists():
    assert str(unknown("arc", "wid", ["front", "wide"])) == "unknown arc 'wid'; did you mean 'wide'?"
    assert str(unknown("arc", 7, ["front", "wide"])) == "unknown arc '7'; choose from front, wide"


def test_nearest_finds_a_slip_among_hundreds_of_names():
    assert nearest("lnacer", [*(f"lance_corporal_{n}" for n in range(500)), "lancer"]) == "lancer"
