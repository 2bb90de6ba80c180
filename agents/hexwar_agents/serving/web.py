"""The protocol over HTTP, its OpenAPI pages, and the page to play on."""

import asyncio
import mimetypes
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

from anyio import CapacityLimiter, to_thread
from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from hexwar_agents.protocol.messages import (
    PROTOCOL,
    Message,
    RefusedError,
    read_json,
    read_message,
    refusal,
    too_large,
)
from hexwar_agents.serving.access import Access
from hexwar_agents.serving.schemas import definitions
from hexwar_agents.serving.service import OPERATIONS, Operation, Service, encoded
from hexwar_env.errors import FieldError
from hexwar_env.stopping import Condition, checkpoint, until

PAGE = Path(__file__).parent / "page"
PAGE_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}
SCHEMAS = "#/components/schemas/"
QUERY_KEYS = {"since": "integer", "briefed": "boolean"}
THREADS_A_QUEUE = 4
QUICK_TO_READ = 100_000  # bytes; a longer body is read off the event loop

mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and browsers then refuse modules


def make_app(service: Service, access: Access, stopping: Condition) -> FastAPI:
    """Once `stopping` holds, the requests in hand are given up."""
    app: FastAPI = FastAPIOffline(
        title="HexWar",
        version=str(PROTOCOL),
        description="Get a bot's decisions for a game that you keep, or let HexWar referee a battle.",
        redoc_url=None,
        exception_handlers={FieldError: _refuse, HTTPException: _refuse},
        swagger_ui_parameters={"validatorUrl": None, "defaultModelsExpandDepth": 0},
    )
    queues = defaultdict[object, CapacityLimiter](partial(CapacityLimiter, THREADS_A_QUEUE))
    for operation in OPERATIONS.values():
        app.add_api_route(
            operation.path,
            _endpoint(service, operation, queues, stopping),
            methods=[operation.verb],
            operation_id=operation.name,
            summary=operation.summary,
            tags=["We referee" if "battles" in operation.path else "You keep the game"],
            response_class=Response,
            openapi_extra=_documented(operation),
        )
    app.openapi = partial(_openapi, app.openapi, access)  # type: ignore[method-assign]
    app.add_route("/", _Page(directory=PAGE, html=True), include_in_schema=False)  # type: ignore[arg-type]
    app.mount("/page", _Page(directory=PAGE))
    app.add_middleware(_Gate, access=access)
    if access.origins:
        app.add_middleware(
            CORSMiddleware, allow_origins=access.origins, allow_methods=["*"], allow_headers=["*"]
        )
    return app


def _endpoint(
    service: Service, operation: Operation, queues: dict[object, CapacityLimiter], stopping: Condition
) -> Callable[[Request], Awaitable[Response]]:
    def read(request: Request, body: bytes) -> Message:
        data = read_json(body, operation.limit) if body else {}
        if data.get("type", operation.name) != operation.name:
            raise RefusedError("invalid", "type", f"must be {operation.name!r} at this address")
        return read_message(operation.request, data | dict(request.query_params) | request.path_params)

    def answer(message: Message, client_gone: Condition) -> bytes:
        with until(client_gone), until(stopping):
            checkpoint()
            return encoded(service.answer(operation.name, message))
        raise _given_up()

    async def endpoint(request: Request) -> Response:
        body = await _body(request, operation.limit)
        quick = len(body) < QUICK_TO_READ
        message = read(request, body) if quick else await to_thread.run_sync(read, request, body)
        queue = queues[service.queue_for(operation.name, message)]
        parting = asyncio.ensure_future(request.receive())  # after the body, only a disconnection can come
        try:
            return _json(
                await to_thread.run_sync(answer, message, parting.done, abandon_on_cancel=True, limiter=queue)
            )
        except asyncio.CancelledError:  # a user's agent has not come back, and the server waits no longer
            raise _given_up() from None
        finally:
            parting.cancel()

    return endpoint


def _given_up() -> RefusedError:
    return RefusedError("stopping", "body", "was given up, as the server is stopping")


async def _body(request: Request, limit: int) -> bytes:
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large(limit)
    body = bytearray()
    try:
        async for part in request.stream():
            body += part
            if len(body) > limit:
                raise too_large(limit)
    except ClientDisconnect:
        raise RefusedError("malformed", "body", "was cut short") from None
    return bytes(body)


def _json(content: bytes, status: int = 200) -> Response:
    return Response(content, status, {"cache-control": "no-store"}, "application/json")


async def _refuse(request: Request, error: Exception) -> Response:
    if not isinstance(error, FieldError):
        code = (
            "wrong_method" if isinstance(error, HTTPException) and error.status_code == 405 else "not_found"
        )
        error = RefusedError(code, "path", f"there is no {request.method} at this address; see /docs")
    refused = refusal(error)
    return _json(encoded(refused), refused.error.status)


class _Gate:
    """The page and the OpenAPI pages hold nothing secret, and a browser cannot send them a token."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] == "http":
            try:
                self.access.check(Headers(scope=scope), scope["path"].startswith("/v1"))
            except RefusedError as error:
                app = await _refuse(Request(scope), error)
        await app(scope, receive, send)


class _Page(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(PAGE_HEADERS)
        return response


def _documented(operation: Operation) -> dict[str, Any]:
    def content(name: str) -> dict[str, Any]:
        return {"content": {"application/json": {"schema": {"$ref": SCHEMAS + name}}}}

    refused = {"description": "Refused, and nothing has changed"} | content("Refusal")
    described: dict[str, Any] = {
        "responses": {"200": content(operation.reply.__name__), "4XX": refused},
        "parameters": [],
    }
    if "{battle}" in operation.path:
        described["parameters"].append(
            {"name": "battle", "in": "path", "required": True, "schema": {"type": "string"}}
        )
    for name, kind in QUERY_KEYS.items():
        if operation.verb == "GET" and name in operation.request.model_fields:
            described["parameters"].append({"name": name, "in": "query", "schema": {"type": kind}})
    if operation.verb == "POST":
        described["requestBody"] = {"required": True} | content(operation.request.__name__)
    return described


def _openapi(outline: Callable[[], dict[str, Any]], access: Access) -> dict[str, Any]:
    document = outline()
    if "components" not in document:
        document["components"] = {"schemas": definitions(SCHEMAS)}
        if access.token:
            document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
            document["security"] = [{"token": []}]
    return document
