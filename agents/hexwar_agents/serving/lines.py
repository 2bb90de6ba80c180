"""The protocol on standard streams: a line of JSON for each request, and one for its reply."""

from collections.abc import Iterator
from typing import IO

from hexwar_agents.protocol.messages import RefusedError, read_json, read_message, refusal, too_large
from hexwar_agents.serving.service import OPERATIONS, Service, encoded
from hexwar_env.errors import FieldError
from hexwar_env.files.suggest import unknown

LONGEST_LINE = max(operation.limit for operation in OPERATIONS.values())


def serve_lines(service: Service, requests: IO[bytes], replies: IO[bytes]) -> None:
    """Until the input ends. A bad line gets an error line."""
    for line in _lines(requests):
        replies.write(answer_line(service, line) + b"\n")
        replies.flush()


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    while line := stream.readline(LONGEST_LINE + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):  # too long a line is skipped without being held
            rest = stream.readline(LONGEST_LINE)
        if len(line) > LONGEST_LINE or not line.isspace():
            yield line


def answer_line(service: Service, line: bytes) -> bytes:
    given = None
    try:
        data = read_json(line, LONGEST_LINE)
        given, name = data.get("id"), data.get("type", "decide")
        if not isinstance(name, str) or name not in OPERATIONS:
            raise RefusedError("invalid", "type", str(unknown("type", name, OPERATIONS)))
        if len(line) > OPERATIONS[name].limit:
            raise too_large(OPERATIONS[name].limit)
        return encoded(service.answer(name, read_message(OPERATIONS[name].request, data)))
    except FieldError as error:
        refused = refusal(error)
        if type(given) is int or (isinstance(given, str) and given.isprintable()):
            refused.id = given
        return encoded(refused)
