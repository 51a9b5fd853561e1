import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { get } from "../lib/api";
import { href, refine, route } from "../lib/route";
import { useStore } from "../lib/store";
import { fromWall } from "../lib/time";
import { useQuery } from "../lib/useQuery";
import { Check } from "../parts/Check";
import { Problem } from "../parts/Problem";
import { Picture } from "./Picture";
import { Selected } from "./Selected";
import type { Surrounding } from "./tree";
import { spaced } from "./words";

/** How many of the centre's neighbours the server gives at a time. */
const pageSize = 20;

/** The relations around one entity, or with none, around the owner. */
export function Relations(): VNode {
  const { around, label, skip = "0", past, confirmed, date = "" } = useStore(route).params;
  const [selected, setSelected] = useState<string>();
  const fields = { proposed: !confirmed, as_of: /^[1-9]\d{3}-/.test(date) ? (fromWall(`${date}T23:59`) ?? undefined) : undefined };
  const asked = { ...fields, around, label, skip, past: !!past };
  const { data, error } = useQuery(() => get<Surrounding>("/v1/relations", asked), asked, ["memory", "entity", "relation", "link", "proposal"]);
  const [entity, more] = [data?.entities.find(({ id }) => id === selected), Object.entries(data?.entities[0]?.more ?? {}).sort((a, b) => b[1] - a[1])];
  const leftOut = more.reduce((sum, [, n]) => sum + n, 0);
  const page = (to: number): void => refine({ skip: to || undefined });
  return (
    <>
      <Problem text={error} />
      <div class="card stage">
        {data && <Picture picture={data} selected={selected} onSelect={setSelected} />}
        {data?.relations.length === 0 && (
          <p class="hint muted">
            No relations here yet. They come from sentences such as “My sister Leila lives in Graz”. <a href={href("graph", { show: "memories", around })}>Show the memories</a>
          </p>
        )}
        {entity && <Selected key={entity.id} entity={entity} fields={fields} onClose={() => setSelected(undefined)} />}
      </div>
      <div class="row more-relations">
        {label && (
          <>
            <button onClick={() => refine({ label: undefined, skip: undefined })}>All relations</button>
            <button disabled={skip === "0"} onClick={() => page(Math.max(0, Number(skip) - pageSize))}>
              Previous
            </button>
            <button disabled={leftOut <= Number(skip)} onClick={() => page(Number(skip) + pageSize)}>
              Next
            </button>
          </>
        )}
        {!label && more.length > 0 && <span class="muted small">Not drawn:</span>}
        {!label &&
          more.map(([name, n]) => (
            <button key={name} class="quiet small" onClick={() => refine({ label: name })}>
              {spaced(name)} ({n.toLocaleString()})
            </button>
          ))}
      </div>
      <div class="time-slider">
        <label for="as-of">As of</label>
        <input id="as-of" type="date" value={date} onChange={(event) => refine({ date: event.currentTarget.value })} />
        <Check label="Past relations (dotted)" value={!!past} onValue={(on) => refine({ past: on || undefined })} />
        <Check label="Waiting proposals (dashed)" value={!confirmed} onValue={(on) => refine({ confirmed: !on || undefined })} />
      </div>
    </>
  );
}
