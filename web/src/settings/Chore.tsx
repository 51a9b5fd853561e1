import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { useSubmission } from "../lib/act";
import { Problem } from "../parts/Problem";

interface Props {
  name: string;
  about: string;
  /** Resolves to what came of it, and may report on the way. */
  work: (report: (progress: string) => void) => Promise<string>;
  /** Shown once it has started. */
  children?: ComponentChildren;
}

export function Chore({ name, about, work, children }: Props): VNode {
  const [said, setSaid] = useState("");
  const { busy, error, run } = useSubmission();
  const start = run(async () => {
    setSaid("");
    setSaid(await work(setSaid));
  });
  return (
    <li class="spread">
      <div class="stack tight">
        <p>{about}</p>
        {(busy || said) && (
          <>
            <p class="progress small muted" role="status">
              {busy && <progress aria-label={name} />} {said || "Working…"}
            </p>
            {children}
          </>
        )}
        <Problem text={error} />
      </div>
      <button aria-busy={busy} onClick={start}>
        {name}
      </button>
    </li>
  );
}
