import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { toast, useSubmission } from "../lib/act";
import { get, path, remove } from "../lib/api";
import { go, href } from "../lib/route";
import { moment } from "../lib/time";
import type { Turns } from "../lib/types";
import { usePages } from "../lib/usePages";
import { count, speakerOf } from "../lib/words";
import { Dialog } from "../parts/Dialog";
import { Heading } from "../parts/Heading";
import { More } from "../parts/More";
import { Problem } from "../parts/Problem";
import { TurnMarks } from "./TurnMarks";
import { TurnText } from "./TurnText";

export function Transcript({ id, marked }: { id: string; marked?: string }): VNode {
  const address = path`/v1/conversations/${id}`;
  const [asking, setAsking] = useState(false);
  const [title, setTitle] = useState<string>();
  const { error, run } = useSubmission();
  const pages = usePages(
    async (limit, cursor) => {
      const { title: stored, turns, sensitive, total, next_cursor: next } = await get<Turns & { title?: string }>(`${address}/turns`, { limit, cursor });
      setTitle(stored);
      return { items: turns.map((turn) => ({ ...turn, sensitive: sensitive?.includes(turn.id) })), total, next };
    },
    id,
    ["turn", "memory"],
  );
  const reached = pages.items?.some((turn) => turn.id === marked);
  useEffect(() => {
    if (reached) document.querySelector(".bubble[aria-current=true]")?.scrollIntoView({ block: "center" });
    else if (marked && pages.next) pages.more();
  }, [reached, reached || pages.next]);
  const erase = run(async () => {
    await remove(address);
    toast.set({ text: "Deleted the conversation for good." });
    go("conversations");
  });

  return (
    <div class="page slim">
      <Heading title={title ?? "Conversation"} lead={pages.total ? `${count(pages.total, "turn")}, under the name ${id}` : undefined}>
        <a class="button" href="#/conversations">
          All
        </a>
        <a class="button" href={href("chat", { conversation: id })}>
          Go on in chat
        </a>
        <button class="danger" onClick={() => setAsking(true)}>
          Delete
        </button>
      </Heading>
      <Problem text={pages.error} />
      <div class="card messages">
        {pages.items?.map((turn) => (
          <div key={turn.id} class={turn.role === "user" ? "bubble own" : "bubble"} data-quoting={turn.quoting} aria-current={turn.id === marked}>
            <p class="muted small">
              <bdi>{speakerOf(turn)}</bdi>, {moment(turn.said_at)} <TurnMarks turn={turn} />
            </p>
            <p>
              <TurnText turn={turn} sensitive={turn.sensitive} />
            </p>
          </div>
        ))}
      </div>
      <More pages={pages} eager />
      {asking && (
        <Dialog title="Delete this conversation for good?" onClose={() => setAsking(false)}>
          <p>Deleting is permanent. The notes and proposals that came from it go too. Memories that you stated or accepted stay.</p>
          <Problem text={error} />
          <div class="row end">
            <button onClick={() => setAsking(false)}>Cancel</button>
            <button class="primary danger" onClick={erase}>
              Delete for good
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
