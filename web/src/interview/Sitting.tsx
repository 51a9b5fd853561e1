import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useSubmission } from "../lib/act";
import { get, path, post } from "../lib/api";
import type { Memory } from "../lib/types";
import { useQuery } from "../lib/useQuery";
import { Field } from "../parts/Field";
import { Heading } from "../parts/Heading";
import { Meter } from "../parts/Meter";
import { Problem } from "../parts/Problem";
import { Veil } from "../parts/Veil";
import type { Question, Session } from "./session";

function Answer({ title, answer }: { title: string; answer: Question["answer"] }): VNode | null {
  return answer.length > 0 ? (
    <div class="callout calm">
      <p class="muted small">{title}</p>
      {answer.map((memory) => (
        <p key={memory.id}>
          <Veil id={memory.id} sensitive={memory.sensitive} text={memory.content} />
        </p>
      ))}
    </div>
  ) : null;
}

/** One session, a question at a time. */
export function Sitting({ id }: { id: string }): VNode {
  const address = path`/v1/interviews/${id}`;
  const [text, setText] = useState("");
  // From the first key on, the question on show is this page's own choice.
  const [own, setOwn] = useState<number>();
  const [stored, setStored] = useState<Memory[]>([]);
  const { data: session, error: readError } = useQuery(() => get<Session>(address, { project: "" }), own, ["memory", "tick"]);
  const { busy, error, run } = useSubmission();
  const position = own ?? session?.position ?? 0;
  const question = session?.questions[position];
  const arrive = (at: number, memories: Memory[]): void => {
    setOwn(at);
    setStored(memories);
    setText("");
  };
  const move = (to: number): (() => void) => run(async () => arrive((await post<Session>(`${address}/position`, { position: to })).position, []));
  const save = run(async () => {
    const outcome = await post<{ session: Session; memories: Memory[]; asks?: boolean }>(`${address}/answers`, { question: question?.id, answer: text });
    if (outcome.asks) throw new Error("That reads as a question or a command, so nothing was stored. Ask it in Chat, or answer or skip this one.");
    arrive(outcome.session.position, outcome.memories);
  });
  const onKey = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.target instanceof HTMLTextAreaElement) save(event);
  };

  return (
    <div class="page slim">
      <Heading title={session?.title ?? "Interview"} lead={session?.description}>
        <a class="button" href="#/interview">
          All topics
        </a>
      </Heading>
      <Problem text={readError ?? error} />
      {session && question && (
        <form class="card stack question" onSubmit={save} onKeyDown={onKey}>
          <p class="progress small muted">
            <Meter label="Progress" value={position / session.questions.length} /> Question {position + 1} of {session.questions.length}
          </p>
          <Field key={position} label={question.text} type="area" placeholder="In your own words" value={text} onValue={(value) => (setOwn(position), setText(value))} focus />
          <Answer title="Your earlier answer. A new one replaces it." answer={question.answer} />
          <div class="spread">
            <button type="button" disabled={position === 0} onClick={move(position - 1)}>
              Back
            </button>
            <div class="row">
              <button type="button" onClick={move(position + 1)}>
                Skip
              </button>
              <button class="primary" aria-busy={busy}>
                Save and go on
              </button>
            </div>
          </div>
        </form>
      )}
      {session && !question && (
        <div class="card stack">
          <h2>That was the last question</h2>
          <p class="muted">
            {session.answered} of {session.questions.length} are answered.
          </p>
          <div class="row">
            <a class="button primary" href="#/interview">
              Choose another topic
            </a>
            <button onClick={move(0)}>Go through it again</button>
          </div>
        </div>
      )}
      <div role="status">
        <Answer title="Remembered" answer={stored} />
      </div>
    </div>
  );
}
