import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Pages } from "../lib/usePages";

/** The end of a list. With eager, coming near it is enough. */
export function More({ pages, eager }: { pages: Pages<unknown>; eager?: boolean }): VNode | null {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (!eager || !button.current) return;
    const watcher = new IntersectionObserver((seen) => seen.some((entry) => entry.isIntersecting) && pages.more(), { rootMargin: "900px" });
    watcher.observe(button.current);
    return () => watcher.disconnect();
  }, [pages.next]);
  return pages.next ? (
    <button ref={button} class="quiet more" onClick={pages.more}>
      Show more
    </button>
  ) : null;
}
