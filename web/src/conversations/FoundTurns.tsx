import type { VNode } from "preact";
import { post } from "../lib/api";
import { href } from "../lib/route";
import { moment } from "../lib/time";
import type { Results } from "../lib/types";
import { useQuery } from "../lib/useQuery";
import { speakerOf } from "../lib/words";
import { Problem } from "../parts/Problem";
import { TurnMarks } from "./TurnMarks";
import { TurnText } from "./TurnText";

export function FoundTurns({ words }: { words: string }): VNode {
  const { data, error } = useQuery(() => post<Results>("/v1/recall", { query: words, from: "turns", project: "*", limit: 30, browse: true }), words, ["turn"]);
  if (!data?.results.length) return data ? <p class="empty">Nothing like that was said.</p> : <Problem text={error} />;
  return (
    <ul class="card lines" aria-label="Turns found">
      {data.results.map(
        ({ turn, sensitive }) =>
          turn && (
            <li key={turn.id}>
              <p>
                <TurnText turn={turn} sensitive={sensitive} most={300} />
              </p>
              <a class="small" href={href("conversations", { id: turn.conversation, turn: turn.id })}>
                {speakerOf(turn)}, {moment(turn.said_at)}
              </a>{" "}
              <TurnMarks turn={turn} />
            </li>
          ),
      )}
    </ul>
  );
}
