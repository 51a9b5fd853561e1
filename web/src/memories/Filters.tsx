import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { get } from "../lib/api";
import { refine, route } from "../lib/route";
import { useStore } from "../lib/store";
import { categories, layers, lifecycles, sources } from "../lib/types";
import type { Overview } from "../lib/types";
import { useQuery } from "../lib/useQuery";
import { EntityField } from "../parts/EntityField";
import { Field } from "../parts/Field";
import { Icon } from "../parts/Icon";
import { ProjectSelect } from "../parts/ProjectSelect";
import { Select } from "../parts/Select";
import type { Option } from "../parts/Select";

export const filterNames = ["layer", "category", "project", "entity", "tag", "lifecycle", "source"];

const sorts: Option[] = [
  ["", "Newest first"],
  ["oldest", "Oldest first"],
  ["updated_at", "Last changed"],
  ["said_at", "Last said"],
  ["due_at", "Soonest due"],
  ["importance", "Most important"],
  ["confidence", "Most confident"],
  ["strength", "Strongest"],
  ["recalls", "Most recalled"],
];

function focusSearch(event: KeyboardEvent): void {
  if (event.key !== "/" || (event.target as Element).closest("input, textarea, select, dialog")) return;
  event.preventDefault();
  document.querySelector<HTMLElement>(".filters input")?.focus();
}

export function Filters(): VNode {
  const { params } = useStore(route);
  const chosen = filterNames.filter((name) => params[name]);
  const [open, setOpen] = useState(false);
  const [wantsTags, setWantsTags] = useState(false);
  const tags = useQuery(async () => (wantsTags ? (await get<Overview>("/v1/overview")).tags : []), wantsTags, ["memory"]).data;
  useEffect(() => {
    addEventListener("keydown", focusSearch);
    return () => removeEventListener("keydown", focusSearch);
  }, []);
  const bind = (name: string): { bare: true; value: string; onValue: (value: string) => void } => ({
    bare: true,
    value: params[name] ?? "",
    onValue: (value) => refine({ [name]: value }),
  });
  return (
    <div class="filters" role="search" data-open={open}>
      <div class="row">
        <Field label="Search memories" type="search" placeholder="Search by words or meaning" wide {...bind("q")} />
        <button class="narrow-only" aria-expanded={open} onClick={() => setOpen(!open)}>
          <Icon name="sliders" /> Filters{chosen.length > 0 && ` (${chosen.length})`}
        </button>
      </div>
      <div class="row facets">
        <Select label="Layer" options={[["", "Any layer"], ...layers]} {...bind("layer")} />
        <Select label="Category" options={[["", "Any category"], ...categories]} {...bind("category")} />
        <ProjectSelect none="Any project" {...bind("project")} />
        <Select label="Source" options={[["", "Any source"], ...sources]} {...bind("source")} />
        <Select label="Lifecycle" options={[["", "Active"], ...lifecycles.slice(1), ["all", "Any state"]]} {...bind("lifecycle")} />
        <EntityField label="Entity" {...bind("entity")} />
        <div class="contents" onFocusIn={() => setWantsTags(true)}>
          <Field label="Tag" placeholder="Tag" suggestions={tags ?? []} {...bind("tag")} />
        </div>
        {!params.q && <Select label="Sort" options={sorts} {...bind("sort")} />}
        {chosen.length > 0 && (
          <button class="quiet" onClick={() => refine(Object.fromEntries(chosen.map((name) => [name, ""])))}>
            Clear
          </button>
        )}
      </div>
      {params.project && <p class="muted small">All that this project sees: its own memories, and the global ones.</p>}
    </div>
  );
}
