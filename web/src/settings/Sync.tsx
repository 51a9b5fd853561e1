import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useSubmission } from "../lib/act";
import { post } from "../lib/api";
import { count, memories } from "../lib/words";
import { Check } from "../parts/Check";
import { Field } from "../parts/Field";
import { Problem } from "../parts/Problem";
import { Section } from "../parts/Section";
import { LineChanges } from "./LineChanges";
import type { LineChange } from "./LineChanges";

interface Remark {
  file: string;
  line?: number;
  reason: string;
}

interface Report {
  added: number;
  edited: number;
  archived: number;
  restored: number;
  conflicts: number;
  written: string[];
  removed: string[];
  left_out: number;
  lines_removed: number;
  lines_changed: number;
  lines: LineChange[];
  missing: string[];
  unconfirmed: number;
  refused: Remark[];
  notices: Remark[];
}

const key = "hyphel.sync";
const mostRemarks = 20;
const unset = { dir: "", lines: "200", sensitive: false, trust: false };

function summary(report: Report): string {
  const changes = [
    ...(["added", "edited", "archived", "restored"] as const).flatMap((what) => (report[what] > 0 ? `${memories(report[what])} ${what}` : [])),
    ...(report.conflicts > 0 ? [`${count(report.conflicts, "conflict")} to review`] : []),
    ...(["removed", "changed"] as const).flatMap((what) => (report[`lines_${what}`] > 0 ? `${count(report[`lines_${what}`], "line")} ${what}` : [])),
    ...(["written", "removed"] as const).flatMap((what) => (report[what].length > 0 ? `${count(report[what].length, "file")} ${what}` : [])),
  ];
  const leftOut = report.left_out > 0 ? ` MEMORY.md leaves out ${memories(report.left_out)}, which the wiki has.` : "";
  return (changes.length > 0 ? `Synced: ${changes.join(", ")}.` : "Nothing changed.") + leftOut;
}

const inWords = ({ file, line, reason }: Remark): string => `${file}${line ? `, line ${line}` : ""}: ${reason}`;

export function Sync(): VNode {
  const [choice, setChoice] = useState(() => ({ ...unset, ...(JSON.parse(localStorage.getItem(key) ?? "{}") as object) }));
  const [report, setReport] = useState<Report>();
  const { busy, error, run } = useSubmission();
  // A report's question is about the folder that was synced, so it goes with any change.
  const choose = (change: Partial<typeof unset>): void => {
    setChoice({ ...choice, ...change });
    setReport(undefined);
  };
  const sync = (missing?: "archive" | "restore") =>
    run(async () => {
      const { dir, lines, sensitive, trust } = choice;
      setReport(undefined);
      setReport(await post<Report>("/v1/sync", { dir: dir.trim(), max_lines: lines ? Number(lines) : undefined, sensitive, trust, missing, project: "*" }));
      localStorage.setItem(key, JSON.stringify(choice));
    });
  return (
    <Section title="Markdown folder" lead="Writes MEMORY.md and a wiki for Obsidian or git, and takes in the list items that you added, edited or removed there.">
      <form class="stack" onSubmit={sync()}>
        <div class="fields roomy">
          <Field label="Folder" placeholder="~/notes/memory" hint="On the machine that runs Hyphel" value={choice.dir} onValue={(dir) => choose({ dir })} />
          <Field label="Most lines in MEMORY.md" type="number" value={choice.lines} onValue={(lines) => choose({ lines })} />
        </div>
        <div class="spread">
          <div class="row">
            <Check label="Include sensitive memories" value={choice.sensitive} onValue={(sensitive) => choose({ sensitive })} />
            <Check label="No agent edits this folder" value={choice.trust} onValue={(trust) => choose({ trust })} />
          </div>
          <button aria-busy={busy}>{busy ? "Syncing…" : "Sync"}</button>
        </div>
      </form>
      <Problem text={error} />
      {report && (
        <div class="stack tight small" role="status">
          <p class="muted">{summary(report)}</p>
          {[...report.refused, ...report.notices].slice(0, mostRemarks).map((remark, i) => (
            <p key={i} class={i < report.refused.length ? "problem" : "muted"}>
              {inWords(remark)}
            </p>
          ))}
          {report.lines.length > 0 && <LineChanges lines={report.lines} total={report.lines_removed + report.lines_changed} />}
          {report.missing.length > 0 && (
            <div class="spread">
              <p>
                Missing or emptied: {report.missing.slice(0, 3).join(", ")}
                {report.missing.length > 3 && ` and ${report.missing.length - 3} more`}. Nothing was archived for that.
              </p>
              <div class="row">
                <button onClick={sync("restore")}>Write them again</button>
                <button onClick={sync("archive")}>Archive {memories(report.unconfirmed)}</button>
              </div>
            </div>
          )}
        </div>
      )}
    </Section>
  );
}
