"""Playing a plan through, and keeping each finished job so that a killed run can be taken up again."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from hexwar_agents.arena.folder import Folder
from hexwar_agents.arena.jobs import Played
from hexwar_agents.arena.plan import Plan
from hexwar_agents.arena.workers import Progress, Workers


def run(plan: Plan, workers: Workers, out: str | Path | None, progress: Progress) -> Iterator[Played]:
    """The results in the plan's order. Those that `out` already holds are not played again."""
    jobs = plan.jobs()
    folder = None if out is None else Folder(Path(out), plan)
    kept = folder.finished(jobs) if folder else {}
    fresh = workers.play(job for number, job in enumerate(jobs) if number not in kept)
    done, wanted, forfeits = 0, sum(len(job.seeds) for job in jobs), Counter[str]()
    for number, job in enumerate(jobs):
        played = kept.get(number) or next(fresh)
        if folder and number not in kept:
            folder.keep(number, played)
        done += len(job.seeds)
        forfeits.update(forfeit.player for forfeit in played.forfeits)
        alarms = "".join(f"; {count:,} FORFEITED by {name}" for name, count in forfeits.items())
        progress(done / wanted, f"{done:,} of {wanted:,} games{alarms}")
        yield played
