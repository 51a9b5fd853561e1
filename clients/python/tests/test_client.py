import json
import time
from datetime import UTC, datetime, timedelta

import pytest

from hyphel import AsyncHyphel, Hyphel, HyphelError, Unavailable

OBOE, FLUTE = "The oboe is in the attic", "The flute is in the car"


def contents(found):
    return [result["memory"]["content"] for result in found["results"]]


def test_it_starts_a_server_and_acts_as_an_agent_unless_told_otherwise(home):
    client, said = Hyphel(agent="coder"), datetime(2026, 1, 2, 3, 4, 5)
    memory = client.remember(OBOE, said_at=said)
    assert (memory["source"]["kind"], memory["source"]["agent"]) == ("agent", "coder")
    assert datetime.fromisoformat(memory["said_at"]) == said.astimezone()
    assert client.remember("My name is Ines", layer="identity")["status"] == "proposed"
    lowered, claiming = Hyphel(url=home.url, token=home.token("owner")), Hyphel(token=home.token("agent"), role="owner")
    for other in client, lowered, claiming:
        with pytest.raises(HyphelError, match="only the owner") as refused:
            other.forget_memory(memory["id"])
        assert (refused.value.status, refused.value.code) == (403, "forbidden")
    Hyphel(role="owner").forget_memory(memory["id"])
    assert contents(client.recall("oboe")) == []


def test_its_scope_holds_for_each_call_and_moves_no_memory():
    atlas = Hyphel(user="ana", project="atlas")
    oboe, flute = atlas.remember(OBOE), atlas.remember(FLUTE, project="")
    assert atlas.edit_memory(flute["id"], tags=["music"])["project"] == ""
    assert contents(atlas.recall("oboe", user=None, from_="memories")) == [OBOE]
    assert contents(atlas.recall("oboe", project="other")) == []
    assert contents(Hyphel(project="atlas").recall("oboe")) == []
    assert atlas.list_memories(pinned=False, cursor=None, as_of=datetime.now(UTC) + timedelta(1))["total"] == 2
    assert atlas.link(oboe["id"], "supports", flute["id"])["from"] == oboe["id"]
    with pytest.raises(TypeError, match="usr is not an option"):
        Hyphel(usr="ana")


def test_an_unset_filter_does_not_widen_a_delete_and_an_export_comes_back_in():
    owner = Hyphel(role="owner")
    owner.remember(OBOE, layer="facts")
    with pytest.raises(HyphelError, match="tag: is empty"):
        owner.forget_memories(layer="facts", tag=None)
    archive = owner.export()
    assert owner.forget_memories(all=True)["deleted"] == 1
    owner.import_(archive)
    assert contents(owner.recall("oboe")) == [OBOE]


def test_events_end_with_their_server_and_go_on_from_a_seq_on_the_next(home):
    client = Hyphel()
    with client.events() as events:
        client.remember(OBOE)
        created = next(event for event in events if event["type"] == "memory.created")
        assert created["memory"]["content"] == OBOE
        home.run("stop")
        with pytest.raises(Unavailable):
            list(events)
    client.remember(FLUTE)
    with client.events(since=created["seq"]) as events:
        assert next(event for event in events if event["type"] == "memory.created")["memory"]["content"] == FLUTE
    with pytest.raises(HyphelError, match="Authorization"), Hyphel(token="wrong").events():
        pass


def test_events_that_were_left_unread_do_not_hold_up_closing():
    client = Hyphel()
    with client.events():
        for i in range(40):
            client.remember(f"Note {i}")
        left = time.monotonic()
    assert time.monotonic() - left < 8


def test_whatever_has_taken_a_dead_servers_port_is_not_sent_the_token(home, mock, monkeypatch):
    mock.script += [(200, {}, '{"instance": "another"}')] * 3
    home.data.mkdir()
    (home.data / "server.json").write_text(json.dumps({"url": mock.url, "instance": "gone"}))
    (home.data / "token").write_text("the-token")
    with pytest.raises(Unavailable, match="hyphel serve"):
        Hyphel(start=False).get_status()
    assert [(path, headers["Authorization"]) for path, headers, _ in mock.requests] == [("/healthz", None)]
    with pytest.raises(ValueError, match="needs a token"):
        Hyphel(url=mock.url)
    monkeypatch.setenv("HYPHEL_BINARY", str(home.data / "missing"))
    with pytest.raises(Unavailable, match="PATH"):
        Hyphel().get_status()


def test_a_proxy_in_the_environment_is_not_used(mock, monkeypatch):
    for name in "http_proxy", "ws_proxy":
        monkeypatch.setenv(name, mock.url)
    for name in "no_proxy", "NO_PROXY":
        monkeypatch.delenv(name, raising=False)
    with Hyphel() as client, client.events():
        client.get_status()
    assert mock.requests == []


def test_a_chat_streams_its_text_and_then_its_answer(mock):
    *pieces, answer = Hyphel().stream_chat("/help")
    assert "/help" in answer["reply"] == "".join(pieces)
    mock.script.append((200, {}, 'event: text\ndata: {"text": "Half"}\n\n'))
    with pytest.raises(Unavailable, match="cut off"):
        list(Hyphel(url=mock.url, token="any").stream_chat("Hello"))


@pytest.mark.anyio
async def test_the_async_client_writes_follows_streams_and_outlasts_a_restart(home):
    async with AsyncHyphel(project="atlas") as client:
        async with client.events() as events:
            memory = await client.remember(OBOE)
            created = await anext(event async for event in events if event["type"] == "memory.created")
        assert (created["id"], memory["project"]) == (memory["id"], "atlas")
        home.run("stop")
        assert contents(await client.recall("oboe")) == [OBOE]
        *pieces, answer = [piece async for piece in client.stream_chat("/help")]
        assert "/help" in answer["reply"] == "".join(pieces)
        with pytest.raises(HyphelError, match="only the owner"):
            await client.forget_memory(memory["id"])
