"""Playing a plan through, and keeping each finished job so that a killed run can be taken up again."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from hexwar_agents.arena.playing.jobs import Played
from hexwar_agents.arena.playing.referee import Referee
from hexwar_agents.arena.playing.results_folder import PLAN, ResultsFolder
from hexwar_agents.arena.playing.round_robin import Plan
from hexwar_agents.arena.playing.workers import Workers
from hexwar_env.errors import InputError
from hexwar_env.progress import Progress
from hexwar_env.runtime.batch import Batch
from hexwar_env.runtime.tables import tables_for


def play_plan(
    plan: Plan, workers: Workers, out: str | Path | None, resume: bool, progress: Progress
) -> Iterator[Played]:
    """The results in the plan's order.

    Those that `out` already holds are kept; for agents that run code, only with `resume`.
    """
    if resume and (out is None or not Path(out, PLAN).exists()):
        raise InputError("there are no games to resume; give their folder as --out, or drop --resume")
    jobs = plan.jobs()
    folder = None if out is None else _claim(Path(out), plan)
    kept = folder.finished(jobs) if folder else {}
    sure = {
        n: played
        for n, played in kept.items()
        if not any(p.runs_code(played.job.scenario.ruleset) for p in played.job.players)
    }
    if folder and not resume and len(sure) < len(kept):
        folder.keep_only(kept := sure)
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


def _claim(out: Path, plan: Plan) -> ResultsFolder:
    """Users' code is loaded first, so that a slip in a spec does not tie the folder to a plan that fails."""
    with closing(Referee()) as referee:
        for scenario in plan.scenarios:
            for player in plan.players:
                if player.time_limit is not None:
                    referee.asker(player, Batch(tables_for(scenario), 1))
    return ResultsFolder(out, plan)
