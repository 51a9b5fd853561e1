import type { VNode } from "preact";
import { act } from "../lib/act";
import { get, path, post, remove } from "../lib/api";
import { moment } from "../lib/time";
import type { Job, Paged } from "../lib/types";
import { useQuery } from "../lib/useQuery";
import { capital, count } from "../lib/words";
import { Section } from "../parts/Section";

export function Jobs(): VNode {
  const { data, reload } = useQuery(() => get<Paged<"jobs", Job>>("/v1/jobs", { limit: 50 }), "", ["tick", "turn"]);
  return (
    <Section title="Jobs" lead={data && data.total > data.jobs.length ? `The first ${data.jobs.length} of ${data.total}.` : undefined}>
      {data?.total === 0 && <p class="muted">No job is pending or failed.</p>}
      <ul class="lines">
        {data?.jobs.map((job) => (
          <li key={job.id} class="spread">
            <div>
              {capital(job.job)} <span class={job.state === "failed" ? "chip bad" : "chip"}>{capital(job.state)}</span>
              <p class="muted small">
                {[job.state === "pending" && `Due ${moment(job.due_at)}`, job.attempts > 0 && count(job.attempts, "attempt"), job.error].filter(Boolean).join(" · ")}
              </p>
            </div>
            <div class="row">
              <button disabled={job.state === "running"} onClick={() => act(() => post(path`/v1/jobs/${job.id}/retry`).then(reload), "It is due now.")}>
                Retry
              </button>
              <button onClick={() => act(() => remove(path`/v1/jobs/${job.id}`).then(reload), "Deleted the job. Its turns stay.")}>Delete</button>
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}
