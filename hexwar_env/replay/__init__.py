"""Recorded battles, which can be saved, read back and shown without playing them again."""

from hexwar_env.replay.files import load_replay, save_replay
from hexwar_env.replay.model import Frame, Replay
from hexwar_env.replay.recording import record

__all__ = ["Frame", "Replay", "load_replay", "record", "save_replay"]
