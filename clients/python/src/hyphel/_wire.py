"""What the two clients share: everything but the waiting."""

import json
import os
from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal, TypedDict
from urllib.parse import quote

import httpx

from ._errors import HyphelError
from ._locate import Locator, Target
from .types import Reply

# A request that surely had no effect is sent again, to the server that has taken over.
TRIES = 4

# A proxy would see the token. With a bound on its queue, a websocket that has unread
# events does not hear the server's goodbye, and takes ten seconds to close.
SOCKET: Mapping[str, Any] = {"proxy": None, "max_size": None, "max_queue": None}


class Options(TypedDict, total=False):
    user: str
    """Whose memory. The default is HYPHEL_USER, or me."""
    project: str
    """The default is HYPHEL_PROJECT, or global."""
    agent: str
    """The name to read and write under."""
    role: Literal["reader", "agent", "owner"]
    """The most that the client may do, whatever its token. The default is agent."""
    data: str | os.PathLike[str]
    """The data directory whose server to use. The default is HYPHEL_DATA, or ~/.hyphel."""
    start: bool
    """Whether to start a server if none runs. The default is true."""
    url: str
    """A server to use in place of the data directory's. It needs a token."""
    token: str
    """The default is the one in the data directory."""
    timeout: float | None
    """The seconds that the server may stay silent. The default is 120."""


class Wire:
    def __init__(self, options: Options) -> None:
        if unknown := options.keys() - Options.__annotations__.keys():
            raise TypeError(f"{min(unknown)} is not an option; they are {', '.join(Options.__annotations__)}")
        self.locator = Locator(
            options.get("url"), options.get("token"), options.get("data"), options.get("start", True)
        )
        self.timeout = options.get("timeout", 120.0)
        self._role = options.get("role") or "agent"
        scope = {
            "user": options.get("user", os.environ.get("HYPHEL_USER")),
            "project": options.get("project", os.environ.get("HYPHEL_PROJECT")),
            "agent": options.get("agent"),
        }
        self._scope = {name: value for name, value in scope.items() if value}

    def credentials(self, target: Target) -> dict[str, str]:
        return {"Authorization": f"Bearer {target.token}", "Hyphel-Role": self._role}

    def request(self, target: Target, route: str, given: Mapping[str, Any]) -> httpx.Request:
        method, path = route.split()
        fields = {name.removesuffix("_"): value for name, value in given.items()}
        for name, value in self._scope.items():
            if fields.get(name) is None and (name, method) != ("project", "PATCH"):  # there it would move the memory
                fields[name] = value
        for name in [name for name in fields if f"{{{name}}}" in path]:
            path = path.replace(f"{{{name}}}", quote(fields.pop(name), safe="").replace(".", "%2E"))
        headers = {**self.credentials(target), "Accept": "application/json, text/event-stream"}
        body = fields.pop("body", None)
        if body is None and method not in ("GET", "DELETE"):
            body, fields = fields, {}
        if isinstance(body, dict):
            body, headers["Content-Type"] = json.dumps(body, default=_time).encode(), "application/json"
        # None goes as an empty value: left out, a filter would widen a delete.
        query = {name: _time(value) if isinstance(value, datetime) else value for name, value in fields.items()}
        waits = {"timeout": httpx.Timeout(self.timeout).as_dict()}
        return httpx.Request(method, target.url + path, params=query, headers=headers, content=body, extensions=waits)

    def events_url(self, target: Target, fields: Mapping[str, Any]) -> str:
        return "ws" + str(self.request(target, "GET /v1/events", fields).url).removeprefix("http")

    def retries(self, error: Exception, tries: int) -> bool:
        unserved = isinstance(error, httpx.ConnectError) or (isinstance(error, HyphelError) and error.code == "closing")
        if unserved:
            self.locator.forget()
        return unserved and not self.locator.fixed and tries < TRIES


def _time(value: object) -> str:
    if not isinstance(value, datetime):
        raise TypeError(f"a {type(value).__name__} cannot be sent as JSON")
    return (value if value.tzinfo else value.astimezone()).isoformat()


def decoded(response: httpx.Response) -> Any:
    is_json = response.headers.get("Content-Type", "").startswith("application/json")
    return response.json() if is_json else response.content


def rpc(method: str, params: Mapping[str, Any]) -> dict[str, Any]:
    return {"body": {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}}


def rpc_result(answer: Any) -> dict[str, Any]:
    if "error" in answer:
        raise HyphelError(answer["error"]["message"], "mcp")
    return dict(answer["result"])


class ChatStream:
    """Reads server-sent events. It takes bytes, since a text's lines also end at U+0085."""

    def __init__(self) -> None:
        self._unread = b""
        self.done = False

    def feed(self, chunk: bytes) -> list[str | Reply]:
        *events, self._unread = (self._unread + chunk).split(b"\n\n")
        pieces: list[str | Reply] = []
        for event in events:
            name, _, data = event.removeprefix(b"event: ").partition(b"\ndata: ")
            body = json.loads(data)
            if name == b"error":
                raise HyphelError(body["error"]["message"], body["error"]["code"])
            self.done = name == b"done"
            pieces.append(body if self.done else body["text"])
        return pieces
