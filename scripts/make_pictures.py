"""Remakes the pictures in docs/images from seeded battles."""

import io
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageOps

from hexwar_env import Battle, render
from hexwar_env.files.writing import write_atomically
from hexwar_env.render import looks, panels, picture
from hexwar_env.render.scene import Scene
from hexwar_env.replay import Replay, record, save_replay
from hexwar_env.replay.model import Frame

IMAGES = Path(__file__).parents[1] / "docs" / "images"
FILMS = {"hazard": 1}  # scenario: seed
STILLS = {"swarm": 1, "front": 2}
SHEET = [f"any-mech#{seed}" for seed in (2, 6, 9, 17, 24, 30, 33, 49)]
SHEET += [f"any-galactic#{seed}" for seed in (52, 65, 66, 71)]
TILE = (300, 240)


def play(scenario: str, seed: int) -> Replay:
    return record(Battle(scenario, seed=seed), ["tactician", "tactician"])


def with_most_ghosts(replay: Replay) -> Frame:
    """The moment that best shows enemies both seen and last seen."""

    def shown(frame: Frame) -> int:
        enemies = [unit for unit in frame.position["units"] if unit["alive"] and unit["side"] != replay.view]
        return sum(unit["seen"] for unit in enemies) * sum(bool(unit.get("last_seen")) for unit in enemies)

    return max(replay.frames(), key=shown)


def map_of(scenario: str) -> Image.Image:
    """The start of a battle, without the panels around it."""
    position = Battle(scenario, seed=0).to_dict()
    whole = Image.fromarray(render.rgb_array(position))
    legend = panels.legend(Scene(position), picture.WIDTH - 2 * picture.MARGIN)
    bottom = whole.height - len(legend) * panels.LEGEND_ROW - picture.MARGIN
    left = (picture.WIDTH - picture.MAP_WIDTH) // 2
    part = whole.crop((left, picture.HEADING_HEIGHT, left + picture.MAP_WIDTH, bottom))
    return ImageOps.pad(part, TILE, color=looks.PAGE)


def sheet(scenarios: Sequence[str], columns: int = 4) -> bytes:
    page = Image.new("RGB", (columns * TILE[0], -(-len(scenarios) // columns) * TILE[1]), looks.PAGE)
    for number, scenario in enumerate(scenarios):
        page.paste(map_of(scenario), (number % columns * TILE[0], number // columns * TILE[1]))
    file = io.BytesIO()
    page.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG", optimize=True)
    return file.getvalue()


if __name__ == "__main__":
    for scenario, seed in FILMS.items():
        save_replay(play(scenario, seed), IMAGES / f"{scenario}.gif", overwrite=True)
    for scenario, seed in STILLS.items():
        write_atomically(IMAGES / f"{scenario}.png", render.png(*play(scenario, seed).highlight()))
    write_atomically(IMAGES / "fog.png", render.png(*with_most_ghosts(play("ambush", 1).seen_by("column"))))
    write_atomically(IMAGES / "families.png", sheet(SHEET))
