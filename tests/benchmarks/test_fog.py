import re

from benchmarks import fog


def test_the_tactician_finds_its_enemy_and_beats_random_play(capsys):
    fog.main(["scouting", "dull"], ["fog-galactic"], games=100)
    scouting, dull = re.findall(r"^\| fog-galactic .*", capsys.readouterr().out, re.MULTILINE)
    assert float(scouting.split("|")[3].split()[0]) > 0.9
    assert float(dull.split("|")[4].strip(" %")) < 10
