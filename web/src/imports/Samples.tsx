import type { VNode } from "preact";
import type { Sample } from "./upload";

function aboutWhom({ speaker, about_user, about = [] }: Sample): string {
  if (speaker) return `A turn, said by ${speaker}`;
  if (about_user) return "About the user";
  return about.length > 0 ? `About ${about.join(", ")}` : "About nobody by name";
}

function facts(sample: Sample): string[] {
  const { user, project, archived, file, line } = sample;
  return [aboutWhom(sample), `for user ${user}`, project ? `in ${project}` : "", archived ? "archived" : "", line ? `${file}:${line}` : file].filter(Boolean);
}

export function Samples({ samples }: { samples: Sample[] }): VNode {
  return (
    <div class="stack tight">
      <strong>A sample, as it would be stored</strong>
      <ul class="lines samples" tabIndex={0} aria-label="A sample of the import">
        {samples.map((sample, i) => (
          <li key={i}>
            <p dir="auto">{sample.text}</p>
            <p class="small muted">
              {facts(sample).map((fact, k) => (
                <span key={k}>
                  {k > 0 && " · "}
                  <bdi>{fact}</bdi>
                </span>
              ))}
            </p>
          </li>
        ))}
      </ul>
    </div>
  );
}
