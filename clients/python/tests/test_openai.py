"""The proxy, as the official openai package sees it."""

import json

import openai
import pytest

from hyphel import Hyphel, Provider

QUESTION = {"role": "user", "content": "What does Sarah Chen play?"}
JSON = {"Content-Type": "application/json"}


def stream(*deltas, finish="stop"):
    choices = [{"index": 0, "delta": delta, "finish_reason": None} for delta in deltas]
    choices.append({"index": 0, "delta": {}, "finish_reason": finish})
    chunk = {"id": "1", "object": "chat.completion.chunk", "created": 1, "model": "small"}
    events = [json.dumps({**chunk, "choices": [choice]}) for choice in choices]
    return 200, {"Content-Type": "text/event-stream"}, "".join(f"data: {event}\n\n" for event in [*events, "[DONE]"])


@pytest.fixture
def llm(home, mock, monkeypatch):
    for name, value in {"URL": f"{mock.url}/v1", "MODEL": "small", "KEY": "the-key-of-the-model"}.items():
        monkeypatch.setenv(f"HYPHEL_LLM_{name}", value)
    owner = Hyphel(role="owner")
    owner.put_settings(llm_calls_per_day=0)  # so that only the proxy calls the model
    owner.remember("Sarah Chen plays the oboe", project="atlas")
    return openai.OpenAI(
        base_url=f"{home.url}/openai/v1",
        api_key=home.token("agent"),
        default_headers={"Hyphel-Project": "atlas"},
        http_client=openai.DefaultHttpxClient(trust_env=False),
    )


def logged():
    client = Hyphel(project="atlas")
    (conversation,) = client.list_conversations()["conversations"]
    return [turn["content"] for turn in client.list_turns(conversation["id"])["turns"]]


def test_a_streamed_chat_gets_context_and_is_logged_once_through_the_packages_retry(llm, mock):
    mock.script += [
        (429, {**JSON, "Retry-After-Ms": "1"}, '{"error": {"message": "slow down"}}'),
        stream({"role": "assistant", "content": "The "}, {"content": "oboe."}),
        stream({"content": "Any time."}),
    ]
    assert [model.id for model in llm.models.list()] == ["small"]
    chunks = llm.chat.completions.create(model="small", messages=[QUESTION], stream=True)
    assert [chunk.choices[0].delta.content for chunk in chunks] == ["The ", "oboe.", None]
    _, headers, sent = mock.requests[-1]
    assert "plays the oboe" in sent["messages"][0]["content"]
    assert headers["Authorization"] == "Bearer the-key-of-the-model"
    assert llm.api_key not in str(headers)

    history = [QUESTION, {"role": "assistant", "content": "The oboe."}, {"role": "user", "content": "Thanks"}]
    list(llm.chat.completions.create(model="small", messages=history, stream=True))
    assert logged() == [QUESTION["content"], "The oboe.", "Thanks", "Any time."]


def test_a_streamed_tool_call_is_run_by_a_provider_and_answered(llm, mock):
    head = {"index": 0, "id": "call_1", "type": "function", "function": {"name": "recall", "arguments": '{"que'}}
    tail = {"index": 0, "function": {"arguments": 'ry": "oboe"}'}}
    mock.script += [
        stream({"role": "assistant", "tool_calls": [head]}, {"tool_calls": [tail]}, finish="tool_calls"),
        (200, JSON, json.dumps({"choices": [{"message": {"role": "assistant", "content": "The oboe."}}]})),
    ]
    provider = Provider(Hyphel(project="atlas"))
    with llm.chat.completions.stream(model="small", messages=[QUESTION], tools=provider.tools()) as events:
        message = events.get_final_completion().choices[0].message
    (call,) = message.tool_calls
    result = provider.run_tool(call.function.name, call.function.arguments)
    assert "plays the oboe" in result
    history = [QUESTION, message, {"role": "tool", "tool_call_id": call.id, "content": result}]
    assert llm.chat.completions.create(model="small", messages=history).choices[0].message.content == "The oboe."
    assert logged() == [QUESTION["content"], "The oboe."]


def test_errors_of_the_model_and_of_hyphel_are_the_packages_own(llm, mock):
    mock.script.append((400, JSON, '{"error": {"message": "too long", "code": "context_length_exceeded"}}'))
    with pytest.raises(openai.BadRequestError) as refused:
        llm.chat.completions.create(model="small", messages=[QUESTION], stream=True)
    assert refused.value.code == "context_length_exceeded"
    with pytest.raises(openai.AuthenticationError, match="hyphel token create"):
        llm.with_options(api_key="sk-other").models.list()
