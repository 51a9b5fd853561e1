import type { VNode } from "preact";
import { act } from "../lib/act";
import { get, path, remove } from "../lib/api";
import { href } from "../lib/route";
import type { Link, Memory } from "../lib/types";
import { useQuery } from "../lib/useQuery";
import { linkWords, shorten } from "../lib/words";
import { Section } from "../parts/Section";
import { Veil } from "../parts/Veil";
import { address } from "./actions";

const most = 50;

export function Links({ memory }: { memory: Memory }): VNode | null {
  const read = async (link: Link): Promise<[Link, Memory]> => [link, await get<Memory>(address(link.from === memory.id ? link.to : link.from))];
  const { data } = useQuery(() => Promise.all(memory.links.slice(-most).map(read)), memory, []);
  return data?.length ? (
    <Section title="Links" lead={memory.links.length > most ? `The newest ${most} of ${memory.links.length}.` : undefined}>
      <ul class="lines">
        {data.map(([link, other]) => (
          <li key={link.id} class="spread">
            <div>
              <a class="small" href={href("memory", { id: other.id })}>
                {linkWords(link.type, link.from === memory.id)}
              </a>
              <p>
                <Veil id={other.id} sensitive={other.sensitive} text={shorten(other.content, 200)} />
              </p>
              {link.reason && <p class="muted small">Automatic: {link.reason}</p>}
            </div>
            <button onClick={() => act(() => remove(path`/v1/links/${link.id}`), "Unlinked.")}>Unlink</button>
          </li>
        ))}
      </ul>
    </Section>
  ) : null;
}
