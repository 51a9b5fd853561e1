"""Memory for a model's loop: context before a call, the turns after it, and tools in between."""

import json
from collections.abc import Mapping
from typing import Any
from uuid import uuid4

from ._async_client import AsyncHyphel
from ._client import Hyphel
from ._errors import HyphelError
from .types import LogTurnsTurns

Arguments = str | Mapping[str, Any]


class Provider:
    """The memory of one conversation, which is a new one unless it is named."""

    def __init__(self, client: Hyphel, conversation: str | None = None) -> None:
        self.client = client
        self.conversation = conversation or str(uuid4())

    def get_context(self, message: str) -> str:
        """Return the block for the system prompt. It is empty while memory is off."""
        return self.client.get_context(message)["text"]

    def observe(self, message: str | None, reply: str | None) -> None:
        """Log the user's message and the model's reply, for Hyphel to learn from."""
        if turns := _turns(message, reply):
            self.client.log_turns(self.conversation, turns)

    def tools(self) -> list[Any]:
        """Return the MCP tools as definitions for OpenAI-style function calling."""
        return _functions(self.client.mcp("tools/list", {}))

    def run_tool(self, name: str, arguments: Arguments) -> str:
        """Run a model's call, and return the text to answer with. If the call was wrong, that says how."""
        try:
            return _text(self.client.mcp("tools/call", _tool_call(name, arguments)))
        except HyphelError as error:
            return _correction(error)


class AsyncProvider:
    """Provider, for asyncio."""

    def __init__(self, client: AsyncHyphel, conversation: str | None = None) -> None:
        self.client = client
        self.conversation = conversation or str(uuid4())

    async def get_context(self, message: str) -> str:
        """Return the block for the system prompt. It is empty while memory is off."""
        return (await self.client.get_context(message))["text"]

    async def observe(self, message: str | None, reply: str | None) -> None:
        """Log the user's message and the model's reply, for Hyphel to learn from."""
        if turns := _turns(message, reply):
            await self.client.log_turns(self.conversation, turns)

    async def tools(self) -> list[Any]:
        """Return the MCP tools as definitions for OpenAI-style function calling."""
        return _functions(await self.client.mcp("tools/list", {}))

    async def run_tool(self, name: str, arguments: Arguments) -> str:
        """Run a model's call, and return the text to answer with. If the call was wrong, that says how."""
        try:
            return _text(await self.client.mcp("tools/call", _tool_call(name, arguments)))
        except HyphelError as error:
            return _correction(error)


def _turns(message: str | None, reply: str | None) -> list[LogTurnsTurns]:
    both: list[LogTurnsTurns] = [
        {"role": "user", "content": message or ""},
        {"role": "assistant", "content": reply or ""},
    ]
    return [turn for turn in both if turn["content"].strip()]


def _functions(listed: dict[str, Any]) -> list[Any]:
    return [
        {
            "type": "function",
            "function": {"name": tool["name"], "description": tool["description"], "parameters": tool["inputSchema"]},
        }
        for tool in listed["tools"]
    ]


def _tool_call(name: str, arguments: Arguments) -> dict[str, Any]:
    try:
        given = json.loads(arguments or "{}") if isinstance(arguments, str) else dict(arguments)
    except ValueError:
        raise HyphelError("the arguments must be a JSON object", "mcp") from None
    return {"name": name, "arguments": given}


def _text(result: dict[str, Any]) -> str:
    text = "\n".join(part["text"] for part in result["content"])
    return f"Error: {text}" if result.get("isError") else text


def _correction(error: HyphelError) -> str:
    if error.code != "mcp":  # then it is not the model's to mend
        raise error
    return f"Error: {error}"
