"""Turning an agent's failure into a reason that goes on record."""

import traceback
from pathlib import Path

import hexwar_env
from hexwar_env.agents.base import BaseAgent
from hexwar_env.errors import IllegalActionError, MisfitError
from hexwar_env.files.problems import printable
from hexwar_env.runtime.batch import Batch, Indices

LONGEST_REASON = 400


class ForfeitError(Exception):
    """The agent gave no legal answer. The message is the reason."""


class ForfeitWarning(UserWarning):
    """Some games were forfeited, so the result says less about how well the agent plays."""


def ask_or_forfeit(agent: BaseAgent, batch: Batch, battles: Indices) -> Indices:
    try:
        return agent.choose(batch, battles)
    except (Exception, SystemExit) as error:
        if isinstance(error, MisfitError) and not agent.is_guest:
            raise  # the wrong model was entered, which a score of 0 would hide
        raise ForfeitError(reason_for(error)) from error


def reason_for(error: BaseException) -> str:
    ours = (str(Path(hexwar_env.__file__).parent), str(Path(__file__).parents[2]))
    frames = [f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith(ours)]
    if isinstance(error, IllegalActionError) and not frames:
        text = f"played an illegal action: {error}"
    else:
        place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
        text = f"raised {type(error).__name__}{place}: {error}"
    return printable(" ".join(text[:LONGEST_REASON].split())).removesuffix(":")
