import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from typing import Any, Self, Unpack

import httpx
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from ._errors import HyphelError, Unavailable, broken, refusal
from ._locate import Target
from ._operations import Operations
from ._wire import SOCKET, ChatStream, Options, Wire, decoded, rpc, rpc_result
from .types import ChatFields, Event, EventsFields, Reply


class Hyphel(Operations):
    """A client of the local server, acting as an agent unless it is given another role."""

    def __init__(self, **options: Unpack[Options]) -> None:
        self._wire = Wire(options)
        self._http = httpx.Client(trust_env=False)  # a proxy would see the token

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def stream_chat(self, message: str, **fields: Unpack[ChatFields]) -> Iterator[str | Reply]:
        """Yield each piece of the reply's text, and last the whole answer."""
        stream = ChatStream()
        with closing(self._send("POST /v1/chat", {**fields, "message": message, "stream": True}, True)) as response:
            try:
                for chunk in response.iter_bytes():
                    yield from stream.feed(chunk)
            except httpx.TransportError as error:
                raise broken(error) from error
        if not stream.done:
            raise Unavailable("the reply was cut off")

    @contextmanager
    def events(self, **fields: Unpack[EventsFields]) -> Iterator[Iterator[Event]]:
        """Follow the changes. If the server goes, that raises Unavailable; go on with since."""
        target = self._target()
        url, headers = self._wire.events_url(target, fields), self._wire.credentials(target)
        with ExitStack() as stack:
            try:
                socket = stack.enter_context(connect(url, additional_headers=headers, **SOCKET))
            except InvalidStatus as error:
                raise refusal(error.response.status_code, bytes(error.response.body)) from None
            except (OSError, WebSocketException) as error:
                raise broken(error) from error
            yield _received(socket)

    def mcp(self, method: str, params: Mapping[str, Any]) -> dict[str, Any]:
        """Make one MCP request, such as tools/list, and return its result."""
        return rpc_result(self._call("POST /mcp", rpc(method, params)))

    def _call(self, route: str, fields: dict[str, Any]) -> Any:
        return decoded(self._send(route, fields, False))

    def _target(self) -> Target:
        return self._wire.locator.known() or self._wire.locator.find()

    def _send(self, route: str, fields: dict[str, Any], stream: bool) -> httpx.Response:
        tries = count(1)
        while True:
            try:
                response = self._http.send(self._wire.request(self._target(), route, fields), stream=stream)
                if response.is_success:
                    return response
                raise refusal(response.status_code, response.read())
            except HyphelError as error:
                if not self._wire.retries(error, next(tries)):
                    raise
            except httpx.TransportError as error:
                if not self._wire.retries(error, next(tries)):
                    raise broken(error) from error


def _received(socket: ClientConnection) -> Iterator[Event]:
    try:
        while True:
            yield json.loads(socket.recv())
    except WebSocketException as error:
        raise broken(error) from error
