import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from itertools import count
from typing import Any, Self, Unpack

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from ._errors import HyphelError, Unavailable, broken, refusal
from ._locate import Target
from ._operations import AsyncOperations
from ._wire import SOCKET, ChatStream, Options, Wire, decoded, rpc, rpc_result
from .types import ChatFields, Event, EventsFields, Reply


class AsyncHyphel(AsyncOperations):
    """Hyphel, for asyncio."""

    def __init__(self, **options: Unpack[Options]) -> None:
        self._wire = Wire(options)
        self._http = httpx.AsyncClient(trust_env=False)  # a proxy would see the token

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def stream_chat(self, message: str, **fields: Unpack[ChatFields]) -> AsyncIterator[str | Reply]:
        """Yield each piece of the reply's text, and last the whole answer."""
        stream = ChatStream()
        response = await self._send("POST /v1/chat", {**fields, "message": message, "stream": True}, True)
        async with aclosing(response):
            try:
                async for chunk in response.aiter_bytes():
                    for piece in stream.feed(chunk):
                        yield piece
            except httpx.TransportError as error:
                raise broken(error) from error
        if not stream.done:
            raise Unavailable("the reply was cut off")

    @asynccontextmanager
    async def events(self, **fields: Unpack[EventsFields]) -> AsyncIterator[AsyncIterator[Event]]:
        """Follow the changes. If the server goes, that raises Unavailable; go on with since."""
        target = await self._target()
        url, headers = self._wire.events_url(target, fields), self._wire.credentials(target)
        async with AsyncExitStack() as stack:
            try:
                connection = connect(url, additional_headers=headers, **SOCKET)
                socket = await stack.enter_async_context(connection)
            except InvalidStatus as error:
                raise refusal(error.response.status_code, bytes(error.response.body)) from None
            except (OSError, WebSocketException) as error:
                raise broken(error) from error
            yield _received(socket)

    async def mcp(self, method: str, params: Mapping[str, Any]) -> dict[str, Any]:
        """Make one MCP request, such as tools/list, and return its result."""
        return rpc_result(await self._call("POST /mcp", rpc(method, params)))

    async def _call(self, route: str, fields: dict[str, Any]) -> Any:
        return decoded(await self._send(route, fields, False))

    async def _target(self) -> Target:
        return self._wire.locator.known() or await asyncio.to_thread(self._wire.locator.find)

    async def _send(self, route: str, fields: dict[str, Any], stream: bool) -> httpx.Response:
        tries = count(1)
        while True:
            try:
                response = await self._http.send(self._wire.request(await self._target(), route, fields), stream=stream)
                if response.is_success:
                    return response
                raise refusal(response.status_code, await response.aread())
            except HyphelError as error:
                if not self._wire.retries(error, next(tries)):
                    raise
            except httpx.TransportError as error:
                if not self._wire.retries(error, next(tries)):
                    raise broken(error) from error


async def _received(socket: ClientConnection) -> AsyncIterator[Event]:
    try:
        while True:
            yield json.loads(await socket.recv())
    except WebSocketException as error:
        raise broken(error) from error
