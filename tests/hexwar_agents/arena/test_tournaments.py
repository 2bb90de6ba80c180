import csv
import json
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

from hexwar_agents import match, rematch, tournament
from hexwar_agents.arena.playing.forfeits import ForfeitWarning
from hexwar_agents.arena.playing.referee import Referee
from hexwar_agents.arena.reports.games_csv import read_row
from hexwar_agents.arena.statistics import ratings
from hexwar_env import InputError, load_scenario
from tests.hexwar_agents.arena import guests
from tests.hexwar_agents.arena.guests import wait_until
from tests.playing import RULESETS, sample, varied

FORMULA, SCRIPT = '=HYPERLINK("x", "y")', "<script>alert(1)</script>"


@pytest.fixture(scope="module", autouse=True)
def few_resamples():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ratings, "RESAMPLES", 50)
        yield


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    out = tmp_path_factory.mktemp("held")
    scenarios = [varied(sample(ruleset), name=f"<i>{ruleset}") for ruleset in RULESETS]
    return tournament({FORMULA: "rusher", SCRIPT: "random"}, scenarios, games=20, out=out), out


def rows_in(out):
    with (out / "games.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_tactician_joins_as_the_anchor_and_the_figures_are_the_rows(held):
    result, out = held
    assert (result.ratings["tactician"], result.games) == ((0, 0, 0), 120)
    assert list(result.ratings)[-1] == SCRIPT
    own = [row for row in rows_in(out) if SCRIPT in (row["first"], row["second"])]
    points = [0.5 if row["winner"] == "draw" else row[row["winner"]] == SCRIPT for row in own]
    assert result.scores[SCRIPT].value == pytest.approx(sum(points) / 80)
    assert result.records[SCRIPT][FORMULA].wins == result.records[FORMULA][SCRIPT].losses
    assert json.loads((out / "results.json").read_text())["ratings"][SCRIPT]["elo"] < 0


def test_names_stay_text_in_the_csv_and_the_page_loads_nothing(held):
    class Page(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.add(tag)
            links.extend(value for key, value in attributes if key in ("src", "href"))

        def handle_data(self, data):
            texts.append(data)

    tags, links, texts = set(), [], []
    Page().feed((held[1] / "report.html").read_text("utf-8"))
    assert not tags & {"script", "i", "link"}
    assert {link.partition(",")[0] for link in links} == {"data:image/svg+xml;base64"}
    assert {
        FORMULA,
        SCRIPT,
        "Hit rate",
        "Hits on a flank or the rear",
        "Energy spent a game, by ability",
    } <= set(texts)
    assert {row["first"] for row in rows_in(held[1])} == {"'" + FORMULA, SCRIPT, "tactician"}


def test_rows_play_again_exactly(held):
    for row in rows_in(held[1])[::17]:
        replay = rematch(held[1] / "games.csv", int(row["game"]))
        assert tuple(replay.moments[-1].score) == (int(row["first_score"]), int(row["second_score"]))
        assert replay.players[0] == row["first"].removeprefix("'")


def with_numbers_as_a_spreadsheet_shows_them(text):
    return re.sub(r"(?<=,)\d{12,}(?=,)", lambda number: f"{int(number[0]):.5E}", text)


def test_a_seed_as_written_names_its_draw(held):
    seed = rows_in(held[1])[0]["seed"]
    assert load_scenario(f"any-mech#{seed}") == load_scenario(f"any-mech#{int(seed)}")


@pytest.mark.parametrize(
    "resave",
    [
        with_numbers_as_a_spreadsheet_shows_them,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "My games\n\n" + text.replace(",", ";").replace('"";', '"",') + ";;;\n",
        lambda text: text.replace("game,scenario", " Game , SCENARIO"),
    ],
)
def test_a_row_reads_the_same_after_a_spreadsheet_saved_it(held, tmp_path, resave):
    (tmp_path / "games.csv").write_bytes(resave((held[1] / "games.csv").read_text("utf-8")).encode())
    assert read_row(tmp_path / "games.csv", 3) == read_row(held[1] / "games.csv", 3)


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("seed", "4.28E+14", "a spreadsheet rounded the seed"),
        ("rules", "99", "rules version 99"),
        ("scenario_hash", "h0", "another version of duel"),
        ("first_hash", "h0", "rusher has changed"),
        ("first_score", "9999", "unlike its row"),
        ("rounds", "many", "rounds is 'many'"),
        ("first", "py:evil.py:Bot", "runs code, which a file may not ask for"),
        ("game", "7", "has no game 1"),
    ],
)
def test_a_row_that_would_not_repeat_is_refused(tmp_path, column, value, message):
    match("rusher", "random", "duel", 2, out=tmp_path / "out")
    row = rows_in(tmp_path / "out")[0] | {column: value}
    (tmp_path / "games.csv").write_text(f"{','.join(row)}\n{','.join(row.values())}\n")
    with pytest.raises(InputError, match=message):
        rematch(tmp_path / "games.csv", 1)


def test_code_with_a_memory_and_its_own_dice_plays_a_late_row_again(tmp_path):
    match(guests.spec("Moody"), "random", "duel", 6, cores=1, out=tmp_path)
    with pytest.raises(InputError, match="--agent"):
        rematch(tmp_path / "games.csv", 6)
    replay, row = rematch(tmp_path / "games.csv", 6, [guests.spec("Moody")]), rows_in(tmp_path)[5]
    assert replay.moments[-1].score[0] == int(row["first_score"])


def test_a_tournament_goes_on_past_forfeits_and_says_so(tmp_path):
    with pytest.warns(ForfeitWarning, match="Raises forfeited 4 games"):
        result = tournament([guests.Raises(), "random"], "duel", games=4, out=tmp_path)
    assert (result.games, len(result.forfeits)) == (12, 4)
    assert sum("KeyError" in row["forfeit"] for row in rows_in(tmp_path)) == 4
    assert re.search("4 forfeited.*&lt;b&gt;plan", (tmp_path / "report.html").read_text("utf-8"), re.DOTALL)


def test_a_killed_tournament_resumes_to_the_same_results(tmp_path, monkeypatch):
    out, journal = tmp_path / "killed", tmp_path / "killed/journal.txt"
    command = ["tournament", "sniper", "--games", "3072", "--cores", "1", "--out", out]
    with subprocess.Popen([sys.executable, "-m", "hexwar_cli.main", *command]) as process:
        try:
            wait_until(lambda: journal.exists() and journal.read_bytes().count(b"\n") >= 3)
        finally:
            process.kill()
    lines = journal.read_bytes().count(b"\n")
    journal.write_bytes(journal.read_bytes()[:-9])  # as if the kill had torn the last line
    whole, jobs, play = tournament(["sniper"], games=3072, out=tmp_path / "whole"), [], Referee.play
    monkeypatch.setattr(Referee, "play", lambda self, job: jobs.append(job) or play(self, job))
    assert tournament(["sniper"], games=3072, out=out) == whole
    assert len(jobs) == (tmp_path / "whole/journal.txt").read_bytes().count(b"\n") - (lines - 1)
    for name in ("games.csv", "report.html"):
        assert (out / name).read_bytes() == (tmp_path / "whole" / name).read_bytes()


def test_unlike_results_are_never_merged(tmp_path, monkeypatch):
    tactic = tmp_path / "mine.yaml"
    tactic.write_text("ruleset: mech\nextend: rusher")
    usual = {"agents": [tactic], "scenario": "duel", "games": 2, "out": tmp_path / "out"}
    tournament(**usual)
    before = {path: path.read_bytes() for path in usual["out"].iterdir()}
    changes = {"another seed": {"seed": 1}, "number of games": {"games": 4}}
    for words, change in (
        changes | {"other scenarios": {"scenario": load_scenario("duel", ["rounds=3"])}}
    ).items():
        with pytest.raises(InputError, match=words):
            tournament(**usual | change)
    with monkeypatch.context() as later:
        later.setattr("hexwar_agents.arena.playing.results_folder.RULES_VERSION", -1)
        with pytest.raises(InputError, match="another version of the rules"):
            tournament(**usual)
    tactic.write_text("ruleset: mech\nextend: sniper")
    with pytest.raises(InputError, match="other agents, or other versions"):
        tournament(**usual)
    assert before == {path: path.read_bytes() for path in usual["out"].iterdir()}


def test_a_folder_with_someone_elses_games_is_left_alone(tmp_path):
    (tmp_path / "games.csv").write_text("mine")
    with pytest.raises(InputError, match="is in use"):
        tournament(["random"], "duel", 2, out=tmp_path)


@pytest.mark.parametrize(
    ("agents", "message"), [(["Tactician"], "besides"), (["sniper", "sniper"], "twice"), ("sniper", "a list")]
)
def test_a_field_that_makes_no_tournament_is_refused(agents, message):
    with pytest.raises(InputError, match=message):
        tournament(agents)


WEIGHTED = """
from pathlib import Path

class Weighted:
    def act(self, battle):
        return battle.legal_actions()[int(Path("weights.txt").read_text())]
"""


def test_games_of_code_are_reused_only_when_asked_and_the_earlier_ones_are_kept(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(WEIGHTED)
    jobs, play = [], Referee.play
    monkeypatch.setattr(Referee, "play", lambda self, job: jobs.append(job) or play(self, job))

    def hold(weight, **keywords):
        jobs.clear()
        Path("weights.txt").write_text(weight)
        tournament(["py:mine.py:Weighted", "random"], "duel", 4, out="out", cores=1, **keywords)
        return rows_in(Path("out")), len(jobs)

    first, count = hold("0")
    assert (count, hold("-1", resume=True)) == (3, (first, 0))
    second, count = hold("-1")
    assert (count, second != first, rows_in(Path("out/earlier-1"))) == (2, True, first)
    assert hold("0", resume=True) == (second, 0)
    with pytest.raises(InputError, match="another time limit"):
        hold("0", resume=True, time_limit=9)


def test_an_object_that_changes_out_of_sight_plays_again(tmp_path, monkeypatch):
    first = match(guests.Tactician(), "rusher", "duel", 20, out=tmp_path)
    monkeypatch.setattr(guests.Tactician, "act", lambda _, battle: battle.legal_actions()[0])
    assert match(guests.Tactician(), "rusher", "duel", 20, out=tmp_path, resume=True) == first
    assert match(guests.Tactician(), "rusher", "duel", 20, out=tmp_path).score < first.score
    with pytest.raises(InputError, match="no games to resume"):
        match("rusher", "random", resume=True)
