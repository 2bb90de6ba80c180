"""What each request does, whichever way it came."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import NamedTuple, TypeVar, get_type_hints

from pydantic import BaseModel, ValidationError

from hexwar_agents.protocol import messages as p
from hexwar_agents.protocol.choices import as_options, legal_features, legal_options
from hexwar_agents.protocol.messages import RefusedError
from hexwar_agents.serving import deciding, saving
from hexwar_agents.serving.names import key_of
from hexwar_agents.serving.offer import DRAW, Offer, scenario_from_files, scenario_from_yaml
from hexwar_agents.serving.refereeing import RefereedBattle
from hexwar_agents.serving.seats import Seat, seat_at
from hexwar_agents.serving.shelf import Shelf
from hexwar_agents.serving.vault import Vault
from hexwar_env.battle import Battle
from hexwar_env.errors import FieldError, InputError, NoChoiceError
from hexwar_env.files.json_data import first_fault
from hexwar_env.files.packages import working
from hexwar_env.files.suggest import match, unknown
from hexwar_env.guide.base import guide_to
from hexwar_env.render.art import art
from hexwar_env.replay import Replay
from hexwar_env.replay.files import MAX_REPLAY_BYTES
from hexwar_env.scenario import Scenario
from hexwar_env.scenario.discovery import working_rulesets

Method = TypeVar("Method", bound=Callable[..., BaseModel])


class Operation(NamedTuple):
    name: str  # a line's `type`
    verb: str
    path: str
    request: type[p.Message]
    reply: type[BaseModel]
    summary: str
    limit: int  # bytes


OPERATIONS: dict[str, Operation] = {}


def operation(route: str, limit: int = p.MAX_MESSAGE_BYTES) -> Callable[[Method], Method]:
    def register(method: Method) -> Method:
        name, (verb, path), hints = method.__name__, route.split(), get_type_hints(method)
        summary = method.__doc__ or ""
        OPERATIONS[name] = Operation(name, verb, path, hints["request"], hints["return"], summary, limit)
        return method

    return register


class Service:
    """Any number of threads may share one. A request that is refused changes nothing."""

    def __init__(self, offer: Offer, shelf: Shelf | None = None, vault: Vault | None = None) -> None:
        self.offer, self.shelf, self.vault = offer, shelf or Shelf(), vault or Vault()

    def answer(self, name: str, request: p.Message) -> BaseModel:
        try:
            reply: BaseModel = getattr(self, name)(request)
        except FieldError:
            raise
        except InputError as error:  # a limit of the engine's own, such as on memory
            raise RefusedError("invalid", "body", str(error)) from None
        if isinstance(reply, p.Message):
            reply.id = request.id
        return reply

    def queue_for(self, name: str, request: p.Message) -> tuple[object, ...]:
        """Requests that wait on the same bots queue together, so that a slow bot delays only its own."""
        typed = [getattr(request, "bot", None), *(getattr(request, "players", None) or ())]
        wanted = [match(bot, self.offer.bots) for bot in typed if bot]
        if isinstance(request, p.AboutBattle):
            wanted += [bot.name for bot in self.shelf.players(request.battle) if bot]
        return name, getattr(request, "explain", False), *(bot for bot in self.offer.bots if bot in wanted)

    def warm_up(self, rulesets: tuple[str, ...] = ()) -> None:
        """So that no player waits for the engine to compile."""
        offered = self.offer.scenarios
        wanted = [name for name in offered if not rulesets or offered[name].ruleset in rulesets]
        working(wanted, lambda name: Battle.from_dict(Battle(offered[name], 0).to_dict()))

    @operation("GET /v1")
    def hello(self, request: p.Hello) -> p.Welcome:
        """List the bots and scenarios on offer"""
        if request.ruleset is not None:
            self.offer.bot(None, request.ruleset, "ruleset")
            self.warm_up((request.ruleset,))
        offered = self.offer.bot_entries(), self.offer.scenario_entries()
        return p.Welcome(version=version("hexwar-env"), bots=offered[0], scenarios=offered[1])

    @operation("POST /v1/scenario")
    def scenario(self, request: p.Describe) -> p.Described:
        """Check a scenario, and get it in full with a starting position"""
        _require_at_most_one(request, "scenario", "yaml", "files")
        if request.yaml is not None:
            scenario = scenario_from_yaml(request.yaml)
        elif request.files is not None:
            scenario = scenario_from_files(request.files)
        else:
            scenario = self.offer.scenario(request.scenario, "scenario", 0)
        return p.Described(scenario=scenario.to_dict(), position=self.offer.position(Battle(scenario, 0)))

    @operation("POST /v1/decide")
    def decide(self, request: p.Decide) -> p.Decided:
        """Get a bot's decision in a position"""
        return deciding.decide(self.offer, request)

    @operation("POST /v1/plan")
    def plan(self, request: p.Plan) -> p.Planned:
        """Get all of a unit's decisions for the phase"""
        return deciding.plan(self.offer, request)

    @operation("POST /v1/legal")
    def legal(self, request: p.AboutPosition) -> p.Options:
        """List the legal actions in a position"""
        try:
            return p.Options(legal=legal_options(deciding.at_decision(self.offer, request.position, 0)))
        except NoChoiceError:
            return p.Options(legal=[])

    @operation("POST /v1/battles")
    def create(self, request: p.Create) -> p.State:
        """Begin a battle, or take up a saved one"""
        name, seats = request.saved, None
        if name is None:
            self.shelf.add(held := self._begun(request))
            name, seats = next(filter(None, held.seats), held.key), held.seats
        elif name not in self.shelf:  # or else it carries on from where it is now
            names, save = self.vault.get(name)
            held = self._begun(save)
            held.key, held.seats = key_of(name), names
            self.shelf.add(held)
        with self._seated(p.AboutBattle(battle=name)) as seat:
            seat.held.let_bots_play(request.replies)
            state = self._state(seat, 0, request.briefed)
        state.seats = (seats[0], seats[1]) if seats else None
        return state

    def _begun(self, request: p.Create) -> RefereedBattle:
        _require_at_most_one(request, "scenario", "position")
        if request.position is None:  # a draw's name has its seed, which must not give fresh dice away
            scenario = self.offer.scenario(request.scenario, "scenario", deciding.seed_or_fresh(request.seed))
            if scenario.fog and request.seed is None and (draw := DRAW.fullmatch(scenario.name)):
                scenario = Scenario.from_dict(scenario.to_dict() | {"name": draw[1]})  # nor where units start
        else:
            scenario = self.offer.scenario(request.position.get("scenario"), "position.scenario")
            if request.position.get("view") is not None:
                raise RefusedError(
                    "invalid", "position.view", "is one side's; a referee needs the whole position"
                )
        names = request.players or (None, self.offer.bot(None, scenario.ruleset, "players").name)
        players = [
            None if name is None else self.offer.bot(name, scenario.ruleset, f"players.{side}")
            for side, name in enumerate(names)
        ]
        if (external := request.dice == "external") and scenario.fog and not all(players):
            fault = "must be internal under fog, as asking for a roll would tell of hidden units"
            raise RefusedError("invalid", "dice", fault)
        held = RefereedBattle(
            scenario, request.position, players, deciding.seed_or_fresh(request.seed), external
        )
        saving.take_up(held, request)
        return held

    @operation("GET /v1/battles/{battle}")
    def state(self, request: p.Look) -> p.State:
        """Get a battle's position, legal actions and steps"""
        with self._seated(request) as seat:
            return self._state(seat, request.since, request.briefed)

    @operation("POST /v1/battles/{battle}/actions")
    def act(self, request: p.Act) -> p.State:
        """Play an action, and get what happened and the bot's replies"""
        _require_at_most_one(request, "action", "actions")
        if (actions := request.actions) is not None:
            return self._play(request, lambda held: held.act_together(actions))
        if (action := request.action) is None:
            raise RefusedError("invalid", "action", "is required but missing")
        return self._play(request, lambda held: held.act(action))

    @operation("POST /v1/battles/{battle}/draft")
    def draft(self, request: p.Wish) -> p.Drafted:
        """Try out a unit's whole allocation, without playing it"""
        with self._seated(request) as seat:
            seat.held.require("action", "battle")
            battle = seat.battle.clone(0)
        return p.Drafted(draft=guide_to(battle.ruleset.name).draft(battle, request.shares))

    @operation("POST /v1/battles/{battle}/delegate")
    def delegate(self, request: p.Delegate) -> p.State:
        """Let a bot make your decisions until the phase ends"""
        with self._seated(request) as seat:
            since = len(seat.numbers)
            seat.held.delegate(self.offer.bot(request.bot, seat.battle.ruleset.name), request.replies)
            return self._state(seat, since, request.briefed)

    @operation("POST /v1/battles/{battle}/rolls")
    def roll(self, request: p.Rolled) -> p.State:
        """Give the roll that a battle with external dice awaits"""
        return self._play(request, lambda held: held.roll(request.total))

    @operation("POST /v1/battles/{battle}/advance")
    def advance(self, request: p.Advance) -> p.State:
        """Let the bots play on"""
        return self._play(request, lambda held: held.require("bot", "battle"))

    @operation("POST /v1/battles/{battle}/undo")
    def undo(self, request: p.Undo) -> p.State:
        """Take back actions, as long as no die has been rolled since"""
        with self._seated(request) as seat:
            seat.undo(request.to)
            return self._state(seat, len(seat.numbers), request.briefed)

    @operation("POST /v1/battles/{battle}/correct")
    def correct(self, request: p.Correct) -> p.State:
        """Take back the last roll that you gave, and all that followed it"""
        with self._seated(request) as seat:
            seat.held.correct()
            return self._state(seat, len(seat.numbers), request.briefed)

    @operation("POST /v1/battles/{battle}/explain")
    def explain(self, request: p.Explain) -> p.Explained:
        """Get a hint, or the reasons for a step that a bot played"""
        with self._seated(request) as seat:
            battle, seed, player, action = seat.question(request.step)
        bot = self.offer.bots[player] if player else self.offer.bot(request.bot, battle.ruleset.name)
        reply = p.Explained(**dict(deciding.decided(bot, battle, seed, True, action)))
        if request.briefed:
            reply.position = battle.to_position()
            reply.units = guide_to(battle.ruleset.name).standings(battle.scenario, reply.position)
        return reply

    @operation("GET /v1/battles/{battle}/save")
    def save(self, request: p.AboutBattle) -> p.Create:
        """Get the `create` request that takes the battle up again, with fresh dice"""
        with self._seated(request) as seat:
            save = saving.saved(seat.held)
            if seat.side is None:
                return save
            if seat.awaiting == "nothing":
                self.vault.remove(seat.name)
                return save
            self.vault.put(seat.name, seat.held.seats, save)
            shown = seat.position(self.offer) | {"scenario": seat.battle.scenario.to_dict()}
            return p.Create(saved=seat.name, position=shown, **saving.terms_of(seat.held))

    @operation("GET /v1/battles/{battle}/replay")
    def replay(self, request: p.AboutBattle) -> Replay:
        """Get the battle so far as a replay file"""
        with self._seated(request) as seat:
            return seat.replay()

    @operation("DELETE /v1/battles/{battle}")
    def delete(self, request: p.AboutBattle) -> p.Deleted:
        """Forget a battle"""
        self.shelf.remove(request.battle)
        self.vault.remove(request.battle)
        return p.Deleted(battle=request.battle)

    @operation("GET /v1/primers")
    def primers(self, request: p.Request) -> p.Primers:
        """Get each game's phases and terms, in a newcomer's words"""
        return p.Primers(games={name: guide_to(name).primer for name in working_rulesets()})

    @operation("POST /v1/reach")
    def reach(self, request: p.Reach) -> p.Reached:
        """Get the hexes that a unit's weapons cover"""
        battle = Battle(self.offer.scenario(request.scenario, "scenario"), 0)
        if request.unit not in battle.stage.index:
            raise RefusedError("invalid", "unit", str(unknown("unit", request.unit, battle.stage.index)))
        return p.Reached(weapons=guide_to(battle.ruleset.name).reach(battle, request.unit, request.facing))

    @operation("POST /v1/art")
    def art(self, request: p.AboutPosition) -> p.Art:
        """Get SVG for a position's map and units"""
        return p.Art(**art(self.offer.battle(request.position, 0).to_dict()))

    @operation("POST /v1/replay-art", MAX_REPLAY_BYTES + p.MAX_MESSAGE_BYTES)
    def replay_art(self, request: p.AboutReplay) -> p.Art:
        """Check a replay, and get SVG for its map and units"""
        try:
            recorded = Replay.model_validate(request.replay)
        except ValidationError as error:
            path, fault = first_fault(error, Replay)
            raise RefusedError("invalid", ".".join(map(str, ("replay", *path))), fault) from None
        return p.Art(**art(next(recorded.frames()).position))

    @contextmanager
    def _seated(self, request: p.AboutBattle) -> Iterator[Seat]:
        with self.shelf.holding(request.battle) as held:
            seat = seat_at(held, request.battle)
            if isinstance(request, p.Change):
                if request.revision != seat.revision:
                    fault = f"is not the battle's, which is {seat.revision}; read its state again"
                    raise RefusedError("stale", "revision", fault)
                seat.require_turn("battle")
            yield seat

    def _play(self, request: p.Advance, begin: Callable[[RefereedBattle], None]) -> p.State:
        with self._seated(request) as seat:
            since, revision = len(seat.numbers), seat.held.revision
            begin(seat.held)
            seat.held.let_bots_play(request.replies, must=seat.held.revision == revision)
            return self._state(seat, since, request.briefed)

    def _state(self, seat: Seat, since: int, briefed: bool) -> p.State:
        battle, position = seat.battle, seat.position(self.offer)
        legal = legal_features(battle) if seat.awaiting == "action" else {}
        state = p.State(
            battle=seat.name,
            seat=seat.side,
            revision=seat.revision,
            **saving.terms_of(seat.held),
            awaiting=seat.awaiting,
            position=position,
            legal=as_options(legal),
            roll=seat.held.told_roll(briefed),
            undoable=seat.undoable,
            steps=seat.steps(since, briefed),
        )
        if briefed:
            state.briefing = guide_to(battle.ruleset.name).briefing(battle, position, legal)
            state.last_roll = seat.held.last_roll
        return state


def _require_at_most_one(request: p.Request, *keys: str) -> None:
    if len(given := [key for key in keys if getattr(request, key) is not None]) > 1:
        raise RefusedError("invalid", given[1], f"give either this or `{given[0]}`")


def encoded(reply: BaseModel) -> bytes:
    """A replay leaves out what was never set, as its file does."""
    return reply.__pydantic_serializer__.to_json(reply, exclude_unset=isinstance(reply, Replay))
