import type { VNode } from "preact";

/** A list item that a sync removed from a file, or reworded. */
export interface LineChange {
  file: string;
  line: number;
  change: "removed" | "changed";
  reason: string;
  text?: string;
}

export function LineChanges({ lines, total }: { lines: LineChange[]; total: number }): VNode {
  return (
    <ul class="lines samples" tabIndex={0} aria-label="Lines that were removed or changed">
      {lines.map(({ file, line, change, reason, text }, i) => (
        <li key={i}>
          {text && <p dir="auto">{text}</p>}
          <p class="muted">
            <bdi>{file}</bdi>, line {line}: {change}, since {reason}
          </p>
        </li>
      ))}
      {total > lines.length && <li class="muted">and {(total - lines.length).toLocaleString()} more</li>}
    </ul>
  );
}
