import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { get } from "./lib/api";
import { changed, connection, follow, status } from "./lib/live";
import { route } from "./lib/route";
import { useStore } from "./lib/store";
import type { Status } from "./lib/types";
import { Menu } from "./Menu";
import { Toaster } from "./parts/Toaster";
import { home, views } from "./views";

/** Counts can be slow to take, so a stream of changes has them read at this pace. */
const statusPause = 400;

function followStatus(): () => void {
  let timer: number | undefined;
  const stop = changed.follow(() => {
    timer ??= setTimeout(() => {
      timer = undefined;
      get<Status>("/v1/status").then(
        (now) => JSON.stringify(now) !== JSON.stringify(status.value) && status.set(now),
        () => undefined, // the banner says so
      );
    }, statusPause);
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
}

export function Shell(): VNode {
  useLayoutEffect(follow, []);
  useLayoutEffect(followStatus, []);
  const { view: name, params } = useStore(route);
  const [now, link] = [useStore(status), useStore(connection)];
  const view = views.find((v) => v.name === name) ?? home;
  const place = view.partOf ? `${view.name} ${params.id}` : view.name;
  const main = useRef<HTMLElement>(null);
  const shown = useRef(place);
  useEffect(() => {
    document.title = `${view.title} · Hyphel`;
    if (shown.current === place) return;
    shown.current = place;
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [place]);

  return (
    <div class="shell">
      <button class="skip" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <Menu current={view.partOf ?? view.name} />
      <main ref={main} tabIndex={-1} class={`view-${view.name}`}>
        <div role="status" class="banners">
          {link === "lost" && (
            <p class="banner bad">
              Connection lost. Reconnecting… If Hyphel has stopped, run <code>hyphel open</code>.
            </p>
          )}
          {now?.memory_enabled === false && (
            <p class="banner">
              Memory is off: nothing is stored or recalled. <a href="#/settings">Turn it on in Settings</a>
            </p>
          )}
        </div>
        {now && <view.Body key={place} />}
      </main>
      <Toaster />
    </div>
  );
}
