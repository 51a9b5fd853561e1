import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { get, post } from "../lib/api";
import { href } from "../lib/route";
import type { Choice } from "../lib/types";
import { useQuery, useSettled } from "../lib/useQuery";
import { capital, count } from "../lib/words";
import type { Settings } from "../settings/settings";
import { Field } from "../parts/Field";
import { Heading } from "../parts/Heading";
import { Meter } from "../parts/Meter";
import { Problem } from "../parts/Problem";
import { ProjectSelect } from "../parts/ProjectSelect";
import { Section } from "../parts/Section";
import { Chosen } from "./Chosen";

interface Context {
  text: string;
  trace: Choice[];
  notices?: string[];
  mechanisms?: { mechanism: string; memory: string; detail: string }[];
}

export function PlaygroundView(): VNode {
  const [typed, setTyped] = useState("");
  const [project, setProject] = useState("");
  const [agentTyped, setAgent] = useState("");
  const [size, setSize] = useState("");
  const [message, agent, chars] = [useSettled(typed), useSettled(agentTyped.trim()), useSettled(Math.floor(Number(size)))];
  const settings = useQuery(() => get<Settings>("/v1/settings", { agent }), agent, ["tick"]).data;
  const budget = chars > 0 ? Math.min(chars, 1e6) : (settings?.context_chars ?? 4000);
  const read = (): Promise<Context> => post("/v1/context", { message, project, agent, max_chars: budget, preview: true, explain: true });
  const { data, error } = useQuery(read, [message, project, agent, budget, settings], ["memory", "link", "entity", "turn", "proposal"]);
  const length = [...(data?.text ?? "")].length;
  const memories = data?.trace.filter(({ quote }) => !quote).toSorted((a, b) => (b.score ?? 0) - (a.score ?? 0));
  const quotes = data?.trace.filter(({ quote }) => quote) ?? [];
  return (
    <div class="page">
      <Heading title="Recall playground" lead="See exactly what an assistant would get for a message. Nothing here counts as a recall." />
      <div class="card fields">
        <Field label="Message" type="area" placeholder="Where should we eat on Friday?" wide focus value={typed} onValue={setTyped} />
        <ProjectSelect none="No project" value={project} onValue={setProject} />
        <Field label="As the agent" placeholder="Any" suggestions={Object.keys(settings?.agents ?? {})} value={agentTyped} onValue={setAgent} />
        <Field label="Most characters" type="number" placeholder={String(settings?.context_chars ?? "")} value={size} onValue={setSize} />
      </div>
      <Problem text={error} />
      {data?.notices?.map((notice) => (
        <p key={notice} class="banner">
          Note: {notice}
        </p>
      ))}
      <div class="sides">
        <Section title="What the assistant gets">
          <p class="progress small muted">
            <Meter label="Of the budget" value={length / budget} /> {length.toLocaleString()} of {count(budget, "character")}
          </p>
          <pre class="text">{data?.text}</pre>
        </Section>
        <Section title="Why">
          {memories?.length === 0 && <p class="muted">No memory was chosen.</p>}
          <ul class="lines">
            {memories?.map((choice) => (
              <Chosen key={choice.id} choice={choice} />
            ))}
          </ul>
          {data?.mechanisms?.map(({ mechanism, memory, detail }) => (
            <p key={mechanism + memory} class="muted small">
              <a href={href("memory", { id: memory })}>{capital(mechanism)}</a>: {detail}
            </p>
          ))}
          {quotes.length > 0 && (
            <>
              <h3 class="divided">Quoted from what was said, oldest first</h3>
              <ul class="lines" aria-label="Quotes">
                {quotes.map((choice) => (
                  <Chosen key={choice.id} choice={choice} />
                ))}
              </ul>
            </>
          )}
        </Section>
      </div>
    </div>
  );
}
