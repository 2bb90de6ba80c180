from benchmarks import outlook


def test_every_figure_is_counted_in_a_tenth(capsys):
    outlook.main(scenario=["duel"], games=2)
    rows = capsys.readouterr().out.strip().splitlines()[2:]
    assert sum(int(row.split("|")[2]) for row in rows) == 2 * 2 * outlook.POSITIONS
