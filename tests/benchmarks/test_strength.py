from benchmarks import strength


def test_every_part_prints_a_table_with_figures(capsys):
    parts = [name for name in strength.PARTS if name not in ("ratings", "tuner")]
    strength.main(parts, ["patrol"], games=4)
    sections = capsys.readouterr().out.split("### ")[1:]
    assert [section.split()[0] for section in sections] == parts
    assert all(section.count("\n|") > 2 for section in sections)
