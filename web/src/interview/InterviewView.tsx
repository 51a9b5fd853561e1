import type { VNode } from "preact";
import { get } from "../lib/api";
import { href, route } from "../lib/route";
import { useStore } from "../lib/store";
import { useQuery } from "../lib/useQuery";
import { Heading } from "../parts/Heading";
import { Meter } from "../parts/Meter";
import { Problem } from "../parts/Problem";
import type { Session } from "./session";
import { Sitting } from "./Sitting";

export function InterviewView(): VNode {
  const { session } = useStore(route).params;
  const { data, error } = useQuery(() => get<{ sessions: Session[] }>("/v1/interviews", { project: "" }), session, ["memory", "tick"]);
  if (session) return <Sitting key={session} id={session} />;
  const sum = (of: (s: Session) => number): number => data?.sessions.reduce((total, s) => total + of(s), 0) ?? 0;
  return (
    <div class="page">
      <Heading title="Interview" lead={`Answer in your own words, and stop whenever you like. ${sum((s) => s.answered)} of ${sum((s) => s.questions.length)} are answered.`}>
        <a class="button primary" href={href("interview", { session: "quick" })}>
          Five quick questions
        </a>
      </Heading>
      <Problem text={error} />
      <div class="tiles">
        {data?.sessions.map((s) => (
          <a key={s.id} class="card stack session" href={href("interview", { session: s.id })}>
            <h2>{s.title}</h2>
            <p class="muted">{s.description}</p>
            <p class="progress small">
              <Meter label="Answered" value={s.answered / s.questions.length} /> {s.answered} of {s.questions.length}
            </p>
          </a>
        ))}
      </div>
    </div>
  );
}
