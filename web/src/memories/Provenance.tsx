import { Fragment } from "preact";
import type { ComponentChildren, VNode } from "preact";
import { href } from "../lib/route";
import { ago, moment } from "../lib/time";
import type { Memory } from "../lib/types";
import { author, capital, count, percent } from "../lib/words";
import { Section } from "../parts/Section";

export function Provenance({ memory }: { memory: Memory }): VNode {
  const { source, recall } = memory;
  const rows: [string, ComponentChildren][] = [
    ["Source", capital(author(source)) + (source.confirmed ? ", accepted by you" : "")],
    ["Document", source.document],
    ["Author", source.author],
    ["Question", source.question],
    ["Conversation", source.conversation && <a href={href("conversations", { id: source.conversation })}>Read it</a>],
    [
      "Link",
      /^https?:\/\//i.test(source.link ?? "") && (
        <a href={source.link} target="_blank" rel="noopener noreferrer">
          {source.link}
        </a>
      ),
    ],
    ["Said", moment(memory.said_at)],
    ["Stored", moment(memory.created_at)],
    ["Expires", memory.lifecycle !== "superseded" && memory.lapses_at && moment(memory.lapses_at)],
    ["Recalled", recall.last ? `${count(recall.count, "time")}, last ${ago(recall.last)}${recall.by ? ` by ${recall.by}` : ""}` : "Never"],
    ["Importance", percent(memory.importance)],
    ["Trace", capital(memory.trace)],
    ["Private to", memory.private_to],
    ["Id", <code key="id">{memory.id}</code>],
  ];
  return (
    <Section title="Details">
      <dl>
        {rows.map(
          ([name, value]) =>
            value && (
              <Fragment key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </Fragment>
            ),
        )}
      </dl>
    </Section>
  );
}
