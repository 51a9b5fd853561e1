import type { ComponentChildren, VNode } from "preact";

/** The top of a view, with its actions. */
export function Heading({ title, lead, children }: { title: string; lead?: string; children?: ComponentChildren }): VNode {
  return (
    <div class="heading">
      <div>
        <h1>
          <bdi>{title}</bdi>
        </h1>
        {lead && <p class="muted">{lead}</p>}
      </div>
      {children && <div class="row">{children}</div>}
    </div>
  );
}
