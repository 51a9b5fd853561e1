import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useSubmission } from "../lib/act";
import { get, path } from "../lib/api";
import { go, href, route } from "../lib/route";
import { useStore } from "../lib/store";
import type { Profile } from "../lib/types";
import { EntityField } from "../parts/EntityField";
import { Heading } from "../parts/Heading";
import { Problem } from "../parts/Problem";
import { Relations } from "../relations/Relations";
import { Neighbourhood } from "./Neighbourhood";

export function GraphView(): VNode {
  const { around: centre, show } = useStore(route).params;
  const [name, setName] = useState("");
  const { error, run } = useSubmission();
  const find = run(async () => {
    if (name.trim()) go("graph", { show, around: (await get<Profile>(path`/v1/entities/${name.trim()}`, { depth: 0, limit: 1, proposed: !show })).entity.id });
    setName("");
  });
  return (
    <div class="page full">
      <Heading title="Graph" lead={show ? "Select a node to read it, and expand it to see more." : "Select someone or something to read and correct its relations."}>
        <a class="button" href={href("graph", { show: show ? undefined : "memories", around: centre?.includes(":") ? centre : undefined })}>
          {show ? "Show relations" : "Show memories"}
        </a>
        {centre && (
          <a class="button" href={href("graph", { show })}>
            Whole picture
          </a>
        )}
        <form class="row" role="search" onSubmit={find}>
          <EntityField label="Find an entity" bare value={name} onValue={setName} />
          <button>Find</button>
        </form>
      </Heading>
      <Problem text={error} />
      {show ? <Neighbourhood key={centre} centre={centre} /> : <Relations key={centre} />}
    </div>
  );
}
