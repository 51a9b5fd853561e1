import type { VNode } from "preact";
import { href } from "../lib/route";

export function ProjectChip({ project }: { project: string }): VNode | null {
  return project ? (
    <a class="chip project" href={href("memories", { project })}>
      📁 {project}
    </a>
  ) : null;
}
