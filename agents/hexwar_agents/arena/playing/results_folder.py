"""A folder of results: the plan that it belongs to, and a journal with a line for each finished job."""

import hashlib
import json
import shutil
import zlib
from collections import Counter
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from hexwar_agents.arena.playing.jobs import ENDINGS, OUTCOME, Job, Played
from hexwar_agents.arena.playing.players import Player
from hexwar_agents.arena.playing.round_robin import Plan, rulesets_of
from hexwar_env.errors import InputError
from hexwar_env.files.json_data import parse_json
from hexwar_env.files.writing import write_atomically
from hexwar_env.rulesets import RULES_VERSION, package_versions

FORMAT = 1
PLAN, JOURNAL, GAMES, REPORT, RESULTS = "plan.json", "journal.txt", "games.csv", "report.html", "results.json"
WHAT_DIFFERS = {
    "rules": "another version of the rules",
    "rulesets": "other rules, or another version of them",
    "seed": "another seed",
    "games": "another number of games",
    "paired": "another pairing of seeds",
    "scenario_hashes": "other scenarios, or other versions of them",
    "player_hashes": "other agents, or other versions of them",
    "time_limits": "another time limit",
}


def describe(plan: Plan) -> dict[str, Any]:
    """With the scenarios and tactics whole, so that games can be played again after their files change."""
    rulesets = rulesets_of(plan.scenarios)
    limits = {player.name: f"{player.time_limit} s" for player in plan.players if player.time_limit}
    optional = {"time_limits": limits, "rulesets": package_versions(rulesets)}
    return {
        "format": FORMAT,
        "rules": RULES_VERSION,
        "seed": plan.seed,
        "games": 2 * plan.pairs,
        "paired": plan.paired,
        "scenario_hashes": {scenario.name: scenario.digest for scenario in plan.scenarios},
        "player_hashes": {p.name: {game: p.digest(game) for game in rulesets} for p in plan.players},
        "scenarios": {scenario.name: scenario.to_dict() for scenario in plan.scenarios},
        "players": {player.name: _source(player, rulesets) for player in plan.players},
    } | {key: value for key, value in optional.items() if value}


def _source(player: Player, rulesets: Sequence[str]) -> dict[str, Any]:
    tactics = {game: file for game in rulesets if (file := player.agent and player.agent.written(game))}
    return {"spec": player.spec, "tactics": tactics}


def fingerprint(description: dict[str, Any]) -> str:
    """Equal for plans whose results are the same."""
    settled = [description[key] for key in WHAT_DIFFERS if key in description]
    return hashlib.sha256(json.dumps(settled).encode()).hexdigest()[:10]


def read_plan(path: Path) -> dict[str, Any]:
    try:
        plan = parse_json(path.read_bytes())
    except ValueError as error:
        raise InputError(f"{path} is damaged ({error}); play again into a new folder") from None
    if not isinstance(plan, dict) or plan.get("format") != FORMAT:
        raise InputError(f"{path} is not a plan of format {FORMAT}; if a newer HexWar wrote it, upgrade")
    return plan


class ResultsFolder:
    def __init__(self, path: Path, plan: Plan) -> None:
        """Claim the folder for this plan. One that holds any other results is refused."""
        self.path, self.description = path, describe(plan)
        if (path / PLAN).exists():
            found = read_plan(path / PLAN)
            for key, words in WHAT_DIFFERS.items():
                if json.dumps(found.get(key)) != json.dumps(self.description.get(key)):
                    raise InputError(
                        f"{path} holds results for {words}, and unlike results are never merged; "
                        "repeat the first command to resume it, or choose another --out"
                    )
        elif path.is_file() or any((path / name).exists() for name in (JOURNAL, GAMES, REPORT, RESULTS)):
            raise InputError(f"{path} is in use, and has no {PLAN} to resume from; choose another --out")
        else:
            write_atomically(path / PLAN, json.dumps(self.description, indent=1) + "\n")

    def _checksum(self, line: bytes) -> bytes:
        """It covers the plan too, so lines from another folder do not count here."""
        return b"%08x" % zlib.crc32(fingerprint(self.description).encode() + line)

    def keep(self, number: int, played: Played) -> None:
        with (self.path / JOURNAL).open("ab") as journal:
            journal.write(self._line(number, played))

    def keep_only(self, kept: dict[int, Played]) -> None:
        """What the folder held goes into a folder of its own within it."""
        earlier = next(path for n in count(1) if not (path := self.path / f"earlier-{n}").exists())
        earlier.mkdir()
        for name in (PLAN, JOURNAL):
            shutil.copy(self.path / name, earlier)
        for name in (GAMES, REPORT, RESULTS):
            if (self.path / name).exists():
                (self.path / name).rename(earlier / name)
        write_atomically(self.path / JOURNAL, b"".join(self._line(*entry) for entry in kept.items()))

    def _line(self, number: int, played: Played) -> bytes:
        entry = [
            number,
            played.job.start,
            played.outcomes.tolist(),
            list(played.reasons.items()),
            played.tallies,
        ]
        line = json.dumps(entry, separators=(",", ":")).encode()
        return b"\n" + self._checksum(line) + b" " + line  # a torn line spoils no other

    def finished(self, jobs: Sequence[Job]) -> dict[int, Played]:
        """By number, the jobs whose lines are whole. The others are played again."""
        journal, kept = self.path / JOURNAL, {}
        for written in journal.read_bytes().splitlines() if journal.exists() else ():
            checksum, _, line = written.partition(b" ")
            if checksum != self._checksum(line):
                continue
            number, start, rows, reasons, tallies = json.loads(line)
            if number < len(jobs) and (jobs[number].start, len(jobs[number].seeds)) == (start, len(rows)):
                counts = tuple({measure: Counter(of) for measure, of in each.items()} for each in tallies)
                outcomes = np.array(
                    [(*row, ENDINGS.index(""))[: len(OUTCOME.descr)] for row in rows], OUTCOME
                )
                kept[number] = Played(jobs[number], outcomes, dict(reasons), counts)
        return kept
