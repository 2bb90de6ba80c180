"""Who may talk to a server. Any web page can send requests to loopback, so Host and Origin are checked."""

import hmac
import re
from collections.abc import Sequence
from ipaddress import ip_address

from starlette.datastructures import Headers

from hexwar_agents.protocol.messages import RefusedError
from hexwar_env.errors import InputError
from hexwar_env.files.suggest import quote

SHORTEST_TOKEN = 16
AUTHORITY = r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::\d{1,5})?"
DEFAULT_PORTS = re.compile(r"(?:(http://.*):80|(https://.*):443)")
FORWARDING = "forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip"
GIVE_A_TOKEN = "give --token, or set HEXWAR_TOKEN"


def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_address(host) and ip_address(host).is_loopback)


def _is_local(name: str) -> bool:
    return is_loopback(name.removeprefix("::ffff:")) or name.endswith(".localhost")


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def _host_in(text: str, before: str = "") -> str:
    found = re.fullmatch(before + AUTHORITY, text)
    return (found["ipv6"] or found["name"]) if found else ""


def _came_from_afar(headers: Headers) -> bool:
    """A proxy may put its own name in `Host`, and tell of the client in another header."""
    told = ",".join(value for key in FORWARDING for value in headers.getlist(key)).lower().replace('"', "")
    parts = (part.strip().rpartition("=") for part in re.split("[,;]", told))
    names = (name for key, _, name in parts if name and key in ("", "for", "host"))
    return not all(_is_local(_host_in(name) or name) for name in names)


class Access:
    def __init__(
        self, host: str = "127.0.0.1", token: str | None = None, origins: Sequence[str] = ()
    ) -> None:
        self.host, self.token = host.strip().strip("[]").lower(), token
        if token is not None and not re.fullmatch(f"[!-~]{{{SHORTEST_TOKEN},}}", token):
            raise InputError(f"--token: give at least {SHORTEST_TOKEN} ASCII characters, with no space")
        if token is None and not is_loopback(self.host):
            raise InputError(f"--host {quote(host)} can be reached from other machines; {GIVE_A_TOKEN}")
        self.origins, self._names = list[str](), {"localhost", self.host}
        for typed in origins:
            origin = typed.strip().rstrip("/").lower()
            if not (name := _host_in(origin, r"[a-z][a-z0-9+.-]*://")):
                raise InputError(f"--allow-origin {quote(typed)}: write it as http://localhost:5173, no path")
            if token is None and not _is_local(name):
                raise InputError(f"--allow-origin {quote(typed)} lets other machines in; {GIVE_A_TOKEN}")
            usual = DEFAULT_PORTS.fullmatch(origin)  # which browsers leave out
            self.origins.append(usual[1] or usual[2] if usual else origin)
            self._names.add(name)

    def check(self, headers: Headers, needs_token: bool) -> None:
        """A name that we were not given may be an attacker's, pointed at this machine. An address cannot."""
        authority, origin = headers.get("host", "").lower(), headers.get("origin")
        name = _host_in(authority)
        if not (name in self._names or (is_loopback(name) if is_loopback(self.host) else _is_address(name))):
            raise RefusedError("forbidden", "Host", f"{quote(authority)} is not a name of this server")
        if origin is not None and origin.lower() not in (f"http://{authority}", *self.origins):
            fault = f"{quote(origin)} may not use this server; start it with --allow-origin"
            raise RefusedError("forbidden", "Origin", fault)
        if self.token is None and _came_from_afar(headers):
            fault = f"a proxy passed this on from another machine; to start a server for that, {GIVE_A_TOKEN}"
            raise RefusedError("forbidden", "Host", fault)
        if needs_token and self.token is not None:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not hmac.compare_digest(given.encode(), self.token.encode()):
                raise RefusedError("no_token", "Authorization", "send `Bearer` and the server's token")
