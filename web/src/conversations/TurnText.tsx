import type { VNode } from "preact";
import type { Turn } from "../lib/types";
import { shorten } from "../lib/words";
import { useVeiled, Veil } from "../parts/Veil";

/** Where the withheld passages start and end in a turn's string. The server counts bytes of UTF-8. */
function withheldRanges({ content, withheld }: Turn): [number, number][] {
  if (!withheld) return [];
  const [bytes, decoder] = [new TextEncoder().encode(content), new TextDecoder("utf-8", { ignoreBOM: true })];
  const index = (offset: number): number => decoder.decode(bytes.subarray(0, offset)).length;
  return withheld.toSorted((a, b) => a.start - b.start).map(({ start, end }) => [index(start), index(end)]);
}

/** A turn's content, or its first `most` characters, with the withheld passages marked. */
export function TurnText({ turn, sensitive, most }: { turn: Turn; sensitive?: boolean; most?: number }): VNode {
  const text = most ? shorten(turn.content, most) : turn.content;
  if (useVeiled(turn.id, sensitive)) return <Veil id={turn.id} sensitive text={text} />;
  const pieces: (string | VNode)[] = [];
  let done = 0;
  for (const [start, end] of withheldRanges(turn)) {
    const passage = text.slice(Math.max(start, done), end);
    if (!passage) continue;
    pieces.push(text.slice(done, start), <mark title="Withheld from assistants">{passage}</mark>);
    done = end;
  }
  return (
    <bdi class="text">
      {pieces}
      {text.slice(done)}
    </bdi>
  );
}
