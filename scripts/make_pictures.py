"""Remakes the pictures in docs/images from seeded battles between two tacticians."""

from pathlib import Path

from hexwar_env import Battle, render
from hexwar_env.files.writing import write_atomically
from hexwar_env.replay import Replay, record, save_replay

IMAGES = Path(__file__).parents[1] / "docs" / "images"
FILMS = {"hazard": 1}  # scenario: seed
STILLS = {"swarm": 1, "front": 2}


def play(scenario: str, seed: int) -> Replay:
    return record(Battle(scenario, seed=seed), ["tactician", "tactician"])


if __name__ == "__main__":
    for scenario, seed in FILMS.items():
        save_replay(play(scenario, seed), IMAGES / f"{scenario}.gif", overwrite=True)
    for scenario, seed in STILLS.items():
        write_atomically(IMAGES / f"{scenario}.png", render.png(*play(scenario, seed).highlight()))
