import io
import itertools
import subprocess
import sys
import weakref
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

from hexwar_env import render
from hexwar_env.core.limits import MAX_TERRAINS
from hexwar_env.render import fonts
from hexwar_env.render.action import Action
from hexwar_env.render.looks import SIDE_COLOURS, channels, terrain_looks
from hexwar_env.render.scene import FACES, Scene

SHOT = {"event": "attack", "unit": "anvil", "target": "hammer", "hit": True}
MOVE = {"event": "moved", "unit": "anvil", "path": [[1, 1], [1, 2], [0, 2]]}


def words(picture):
    return [" ".join(text.itertext()) for text in ElementTree.fromstring(picture).findall(".//{*}text")]


def test_the_picture_names_round_score_units_and_terrain(position):
    shown = words(render.svg(position, [{"event": "damage", "unit": "hammer", "amount": n} for n in (2, 5)]))
    assert {"FIRST SHOOTING", "NORTH", "10", "1 anvil", "woods cost 2, cover 2", "−7"} <= set(shown)


def test_names_stay_text(position):
    position["units"][0]["name"] = '<script>&"\0'
    position["scenario"]["name"] = "</title><a>"
    assert '1 <script>&"\\x00' in words(render.svg(position))


def test_every_event_that_is_drawn_looks_different(position):
    events = [
        MOVE,
        SHOT,
        SHOT | {"hit": False},
        {"event": "launched", "unit": "anvil", "missile": "dart", "target": "hammer"},
        {"event": "destroyed", "unit": "tongs"},
    ]
    assert len({render.svg(position), *(render.svg(position, [event]) for event in events)}) == 6


def test_other_events_and_absent_units_are_ignored(position):
    events = [{"event": "initiative"}, SHOT | {"unit": "dart"}, SHOT | {"target": "dart"}]
    assert render.svg(position, events) == render.svg(position)


def test_a_shot_starts_where_it_was_fired(position):
    before_moving = Action(Scene(position), [SHOT, MOVE]).over
    assert before_moving != Action(Scene(position), [MOVE, SHOT]).over
    position["units"][0]["at"] = MOVE["path"][0]
    assert before_moving == Action(Scene(position), [SHOT]).over


@pytest.mark.parametrize(
    ("key", "values"),
    [
        ("kind", ["mech", "starship", "swarm", "missile", "infantry", "vehicle", "dragon"]),
        ("facing", FACES),
        ("health", [1, 8]),
        ("energy", [0, 10]),
        ("shield", [0, 2]),
        ("alive", [True, False]),
    ],
)
def test_a_units_state_shows(position, key, values):
    pictures = set()
    for value in values:
        position["units"][0][key] = value
        pictures.add(render.svg(position))
    assert len(pictures) == len(values)


def test_an_objective_covers_its_radius_on_the_map(position):
    assert Scene(position).sites[0].hexes == {(1, 0), (2, 0), (3, 0), (1, 1), (2, 1)}
    position["scenario"]["objectives"] = [{"at": "centre", "radius": 0}]
    assert Scene(position).sites[0].hexes == {(2, 1)}


def test_terrain_is_told_apart_by_its_properties():
    rules = [{}, {"cost": 2}, {"cover": 1}, {"blocks_sight": True}, {"impassable": True}]
    rules += [{"impassable": True, "blocks_sight": True}]
    rules += [{"effect": {effect: 1}} for effect in ("damage", "drain", "charge")]
    assert len({terrain_looks({"x": one})[0].emblem for one in rules}) == len(rules)


def test_terrains_with_like_properties_get_different_colours():
    looks = terrain_looks({f"t{n}": {"cover": 1} for n in range(MAX_TERRAINS)})
    assert len({look.fill for look in looks}) == MAX_TERRAINS


def test_a_side_called_blue_is_blue(position):
    position["scenario"]["sides"][0]["name"] = "Blue"
    assert Scene(position).armies[0].colour == SIDE_COLOURS[1]


def test_pixels_put_each_side_at_its_end_and_keep_their_shape(position):
    pixels = render.rgb_array(position)
    assert pixels.dtype == np.uint8
    west, east = (np.argwhere((pixels == list(channels(c))).all(axis=2))[:, 1] for c in SIDE_COLOURS)
    assert west.max() < pixels.shape[1] / 2 < east.min()
    later = position | {"map": ["-....", ".....", "....."], "units": position["units"][:1], "over": True}
    assert render.rgb_array(later, [MOVE]).shape == pixels.shape


def test_text_is_drawn_without_the_machines_fonts(position):
    assert (render.rgb_array(position) != render.rgb_array(position | {"round": 4})).any()


def test_a_gif_has_a_frame_for_each_moment(position):
    frames = zip(itertools.repeat(position), [[], [MOVE], [SHOT]])
    with Image.open(io.BytesIO(render.gif(frames, seconds=0.5))) as film:
        assert (film.n_frames, film.info["duration"]) == (3, 500)


def test_what_stands_still_in_a_gif_does_not_flicker(position):
    blast = {"event": "destroyed", "unit": "tongs"}
    with Image.open(io.BytesIO(render.gif([(position, []), (position, [blast])]))) as film:
        first, second = (np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(film))
    still = (render.rgb_array(position) == render.rgb_array(position, [blast])).all(axis=2)
    assert (first == second)[still].all()


def test_a_film_is_drawn_without_holding_its_frames(position, monkeypatch):
    def quantize(image, *arguments, **keywords):
        held.append(sum(frame() is not None for frame in made))
        made.append(weakref.ref(frame := original(image, *arguments, **keywords)))
        return frame

    original, made, held = Image.Image.quantize, [], []
    monkeypatch.setattr(Image.Image, "quantize", quantize)
    with Image.open(io.BytesIO(render.gif([(position, [MOVE]), (position, [SHOT])] * 4))) as film:
        assert (film.n_frames, max(held)) == (8, 2)  # the palette, and the frame before
        film.seek(7)
        assert np.abs(np.array(film.convert("RGB"), int) - render.rgb_array(position, [SHOT])).mean() < 1


def test_letters_that_our_font_lacks_come_from_the_machines_or_are_explained(position, installed_fonts):
    position["units"][0]["name"] = "Синие の"
    with pytest.warns(fonts.MissingFontWarning, match="no font on this machine has の, "):
        boxed = render.rgb_array(position)
    installed_fonts.append(str(Path(fonts._shipped()[0]).with_name("STIXGeneral.ttf")))  # which has this one
    assert fonts.fonts_for("Синие") == fonts._shipped()
    assert (render.rgb_array(position) != boxed).any()


def test_pictures_need_no_engine():
    program = "import sys, hexwar_env.replay; assert not {'numba', 'matplotlib'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)
