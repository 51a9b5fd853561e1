import type { ComponentChildren, VNode } from "preact";

interface Props {
  title: string;
  lead?: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, lead, actions, children }: Props): VNode {
  return (
    <section class="card stack" aria-label={title}>
      <div class="spread">
        <div>
          <h2>{title}</h2>
          {lead && <p class="muted small">{lead}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
