import type { VNode } from "preact";
import { get } from "../lib/api";
import { href, refine, route } from "../lib/route";
import { useStore } from "../lib/store";
import { moment } from "../lib/time";
import type { Conversation, Paged } from "../lib/types";
import { pageOf, usePages } from "../lib/usePages";
import { useSettled } from "../lib/useQuery";
import { count } from "../lib/words";
import { Field } from "../parts/Field";
import { Heading } from "../parts/Heading";
import { More } from "../parts/More";
import { Problem } from "../parts/Problem";
import { ProjectChip } from "../parts/ProjectChip";
import { FoundTurns } from "./FoundTurns";
import { Transcript } from "./Transcript";

const states = { no: "Not consolidated", partly: "Partly consolidated", yes: "Consolidated" };

export function ConversationsView(): VNode {
  const { id, turn, q = "" } = useStore(route).params;
  const words = useSettled(q).trim();
  const read = async (limit: number, cursor?: string): Promise<Paged<"conversations", Conversation>> => get("/v1/conversations", { limit, cursor });
  const pages = usePages(async (limit, cursor) => pageOf("conversations", await read(limit, cursor)), "", ["turn", "conversation", "memory", "tick"]);
  if (id) return <Transcript key={id} id={id} marked={turn} />;
  return (
    <div class="page">
      <Heading title="Conversations" lead={pages.total === undefined ? "\u00a0" : `${count(pages.total, "conversation")}. A context may quote them. Consolidating one distils it into notes.`} />
      <Field label="Search conversations" type="search" placeholder="Search by words or time, such as: the boiler last week" bare value={q} onValue={(value) => refine({ q: value })} />
      <Problem text={pages.error} />
      {words && <FoundTurns words={words} />}
      {!words && pages.total === 0 && <p class="empty">No conversation has been logged.</p>}
      {!words && !!pages.total && (
        <ul class="card lines">
          {pages.items?.map((c) => (
            <li key={c.id} class="spread">
              <div>
                <a class="plain" href={href("conversations", { id: c.id })}>
                  <bdi>{c.title || c.opening || c.id}</bdi>
                </a>
                <p class="muted small">
                  {moment(c.last_at)} · {count(c.turn_count, "turn")}
                  {c.agent && ` · with ${c.agent}`}
                </p>
              </div>
              <span class="chips">
                <ProjectChip project={c.project} />
                <span class={c.consolidated === "yes" ? "chip good" : "chip"}>{states[c.consolidated]}</span>
              </span>
            </li>
          ))}
        </ul>
      )}
      {!words && <More pages={pages} eager />}
    </div>
  );
}
