import { render } from "preact";
import type { VNode } from "preact";

/**
 * Shows a dialog in a root of its own. The first steps, drop zone and all, make way
 * for the first memory that arrives, and the import has to outlast them.
 */
export function importing(dialog: (close: () => void) => VNode): void {
  const root = document.body.appendChild(document.createElement("div"));
  const close = (): void => {
    render(null, root);
    root.remove();
  };
  render(dialog(close), root);
}
