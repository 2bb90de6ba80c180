"""Makes the data file of an export, from scenarios and policies."""

import json
import zlib
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexwar_env.compiler.cache import fingerprint
from hexwar_env.compiler.records import CACHE_LINE, Record, offset_of
from hexwar_env.core.dice import PURPOSES
from hexwar_env.embedded.contents import (
    CHECKED_FROM,
    DATA_FORMAT,
    LARGEST_IMAGE,
    MAGIC,
    Contents,
    Heading,
    Stocked,
)
from hexwar_env.embedded.shapes import as_json, describe_shapes
from hexwar_env.engine.episodes import Lineup
from hexwar_env.engine.network import Network
from hexwar_env.engine.players import Player
from hexwar_env.engine.position_words import position_words
from hexwar_env.errors import InputError
from hexwar_env.rulesets import ruleset as find_ruleset
from hexwar_env.runtime.network import PackedNetwork
from hexwar_env.runtime.policy import Policy, players_of
from hexwar_env.runtime.running import SIMULATIONS_AT_ONCE, count_copies
from hexwar_env.runtime.tables import tables_for
from hexwar_env.scenario import Scenario
from hexwar_env.text.glossary import make_glossary


def engine_number(ruleset: str) -> int:
    """By which a library knows its own data."""
    return int(fingerprint(find_ruleset(ruleset), "export"), 16) >> 1


class Image:
    """Memory in which an address is written as a place, until the library knows where the image lies."""

    def __init__(self) -> None:
        self.data, self.addresses = bytearray(), list[int]()
        self._shared: dict[int, tuple[int, Any]] = {}

    def add(self, array: NDArray[Any]) -> int:
        self.data += bytes(-len(self.data) % CACHE_LINE)
        self.data += array.view(np.uint8).data
        if len(self.data) > LARGEST_IMAGE:
            raise InputError("these scenarios need over 1 GB of the host's memory; export fewer together")
        return len(self.data) - array.nbytes

    def share(self, array: NDArray[Any]) -> int:
        """Add it, unless it is there already."""
        if id(array) not in self._shared:
            self._shared[id(array)] = self.add(array), array
        return self._shared[id(array)][0]

    def fill(self, place: int, record: type[Record], addresses: Mapping[str, int], **numbers: int) -> None:
        """Set fields of the record that lies there."""
        records = np.frombuffer(self.data, record.dtype, 1, place)
        for field, value in (numbers | dict(addresses)).items():
            records[field] = value
        self.addresses += [place + offset_of(record.dtype, field) for field in addresses]

    def to_file(self, engine: int) -> bytes:
        lines = np.frombuffer(self.data + bytes(-len(self.data) % CACHE_LINE), np.uint8).reshape(
            -1, CACHE_LINE
        )
        used = lines.any(axis=1)
        runs = CACHE_LINE * np.flatnonzero(np.diff(used, prepend=False, append=False)).reshape(-1, 2)
        runs[:, 1] -= runs[:, 0]
        addresses, heading = np.unique(self.addresses).astype(np.int64), Heading.zeros(1)
        heading[0] = MAGIC, 0, DATA_FORMAT, engine, lines.size, len(addresses), len(runs)
        body = addresses.tobytes() + runs.astype(np.int64).tobytes() + lines[used].tobytes()
        heading["checksum"] = zlib.crc32(heading.tobytes()[CHECKED_FROM:] + body)
        return heading.tobytes() + body


def _add_scenario(image: Image, place: int, scenario: Scenario) -> None:
    tables = tables_for(scenario)
    stage, size = tables.stocks[0].stage, tables.layout.size
    lists = position_words(stage, tables.ruleset)
    shapes, hexes = describe_shapes(tables.ruleset, stage, lists)
    glossary = make_glossary(lists)
    parts = {"setup": image.add(tables.setups), "glossary": image.add(glossary), "shapes": image.add(shapes)}
    counts = {"glossary_size": len(glossary), "shape_count": len(shapes), "hexes": hexes, "block_size": size}
    image.fill(place, Stocked, parts, **counts, copy_count=count_copies(size, SIMULATIONS_AT_ONCE))
    if characters := tables.stocks[0].characters:
        image.fill(parts["setup"], tables.ruleset.setup, {"characters": _add_players(image, characters)})
        image.fill(place, Stocked, {}, searching=any(each and each.search for each in characters))
    layout = tables.layout.records.tobytes()
    start = place + offset_of(Stocked.dtype, "layout")
    image.data[start : start + len(layout)] = layout


def _add_policy(image: Image, place: int, policy: Policy) -> None:
    scorer = policy.scorer
    if isinstance(scorer, PackedNetwork):
        address = image.share(scorer.records)
        image.fill(address, Network, {"weights": image.share(scorer.numbers)})
    else:
        assert isinstance(scorer, np.ndarray)
        address = image.share(scorer)
    enemy = {"enemy": _add_players(image, [policy.search.enemy])} if policy.search else {}
    overlay = {} if policy.overlay is None else {"overlay": image.share(policy.overlay)}
    deployer = {} if policy.deployer is None else {"deployer": _add_players(image, [policy.deployer])}
    image.fill(place, Player, {"address": address} | enemy | overlay | deployer)


def _add_players(image: Image, policies: Sequence[Policy | None]) -> int:
    place = image.add(players_of(policies))
    for number, policy in enumerate(policies):
        if policy:
            _add_policy(image, place + number * Player.dtype.itemsize, policy)
    return place


def _for_the_host(scenario: Scenario) -> str:
    """With a hex for each objective, where a file may say `centre`."""
    return as_json(scenario.to_dict() | {"objectives": [each.to_dict() for each in scenario.objectives]})


def pack(ruleset: str, scenarios: Mapping[str, Scenario], bots: Mapping[str, Policy]) -> bytes:
    """All are of that game, and every policy is compiled."""
    image = Image()
    image.add(Contents.zeros(1))
    stocked = image.add(Stocked.zeros(len(scenarios)))
    players = _add_players(image, list(bots.values()))
    for number, scenario in enumerate(scenarios.values()):
        _add_scenario(image, stocked + number * Stocked.dtype.itemsize, scenario)
    summary = {
        "ruleset": ruleset,
        "version": version("hexwar-env"),
        "scenarios": [*scenarios],
        "bots": [*bots],
    }
    texts, purposes = list(map(_for_the_host, scenarios.values())), sorted(PURPOSES.items())
    glossary = make_glossary(
        [[], [*scenarios], texts, [*bots], [name for _, name in purposes], [json.dumps(summary)]]
    )
    parts = {"glossary": image.add(glossary), "scenarios": stocked, "bots": players}
    parts["purposes"] = image.add(np.array([code for code, _ in purposes], np.int32))
    image.fill(0, Contents, parts | {"lineup": image.add(Lineup.zeros(1))}, glossary_size=len(glossary))
    return image.to_file(engine_number(ruleset))
