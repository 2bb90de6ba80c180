"""What a finished run leaves in its folder."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hexwar_agents.arena.playing.results_folder import FORMAT, GAMES, REPORT, RESULTS
from hexwar_agents.arena.reports.games_csv import rows_of, to_csv
from hexwar_agents.arena.reports.html_report import report
from hexwar_agents.arena.statistics.intervals import Estimate
from hexwar_agents.arena.statistics.standings import Standings
from hexwar_env.files.writing import write_atomically


def publish(
    out: Path,
    standings: Standings,
    summary: dict[str, Any],
    ratings: Mapping[str, Estimate] | None = None,
    anchor: str | None = None,
) -> None:
    write_atomically(out / GAMES, to_csv(rows_of(standings.played)))
    write_atomically(out / RESULTS, json.dumps({"format": FORMAT} | summary, indent=2) + "\n")
    write_atomically(out / REPORT, report(standings, ratings or {}, anchor))
