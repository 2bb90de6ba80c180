"""Turns the words that name an agent into the agent."""

import hashlib
import inspect
import re
import sys
from importlib import import_module
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, cast

import hexwar_agents  # its Bot is imported on first use, since onnx is slow to
from hexwar_agents.agents.sampling import Sampling
from hexwar_agents.agents.search import Search
from hexwar_agents.agents.shipped import LEVELS, SHIPPED
from hexwar_env.agent import AgentSource, as_agent
from hexwar_env.agents.protocols import Agent, Scorer, is_agent
from hexwar_env.errors import InputError
from hexwar_env.files.suggest import advice, match, nearest, quote
from hexwar_env.tactics.bots import BotFile
from hexwar_env.tactics.tactic import Tactic

SEARCH = re.compile(r"search\s*(?:@(?P<budget>[^:]*))?(?::(?P<base>.*))?", re.IGNORECASE | re.DOTALL)
LEVEL = re.compile(rf"(?P<level>{'|'.join(LEVELS)})\s*:(?P<base>.*)", re.IGNORECASE | re.DOTALL)
SAMPLE = re.compile(r"sample\s*(?:@(?P<temperature>[^:]*))?:(?P<base>.*)", re.IGNORECASE | re.DOTALL)
NAMED = re.compile(r"([\w -]+)=(.+)", re.DOTALL)
BUILT_ON = re.compile(rf"^((search[^:]*|sample[^:]*|{'|'.join(LEVELS)})\s*:\s*)+", re.IGNORECASE)
BUDGET = re.compile(r"(?P<simulations>[0-9]{1,9})|(?P<milliseconds>[0-9]{1,9}(\.[0-9]{1,9})?) ?ms")
KINDS = (
    "a tactic's name or file, a bot's name or .onnx file, search:SPEC, easy:SPEC, sample:SPEC, "
    "py:FILE.py:CLASS, or cmd:PROGRAM"
)


def runs_code(spec: object) -> bool:
    """Such a spec counts only on the command line or in Python: refuse it in any file or request."""
    return isinstance(spec, str) and spec.strip().lower().startswith(("py:", "cmd:"))


def name_and_spec(entry: str) -> tuple[str, str]:
    """From NAME=SPEC, or a spec alone. A name never gives away a path."""
    if named := NAMED.fullmatch(entry := entry.strip()):
        return named[1].strip(), named[2]
    if runs_code(entry):
        return Path(re.split(r"[:\s]+", entry)[-1].strip("'\"")).stem, entry
    path = BUILT_ON.sub("", entry)
    prefix = entry.removesuffix(path)
    file = Path(path)
    stem = file.resolve().parent.name if file.name == "bot.onnx" else file.stem if file.is_file() else path
    return prefix + stem, entry


def load_agent(spec: AgentSource, ruleset: str | None = None) -> Agent:
    """The agent that `spec` names; an agent stands for itself. One that cannot play `ruleset` is refused."""
    agent = _find(spec.strip() if isinstance(spec, str) and not isinstance(spec, BotFile) else spec)
    as_agent(agent, ruleset)
    return cast(Agent, agent)


def _find(spec: AgentSource) -> Agent | Scorer:
    if is_agent(spec):
        return spec
    if isinstance(spec, BotFile):
        return hexwar_agents.Bot(spec.data, name=spec.path.name)
    if isinstance(spec, str) and spec.lower().startswith("py:"):
        return _from_python(spec)
    if isinstance(spec, str) and spec.lower().startswith("cmd:"):
        from hexwar_agents.agents.program import Program

        return Program(spec[len("cmd:") :])
    if isinstance(spec, str) and (name := match(spec, SHIPPED)):
        return SHIPPED[name].make()
    if isinstance(spec, str) and (parts := LEVEL.fullmatch(spec)):
        return _level(parts)
    if isinstance(spec, str) and (parts := SEARCH.fullmatch(spec)):
        return _search(parts)
    if isinstance(spec, str) and (parts := SAMPLE.fullmatch(spec)):
        return _sampling(parts)
    if isinstance(spec, str | Path):
        if Path(spec).suffix.lower() == ".onnx":
            return hexwar_agents.Bot(spec)
        if not spec or re.match(r"[A-Za-z]{2,}:", str(spec)) or Path(spec).suffix in (".py", ".zip", ".pt"):
            raise InputError(f"{quote(spec)} names no agent; give {KINDS}")
    try:
        return Tactic(spec)  # type: ignore[arg-type]
    except InputError:
        if isinstance(spec, str | Path) and len(str(spec)) < 255 and (bot := Path(spec, "bot.onnx")).exists():
            raise InputError(f"{quote(spec)} is a run's folder; name its bot, {bot}") from None
        if isinstance(spec, str) and spec.isalpha() and (close := nearest(spec, [*SHIPPED, "search"])):
            raise InputError(f"{quote(spec)} names no agent; did you mean {close!r}?") from None
        raise


def _level(parts: re.Match[str]) -> Agent:
    if runs_code(base := parts["base"].strip()) or LEVEL.fullmatch(base):
        raise InputError(f"{quote(parts[0])}: a level builds on a tactic or a bot, as in easy:sniper")
    return LEVELS[parts["level"].lower()](_find(base), parts[0])


def _sampling(parts: re.Match[str]) -> Agent:
    base = parts["base"].strip()
    if runs_code(base) or SAMPLE.fullmatch(base) or LEVEL.fullmatch(base):
        raise InputError(f"{quote(parts[0])}: sample builds on a tactic or a bot, as in sample@0.5:veteran")
    try:
        temperature = 1.0 if parts["temperature"] is None else float(parts["temperature"])
    except ValueError:
        raise InputError(f"{quote(parts[0])}: expected a temperature, as in sample@0.5:SPEC") from None
    return Sampling(_find(base), temperature, parts[0])


def _search(parts: re.Match[str]) -> Agent:
    base = "tactician" if parts["base"] is None else parts["base"].strip()
    if runs_code(base) or any(kind.fullmatch(base) for kind in (SEARCH, LEVEL, SAMPLE)):
        raise InputError(f"{quote(parts[0])}: search builds on a tactic or a bot, as in search:tactician")
    if parts["budget"] is None:
        return Search(_find(base), name=parts[0])
    if not (budget := BUDGET.fullmatch(parts["budget"].strip().lower())):
        raise InputError(f"{quote(parts[0])}: expected a budget, as in search@200:SPEC or search@50ms:SPEC")
    if budget["simulations"]:
        return Search(_find(base), int(budget["simulations"]), name=parts[0])
    return Search(_find(base), milliseconds=float(budget["milliseconds"]), name=parts[0])


def find_in_python(spec: str) -> Any:
    """What py:FILE.py:NAME or py:PACKAGE.MODULE:NAME names. This runs the file."""
    source, _, name = (part.strip() for part in spec[len("py:") :].rpartition(":"))
    is_file = source.lower().endswith(".py")
    if not name.isidentifier() or not (is_file or all(map(str.isidentifier, source.split(".")))):
        raise InputError(f"{quote(spec)}: expected py:FILE.py:CLASS or py:PACKAGE.MODULE:CLASS")
    module = _run_file(Path(source).expanduser()) if is_file else _import(source)
    if not hasattr(module, name):
        names = [key for key, value in vars(module).items() if isinstance(value, type | FunctionType)]
        raise InputError(f"{source} has no class or function {name!r}; {advice(name, names)}")
    return getattr(module, name)


def _from_python(spec: str) -> Agent | Scorer:
    maker = find_in_python(spec)
    source, _, name = (part.strip() for part in spec[len("py:") :].rpartition(":"))
    try:
        inspect.signature(maker).bind()
    except (TypeError, ValueError):
        raise InputError(f"{source}: {name} must be a class that can be made with no arguments") from None
    if not is_agent(agent := maker()):
        raise InputError(f"{source}: {name} has no method act(battle), so it is no agent")
    return agent


def _import(name: str) -> ModuleType:
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise  # the module is there, and one of its own imports is not
        raise InputError(f"no module {name!r} is installed; for a file, write py:{name}.py:CLASS") from None


def _run_file(path: Path) -> ModuleType:
    """As `python FILE` would, the file may import its neighbours."""
    if not path.is_file():
        raise InputError(
            f"{path}: no such file; {advice(path.name, (f.name for f in path.parent.glob('*.py')))}"
        )
    path = path.resolve()
    source = path.read_bytes()
    name = f"hexwar_user_{hashlib.sha256(bytes(path) + source).hexdigest()[:16]}"
    if name not in sys.modules:
        if str(path.parent) not in sys.path:
            sys.path.append(str(path.parent))
        sys.modules[name] = module = ModuleType(name)
        module.__file__ = str(path)
        try:
            exec(compile(source, path, "exec"), vars(module))  # not imported: a quick edit can outrun a .pyc
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]
