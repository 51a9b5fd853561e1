"""Hyphel's MCP server, as the official Python SDK sees it. The SDK checks each result against its tool's schema."""

import os

import pytest
from mcp import Client, StdioServerParameters
from mcp.client.oauth import BearerAuth

from hyphel import Hyphel, Provider


def over_stdio(home, mode):
    command = StdioServerParameters(command=home.binary, args=["mcp", "--project", "atlas"], env=dict(os.environ))
    return Client(command, mode=mode)


def over_http(home, mode):
    return Client(f"{home.url}/mcp?project=atlas", auth=BearerAuth(home.token("agent")), mode=mode)


@pytest.mark.anyio
@pytest.mark.parametrize("mode", ["auto", "legacy"])
@pytest.mark.parametrize("connect", [over_stdio, over_http])
async def test_it_uses_every_tool_the_prompt_and_the_resource(home, connect, mode):
    owner = Hyphel(role="owner")
    name = owner.remember("My name is Ines", layer="identity")
    Provider(owner).observe("I saw a quokka", None)
    async with connect(home, mode) as client:
        assert (client.protocol_version >= "2026-07-28") == (mode == "auto")
        unused = {tool.name for tool in (await client.list_tools()).tools}

        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            unused.discard(tool)
            return result.structured_content

        oboe = await call("remember", content="Sarah Chen plays the oboe")
        reeds = await call("remember", content="Reeds come from Lyon", importance=0.9)
        assert (oboe["memory"]["source"], oboe["memory"]["project"]) == ("agent", "atlas")
        link = {"from": reeds["id"], "type": "elaborates", "to": oboe["id"]}
        await call("link_memories", **link)
        assert (await call("read_memory", id=oboe["id"]))["links"] == [link]
        assert (await call("recall", query="oboe"))["memories"][0]["id"] == oboe["id"]
        flute = await call("update_memory", id=oboe["id"], content="Sarah Chen plays the flute")
        assert [m["id"] for m in (await call("explore_entity", name="Sarah Chen"))["memories"]] == [flute["id"]]
        assert "flute" in (await call("get_context", message="What does Sarah Chen play?"))["text"]
        assert (await call("ask", question="What is my blood type?"))["answered"] is False
        assert not (await call("query_graph", match=[{"from": "?s", "label": "sister_of", "to": "me"}]))["rows"]
        assert (await call("search_past_conversations", query="quokka"))["turns"][0]["content"] == "I saw a quokka"
        assert (await call("forget", id=flute["id"]))["memory"]["lifecycle"] == "archived"
        assert (await call("forget", id=name["id"]))["status"] == "proposed"
        assert unused == set()

        assert (await client.call_tool("recall", {"question": "oboe"})).is_error
        assert [prompt.name for prompt in (await client.list_prompts()).prompts] == ["interview"]
        assert "\n1. " in (await client.get_prompt("interview", {"topic": "goals"})).messages[0].content.text
        (identity,) = (await client.list_resources()).resources
        assert "Ines" in (await client.read_resource(identity.uri)).contents[0].text
