import type { VNode } from "preact";
import { capital, count, memories } from "../lib/words";
import { Samples } from "./Samples";
import { formatsInWords, kinds } from "./upload";
import type { Outcome } from "./upload";

export function ImportSummary({ outcome }: { outcome: Outcome }): VNode {
  const total = (of: (summary: Outcome["imports"][number]) => number): number => outcome.imports.reduce((sum, summary) => sum + of(summary), 0);
  const rows = kinds.map((kind) => ({ kind, added: total((s) => s[kind].added), known: total((s) => s[kind].already_there) })).filter((row) => row.added + row.known > 0);
  const [proposals, redacted] = [total((s) => s.proposals), total((s) => s.redacted)];
  const remarks = [
    proposals > 0 && `${count(proposals, "proposal waits", "proposals wait")} for your yes, under Review.`,
    redacted > 0 && `Secrets are redacted from ${count(redacted, "record")}.`,
    outcome.mended > 0 && `${outcome.dry_run ? "Would mend" : "Mended"} ${count(outcome.mended, "record")} that an earlier version stored without the whole meaning.`,
    outcome.retracted > 0 && `${outcome.dry_run ? "Would archive" : "Archived"} ${memories(outcome.retracted)} that an earlier version made of what states no fact.`,
    outcome.left_out > 0 && `Left out ${count(outcome.left_out, "record")}: deleted, not to be remembered, or by another author.`,
    outcome.ignored > 0 && `Passed over ${count(outcome.ignored, "file")} with no memory to read.`,
    ...outcome.notices,
  ].filter(Boolean);
  const changed = rows.some((row) => row.added > 0) || outcome.mended + outcome.retracted > 0;
  const verdict = outcome.dry_run ? "A dry run: nothing was stored." : changed ? "Imported." : "Nothing was added.";
  return (
    <>
      <p>
        <strong>{verdict}</strong> {outcome.formats.length > 0 && <span class="muted">Read as {formatsInWords(outcome.formats)}.</span>}
      </p>
      {rows.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>Records</th>
              <th>{outcome.dry_run ? "To add" : "Added"}</th>
              <th>Already there</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ kind, added, known }) => (
              <tr key={kind}>
                <td>{capital(kind)}</td>
                <td>{added.toLocaleString()}</td>
                <td>{known.toLocaleString()}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {outcome.dry_run && outcome.samples.length > 0 && <Samples samples={outcome.samples} />}
      <ul class="small muted">
        {remarks.map((remark, i) => (
          <li key={i}>{remark}</li>
        ))}
      </ul>
      {outcome.skipped > 0 && (
        <div class="callout stack tight">
          <strong>Skipped {count(outcome.skipped, "record")}</strong>
          <ul class="small skipped" tabIndex={0} aria-label="What was skipped">
            {outcome.problems.map(({ file, line, reason }, i) => (
              <li key={i}>
                <code>{line ? `${file}:${line}` : file}</code> {reason}
              </li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}
