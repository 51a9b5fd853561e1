import type { VNode } from "preact";
import { get, path } from "../lib/api";
import { href } from "../lib/route";
import { day, span } from "../lib/time";
import type { Memory, Paged } from "../lib/types";
import { pageOf, usePages } from "../lib/usePages";
import { shorten } from "../lib/words";
import { More } from "../parts/More";
import { Section } from "../parts/Section";
import { Veil } from "../parts/Veil";

export function Timeline({ entity }: { entity: string }): VNode {
  const pages = usePages(async (limit, cursor) => pageOf("memories", await get<Paged<"memories", Memory>>(path`/v1/entities/${entity}/timeline`, { limit, cursor })), entity, ["memory", "entity"]);
  return (
    <Section title="Timeline">
      <ol class="timeline scrolling">
        {pages.items?.map((memory) => (
          <li key={memory.id} data-state={memory.lifecycle}>
            <a class="small" href={href("memory", { id: memory.id })}>
              {memory.about ? span(memory.about) : day(memory.said_at)}
              {memory.lifecycle !== "active" && ` · ${memory.lifecycle}`}
            </a>
            <p>
              <Veil id={memory.id} sensitive={memory.sensitive} text={shorten(memory.content, 200)} />
            </p>
          </li>
        ))}
      </ol>
      <More pages={pages} />
    </Section>
  );
}
