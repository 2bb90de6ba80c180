import re

from benchmarks import serving


def test_every_part_prints_its_row_and_the_answers_are_those_of_the_engine(capsys):
    serving.main(None, ["duel"], bot="tactician", slow="sniper", battles=1, clients=3)
    named, inline, crowd, beside, _ = capsys.readouterr().out.splitlines()[2:]
    assert all(re.search(r"\| (\d+) \|.*\| \1 as in process", row) for row in (named, inline, beside))
    assert "3 battles as in process" in crowd
