"""`export_game`: from bots and scenarios to a folder that a game can ship."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from importlib.metadata import metadata, version
from pathlib import Path
from typing import TypeAlias

from hexwar_agents.agents.specs import load_agent, name_and_spec, runs_code
from hexwar_agents.export.libraries import libraries_for
from hexwar_agents.export.toolchain import BUILDS, require_zig
from hexwar_agents.export.typescript import types_of
from hexwar_agents.export.wrappers import render
from hexwar_env.agent import AgentSource, as_agent
from hexwar_env.arguments import as_list
from hexwar_env.embedded.packing import pack
from hexwar_env.errors import InputError
from hexwar_env.family import load_scenario_or_family
from hexwar_env.files.suggest import match, quote, unknown
from hexwar_env.files.writing import check_destination, write_atomically
from hexwar_env.progress import Progress, silently
from hexwar_env.rulesets import ruleset as find_ruleset
from hexwar_env.runtime.policy import Policy
from hexwar_env.runtime.tables import ScenarioSource
from hexwar_env.scenario import Scenario

Bots: TypeAlias = AgentSource | Sequence[AgentSource] | Mapping[str, AgentSource]

WEB_FILES = "hexwar.mjs", "hexwar.d.ts", "hexwar.d.mts", "package.json"
NATIVE_FILES = "hexwar.h", "HexWar.cs"


def _scenarios(sources: ScenarioSource | Sequence[ScenarioSource]) -> dict[str, Scenario]:
    named: dict[str, Scenario] = {}
    for scenario in map(load_scenario_or_family, as_list(sources)):
        if not isinstance(scenario, Scenario):
            raise InputError(f"{scenario.name} is a family; export some draws, such as {scenario.name}#7")
        if named.setdefault(scenario.name, scenario) != scenario:
            raise InputError(f"two scenarios are named {quote(scenario.name)}; give each a `name` of its own")
    games = sorted({scenario.ruleset for scenario in named.values()})
    if len(games) != 1:
        found = " and ".join(games) or "no"
        raise InputError(f"an export holds scenarios of one game, and there are {found} scenarios here")
    return named


def _entries(bots: Bots) -> Iterable[tuple[str | None, AgentSource]]:
    if isinstance(bots, Mapping):
        return bots.items()
    return [name_and_spec(str(bot)) if isinstance(bot, str | Path) else (None, bot) for bot in as_list(bots)]


def _policies(bots: Bots, ruleset: str) -> dict[str, Policy]:
    policies: dict[str, Policy] = {}
    for given, source in _entries(bots):
        agent = None if runs_code(source) else as_agent(load_agent(source), ruleset)
        if agent is None or (policy := agent.compiled_policy(ruleset)) is None:
            raise InputError(
                f"{quote(source if agent is None else agent.name)} cannot be exported: only tactics, levels, "
                "search and HexWar's own networks play inside the engine. Copy its play into such a network "
                "with `hexwar train --teacher`, and export that run's bot.onnx"
            )
        if (name := given or name_and_spec(agent.name)[0]) in policies:
            raise InputError(f"two bots are named {quote(name)}; name them, as in --bot NAME=SPEC")
        policies[name] = policy
    if not policies:
        raise InputError("name at least one bot to export")
    return policies


def _write(folder: Path, files: Mapping[str, bytes | str]) -> None:
    """If one cannot be written, all that is new goes again."""
    with ExitStack() as undoing:
        for name, content in files.items():
            for part in reversed([folder / name, *(folder / name).parents]):
                if not part.exists():
                    undoing.callback(_remove, part)
            write_atomically(folder / name, content)
        undoing.pop_all()


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.rmdir() if path.is_dir() else path.unlink()


def export_game(
    bots: Bots,
    scenarios: ScenarioSource | Sequence[ScenarioSource],
    out: str | Path,
    target: str = "web",
    *,
    overwrite: bool = False,
    progress: Progress = silently,
) -> list[Path]:
    """Write an export into the folder `out`, and return its files. Any others there stay as they are."""
    if (system := match(target, BUILDS)) is None:
        raise unknown("target", target, BUILDS)
    folder, texts = Path(out).expanduser(), WEB_FILES if system == "web" else NATIVE_FILES
    if folder.is_dir() and any(folder.iterdir()) and not overwrite:
        raise InputError(f"{folder} is not empty; choose another folder, or pass --overwrite")
    for name in ("hexwar.data", *texts, *(build.file for build in BUILDS[system])):
        check_destination(folder / name, overwrite)
    named = _scenarios(scenarios)
    ruleset = find_ruleset(next(iter(named.values())).ruleset)
    policies = _policies(bots, ruleset.name)
    require_zig()
    data = pack(ruleset.name, named, policies)
    # The libraries go first, since Windows does not replace one that a running game has loaded.
    files: dict[str, bytes | str] = {**libraries_for(ruleset.name, system, progress), "hexwar.data": data}
    facts = {"version": version("hexwar-env"), "licence": metadata("hexwar-env")["License-Expression"]}
    values = types_of(ruleset) | facts | {"ruleset": ruleset.name, "bots": [*policies], "scenarios": [*named]}
    files |= {name: render(name.replace(".d.mts", ".d.ts"), **values) for name in texts}
    _write(folder, files)
    return [folder / name for name in sorted(files)]
