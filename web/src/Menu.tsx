import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { connection, status } from "./lib/live";
import { href } from "./lib/route";
import { useStore } from "./lib/store";
import { Icon } from "./parts/Icon";
import { UserSwitch } from "./UserSwitch";
import { views } from "./views";

export function Menu({ current }: { current: string }): VNode {
  const [open, setOpen] = useState(false);
  const [now, link] = [useStore(status), useStore(connection)];
  const badges: Record<string, number | undefined> = { review: now && now.proposals + now.conflicts, settings: now?.failed_jobs };
  return (
    <header class="menu" data-open={open} onKeyDown={(event) => event.key === "Escape" && setOpen(false)}>
      <a class="brand" href="#/memories">
        <img src="/assets/icon.svg" alt="" width="26" height="26" />
        Hyphel
      </a>
      <p class={`pulse ${link}`}>{{ live: "Live", lost: "Offline", connecting: "Connecting" }[link]}</p>
      <button class="quiet menu-toggle" aria-expanded={open} aria-controls="views" onClick={() => setOpen(!open)}>
        <Icon name="menu" /> Menu
      </button>
      <nav id="views" aria-label="Views">
        {views.map(
          ({ name, title, icon }) =>
            icon && (
              <a key={name} href={href(name)} aria-current={name === current ? "page" : undefined} onClick={() => setOpen(false)}>
                <Icon name={icon} />
                {title}
                {!!badges[name] && <span class="badge">{badges[name]}</span>}
              </a>
            ),
        )}
        {now && !now.confined && <UserSwitch current={now.user} />}
      </nav>
    </header>
  );
}
