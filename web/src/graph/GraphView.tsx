import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useSubmission } from "../lib/act";
import { get, path } from "../lib/api";
import { go, route } from "../lib/route";
import { useStore } from "../lib/store";
import type { Profile } from "../lib/types";
import { EntityField } from "../parts/EntityField";
import { Heading } from "../parts/Heading";
import { Problem } from "../parts/Problem";
import { Neighbourhood } from "./Neighbourhood";

export function GraphView(): VNode {
  const centre = useStore(route).params.around;
  const [name, setName] = useState("");
  const { error, run } = useSubmission();
  const find = run(async () => {
    if (name.trim()) go("graph", { around: (await get<Profile>(path`/v1/entities/${name.trim()}`, { depth: 0, limit: 1 })).entity.id });
    setName("");
  });
  return (
    <div class="page full">
      <Heading title="Graph" lead="Select a node to read it, and expand it to see more.">
        {centre && (
          <a class="button" href="#/graph">
            Whole picture
          </a>
        )}
        <form class="row" role="search" onSubmit={find}>
          <EntityField label="Find an entity" bare value={name} onValue={setName} />
          <button>Find</button>
        </form>
      </Heading>
      <Problem text={error} />
      <Neighbourhood key={centre} centre={centre} />
    </div>
  );
}
