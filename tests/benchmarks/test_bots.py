import re

from benchmarks import bots


def test_every_part_prints_a_table_with_figures(capsys):
    bots.main(scenario=["duel"], bot=["easy", "search@8"], games=2)
    sections = capsys.readouterr().out.split("### ")[1:]
    assert [section.split()[0] for section in sections] == list(bots.PARTS)
    assert all(re.search(r"\| +\d+\.\d+ \(", section) for section in sections)
