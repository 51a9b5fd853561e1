import inspect
import json

import pytest

from hyphel import AsyncHyphel, AsyncProvider, Hyphel, HyphelError, Provider

pytestmark = [
    pytest.mark.anyio,
    pytest.mark.parametrize(("client", "provider"), [(Hyphel, Provider), (AsyncHyphel, AsyncProvider)]),
]


async def got(value):
    return await value if inspect.isawaitable(value) else value


async def test_it_gives_context_and_logs_what_was_said(client, provider):
    owner = Hyphel(role="owner")
    owner.remember("Sarah Chen plays the oboe")
    memory = provider(client(), "a/b ?é")
    assert "plays the oboe" in await got(memory.get_context("What does Sarah Chen play?"))
    for exchange in ("What does she play?", "The oboe."), ("Thanks", None), (" ", None):
        await got(memory.observe(*exchange))
    owner.put_settings(memory_enabled=False)
    assert await got(memory.get_context("What does Sarah Chen play?")) == ""
    await got(memory.observe("Off the record", "Of course."))
    said = [f"{turn['role']}: {turn['content']}" for turn in owner.list_turns("a/b ?é")["turns"]]
    assert said == ["user: What does she play?", "assistant: The oboe.", "user: Thanks"]


async def test_it_runs_a_models_calls_and_words_their_mistakes(client, provider):
    memory = provider(client(user="ana", project="atlas", agent="bot"))
    tools = {tool["function"]["name"]: tool for tool in await got(memory.tools())}
    assert tools["remember"]["type"] == "function"
    assert tools["remember"]["function"]["parameters"]["required"] == ["content"]
    stored = json.loads(await got(memory.run_tool("remember", '{"content": "Sarah Chen plays the oboe"}')))
    found = Hyphel(user="ana").get_memory(stored["id"])
    assert (found["project"], found["source"]["agent"]) == ("atlas", "bot")
    for name, arguments, words in ("recall", {}, "query"), ("recall", '{"query": "cu', "JSON"), ("fly", "", "fly"):
        text = await got(memory.run_tool(name, arguments))
        assert text.startswith("Error: ")
        assert words in text
    with pytest.raises(HyphelError, match="Authorization"):
        await got(provider(client(token="wrong")).run_tool("recall", {"query": "oboe"}))
