"""Starting a server, and stopping it at Ctrl-C."""

import gc
import socket
from collections.abc import Callable
from ipaddress import ip_address

import uvicorn

from hexwar_agents.serving.access import Access, is_loopback
from hexwar_agents.serving.service import Service
from hexwar_agents.serving.web import make_app
from hexwar_env.errors import InputError

MOST_CONNECTIONS = 1024
PARTING_SECONDS = 1
IDLE_SECONDS = 75  # longer than clients keep a connection, so that we never close one as it is used


def listen(host: str, port: int) -> socket.socket:
    """Port 0 is any that is free."""
    try:
        family, *_, address = socket.getaddrinfo("127.0.0.1" if host == "localhost" else host, port)[0]
        listener = socket.create_server(address, family=family, backlog=MOST_CONNECTIONS)
    except (OSError, UnicodeError) as error:
        raise InputError(
            f"cannot listen on {host}, port {port} ({error}); try another --port or --host"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms for an ACK
    return listener


def address_of(listener: socket.socket) -> str:
    """Where a browser on this machine finds it."""
    host, port = listener.getsockname()[:2]
    if not is_loopback(host) and ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def server_for(service: Service, access: Access) -> uvicorn.Server:
    config = uvicorn.Config(
        make_app(service, access, lambda: server.should_exit),
        log_level="warning",
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        limit_concurrency=MOST_CONNECTIONS,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=PARTING_SECONDS,
    )
    server: uvicorn.Server = uvicorn.Server(config)
    return server


def run(server: uvicorn.Server, listener: socket.socket, announce: Callable[[], None]) -> None:
    """From `announce` on, Ctrl-C asks the server to stop, and never breaks into its start."""
    gc.freeze()  # a full collection of all that is imported would stall a request for 100 ms
    with server.capture_signals():
        announce()
        server.run([listener])
