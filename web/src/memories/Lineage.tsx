import type { VNode } from "preact";
import { get } from "../lib/api";
import { href } from "../lib/route";
import { day, moment } from "../lib/time";
import type { Memory } from "../lib/types";
import { useQuery } from "../lib/useQuery";
import { author, shorten } from "../lib/words";
import { Section } from "../parts/Section";
import { Veil } from "../parts/Veil";
import { address } from "./actions";
import { memoryKinds } from "./read";

export function Lineage({ memory }: { memory: Memory }): VNode {
  const read = async (what: string): Promise<Memory[]> => (await get<{ memories: Memory[] }>(`${address(memory.id)}/${what}`)).memories;
  const [lineage, versions] = useQuery(() => Promise.all([read("history"), read("versions")]), memory.id, memoryKinds).data ?? [[], []];
  const reworded = versions.filter((version, i) => version.content !== (versions[i + 1] ?? version).content);
  return (
    <Section title="Lineage" lead={lineage.length > 1 ? "How this fact changed, oldest first." : "Nothing has replaced it, and it replaced nothing."}>
      <ol class="timeline">
        {lineage.map((step) => (
          <li key={step.id} data-state={step.lifecycle} aria-current={step.id === memory.id}>
            <a class="small" href={href("memory", { id: step.id })}>
              {day(step.valid_from)} – {step.valid_to ? day(step.valid_to) : step.lifecycle === "active" ? "now" : step.lifecycle} · from {author(step.source)}
            </a>
            <p>
              <Veil id={step.id} sensitive={step.sensitive} text={shorten(step.content, 400)} />
            </p>
            {step.id === memory.id &&
              reworded.map((version) => (
                <p key={version.version} class="muted small">
                  Earlier wording, {moment(version.updated_at)}: <Veil id={memory.id} sensitive={memory.sensitive} text={shorten(version.content, 400)} />
                </p>
              ))}
          </li>
        ))}
      </ol>
    </Section>
  );
}
