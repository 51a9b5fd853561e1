import type { VNode } from "preact";
import { DropZone } from "../imports/DropZone";
import { PastImports } from "../imports/PastImports";
import { post, request } from "../lib/api";
import { changed } from "../lib/live";
import type { Job } from "../lib/types";
import { count } from "../lib/words";
import { Section } from "../parts/Section";
import { Chore } from "./Chore";
import { Coverage } from "./Coverage";

const maintain = (task: string) => async (): Promise<string> => {
  const job = await post<Job>(`/v1/maintenance/${task}`, { project: "*" });
  changed.set("tick");
  if (job.error) throw new Error(job.error);
  const did = Object.entries(job.result ?? {}).flatMap(([what, n]) => (n > 0 ? `${what} ${n.toLocaleString()}` : []));
  return did.length > 0 ? `Done: ${did.join(", ")}.` : "Done.";
};

async function check(): Promise<string> {
  const { faults, left } = await post<{ faults: unknown[]; left: number }>("/v1/check", { repair: true });
  if (left > 0) throw new Error(`${count(left, "fault")} cannot be repaired. The command hyphel check lists them.`);
  return faults.length > 0 ? `Done: repaired ${count(faults.length, "fault")}.` : "Done: no faults.";
}

async function download(route: string, report: (progress: string) => void): Promise<string> {
  const response = await request("GET", route);
  let size = 0;
  const inWords = (): string => (size < 1e6 ? `${Math.ceil(size / 1e3)} kB` : `${(size / 1e6).toFixed(1)} MB`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, onward) {
      size += piece.length;
      report(inWords());
      onward.enqueue(piece);
    },
  });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await new Response(response.body?.pipeThrough(counter)).blob());
  link.download = /filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "memory_export.zip";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return `Done: ${link.download}, ${inWords()}.`;
}

export function Upkeep({ confined }: { confined: boolean }): VNode {
  return (
    <Section title="Upkeep and your data">
      <ul class="lines">
        <Chore name="Consolidate" about="Distil old conversations into notes, and merge near-duplicates." work={maintain("consolidate")} />
        <Chore name="Reconcile" about="Compare every memory with its neighbours again, and repair the indexes." work={maintain("reconcile")} />
        <Chore name="Rebuild embeddings" about="Make every vector again." work={maintain("reembed")}>
          <Coverage />
        </Chore>
        <Chore name="Export" about="Download everything as a ZIP of JSON files." work={(report) => download("/v1/export", report)} />
        <Chore name="GraphML" about="Download the entities and relations, for Gephi or Neo4j." work={(report) => download("/v1/export/graphml", report)} />
        {!confined && <Chore name="Back up" about="Download the whole server, with its settings and inbox, for hyphel restore." work={(report) => download("/v1/backup", report)} />}
        {!confined && <Chore name="Check" about="Verify the store, and repair what is derived." work={check} />}
        <li class="stack">
          <p>Import an export of Hyphel, ChatGPT, Claude, mem0 or the MCP memory server, Claude Code transcripts, Markdown notes, text or CSV.</p>
          <DropZone />
          <PastImports />
        </li>
      </ul>
    </Section>
  );
}
