"""A real server on loopback, in a thread of the test's own process."""

import json
import threading
from contextlib import closing, contextmanager
from functools import cache
from http.client import HTTPConnection

from jsonschema import Draft202012Validator

from hexwar_agents.serving import running
from hexwar_agents.serving.access import Access
from hexwar_agents.serving.offer import Offer
from hexwar_agents.serving.schemas import protocol_schema
from hexwar_agents.serving.service import Service
from tests.playing import RULESETS, sample


class Client:
    def __init__(self, address):
        self.address, self.connection = address, HTTPConnection(address.removeprefix("http://"), timeout=120)

    def close(self):
        self.connection.close()

    def send(self, verb, path, body=None, headers=None):
        """The status and the reply."""
        self.connection.request(
            verb, path, json.dumps(body).encode() if isinstance(body, dict) else body, headers or {}
        )
        self.response = self.connection.getresponse()
        content = self.response.read()
        return self.response.status, json.loads(content) if content[:1] == b"{" else content

    def call(self, verb, path, body=None):
        status, reply = self.send(verb, f"/v1{path}", body)
        assert status == 200, reply
        return reply

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, **keys):
        return self.call("POST", path, keys)

    def change(self, state, what, **keys):
        return self.post(f"/battles/{state['battle']}/{what}", revision=state["revision"], **keys)

    def refusal(self, path, **keys):
        status, reply = self.send("POST", f"/v1{path}", keys)
        assert reply["error"]["status"] == status
        assert reply["error"]["field"] in reply["error"]["message"]
        return status, reply["error"]["field"]


@contextmanager
def hosted(bots=("tactician", "random"), scenarios=None, shelf=None, vault=None, **access):
    """Yields a client of a new server."""
    offer = Offer(bots, scenarios or [*map(sample, RULESETS), "duel", "patrol"])
    server = running.server_for(Service(offer, shelf, vault), Access(**access))
    with running.listen("127.0.0.1", 0) as listener, closing(Client(running.address_of(listener))) as client:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield client
        finally:
            server.should_exit = True
            thread.join()


@cache
def _validator(operation, part):
    schema = protocol_schema()
    return Draft202012Validator(schema | schema["operations"][operation][part])


def conforming(operation, reply, part="reply"):
    _validator(operation, part).validate(reply)
    return reply
