"""Small documents to break in tests of the file formats."""

from pathlib import Path

import pytest

from hexwar_env.errors import InputError

EXAMPLES = Path(__file__).parents[1] / "docs/examples/files"
TILED = Path(__file__).parent / "hexwar_env/tiled/saved"  # maps as Tiled 1.8 exports them

YARD = """\
name: yard
ruleset: mech
rounds: 5
map:
  rows: |
    . . . . .
     . R . L .
    . . . . .
objectives:
  - {at: [2, 1], radius: 1, points: 5}
units:
  gnat:
    kind: swarm
    points: 10
    to_hit: 14
    locations:
      existence: {ap: 2, abilities: {body: {kind: vital}}}
      movement: {ap: 1, abilities: {wings: {kind: drive, mode: jets, move: 3}}}
      attacks: {ap: 1, abilities: {sting: {kind: weapon, damage: 1, range: 2, dice: 4d6}}}
sides:
  - name: red
    units:
      - {type: gnat, name: buzz, at: [0, 0], facing: NE}
  - name: blue
    units:
      - {type: lancer, at: [4, 2]}
      - {type: gnat, count: 2}
"""


def edited(text, *swaps):
    """`text` with each old part, which must be there, swapped for the new part after it."""
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def save(folder, content, name="yard.yaml"):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def refusal(function, *arguments, **keywords):
    """The message of the InputError that the call raises."""
    with pytest.raises(InputError) as caught:
        function(*arguments, **keywords)
    return str(caught.value)
