"""The keys of a family file."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, GetPydanticSchema

from hexwar_env.core import limits
from hexwar_env.files.fields import LONGEST_NAME, WHOLE, Amount, Name, Share, Text, at_most, between
from hexwar_env.files.model import Model
from hexwar_env.files.problems import Problem
from hexwar_env.files.suggest import quote

MAX_SEED = 2**63 - 1
SMALLEST_MAP = 10
WIDEST_ZONE = 3  # its radius, where the players deploy


def _pair(value: Any) -> Any:
    if not isinstance(value, list | tuple | dict):
        return value, value
    if isinstance(value, dict) or len(value) != 2:
        raise ValueError(f"write one number, or a range as [least, most], not {quote(value)}")
    return value


def _in_order(span: tuple[int, int]) -> tuple[int, int]:
    if span[0] > span[1]:
        raise ValueError(f"write the smaller number first: {[span[1], span[0]]}")
    return span


def _span(low: int, high: int = limits.MAX_NUMBER) -> GetPydanticSchema:
    """A range, with both ends included. One number stands for both."""
    end: Any = Annotated[int, between(low, high), WHOLE]
    read = BeforeValidator(_pair, json_schema_input_type=tuple[end, end] | end)
    span = Annotated[tuple[end, end], read, AfterValidator(_in_order)]
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(span))


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Span = tuple[int, int]
Names = Annotated[tuple[Name, ...], BeforeValidator(_listed, json_schema_input_type=list[Name] | Name)]
Terrains = Annotated[Names, at_most(limits.MAX_TERRAINS, "terrains")]


class Weights(Model):
    def check(self) -> Iterator[Problem]:
        if not any(self.given().values()):
            yield Problem((), f"give a weight above 0 to at least one of: {', '.join(self.given())}")


class Maps(Weights):
    """How often each kind of map is drawn, as weights."""

    open: Amount = Field(0, description="Open ground, with patches of cover and a few obstacles.")
    rooms: Amount = Field(0, description="Rooms joined by doors.")
    streets: Amount = Field(0, description="Streets between buildings, yards and ruins.")
    maze: Amount = Field(0, description="A maze with loops.")
    caves: Amount = Field(0, description="Caverns joined by tunnels.")
    river: Amount = Field(0, description="A river between the armies, with fords.")
    islands: Amount = Field(0, description="Islands joined by causeways.")
    front: Amount = Field(0, description="A long, shallow map with the armies spread along it.")


class Missions(Weights):
    """How often each kind of mission is drawn, as weights."""

    none: Amount = Field(0, description="A battle for points, as in a family without missions.")
    convoy: Amount = Field(0, description="Bring a carrier past the raiders to an exit.")
    assassination: Amount = Field(0, description="Each side hunts the other's commander.")
    last_stand: Amount = Field(0, description="A smaller army keeps a stronghold until time runs out.")
    breakthrough: Amount = Field(0, description="Take half of the army through the enemy's line.")
    relief: Amount = Field(0, description="A garrison holds out, and reinforcements come.")
    deployment: Amount = Field(0, description="The players deploy, and then fight for a hill.")


NO_MISSION, CONVOY, ASSASSINATION, LAST_STAND, BREAKTHROUGH, RELIEF, DEPLOYMENT = range(7)


class Fog(Model):
    sight: Annotated[Span, _span(1, limits.MAX_RANGE)] = Field(description="How many hexes units see.")
    share: Share = Field(1, description="The share of battles that have fog.")


class Parts(Model):
    """Which terrain plays which part. By default, all whose properties suit it."""

    open: Name = Field("open", description="Plain ground. It costs 1 and has no effect.")
    cover: Terrains | None = Field(None, description="Scattered in patches.")
    wall: Terrains | None = Field(None, description="Walls, buildings and rocks.")
    water: Terrains | None = Field(None, description="Rivers, ponds and the sea between islands.")
    ford: Terrains | None = Field(None, description="Fords and causeways. Default: the open ground.")
    hazard: Terrains | None = Field(None, description="Small patches, on some maps only.")


class Settings(Model):
    """Everything in a family but the definitions of its terrain and unit types."""

    name: Name
    ruleset: str = Field(description="Which game is played.")
    description: Text = Field("", description="One line on what the family is about.")
    size: Annotated[Span, _span(SMALLEST_MAP, limits.MAX_MAP_SIDE)] = Field(
        (14, 30), description="Hexes along the map's longer side."
    )
    maps: Maps = Field(dict.fromkeys(Maps.model_fields, 1), validate_default=True)
    ground: Parts = Field({}, validate_default=True)
    symmetric: Share = Field(0.5, description="The share of maps that are the same for both sides.")
    objectives: Annotated[Span, _span(0, limits.MAX_OBJECTIVES)] = Field((0, 3), description="How many.")
    objective_points: Annotated[Span, _span(1)] = Field((1, 10), description="What each is worth.")
    army_points: Annotated[Span, _span(1)] = Field(description="What each side may spend.")
    most_units: Annotated[int, between(1, limits.MAX_UNITS // 2), WHOLE] = Field(
        8, description="On a side, counting a missile for each launcher."
    )
    unit_types: Annotated[Names, at_most(limits.MAX_UNITS, "unit types")] | None = Field(
        None, description="What armies are made of. Default: the file's own types, or else the library's."
    )
    variation: Share = Field(0, description="How far the statistics of variants stray from their type's.")
    commanders: Share = Field(0, description="The share of battles in which each side has a commander.")
    rounds: Annotated[Span, _span(1, limits.MAX_ROUNDS)] = Field(
        (6, 30), description="Within this range, as many as it takes to cross the map and fight."
    )
    effects: Share | None = Field(None, description="The share of variants that are given a weapon effect.")
    missions: Missions | None = Field(None, description="Default: every battle is for points.")
    side_objectives: Annotated[Span, _span(0, limits.MAX_OBJECTIVES - 1)] | None = Field(
        None, description="How many objectives a mission with an attacker has that do not decide it."
    )
    fog: Fog | None = Field(None, description="Default: none.")

    def check(self) -> Iterator[Problem]:
        if len(self.name) > (longest := LONGEST_NAME - len(f"#{MAX_SEED}")):
            yield Problem(("name",), f"longer than the limit of {longest} characters")
