import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { connection, status } from "./lib/live";
import { href } from "./lib/route";
import { useStore } from "./lib/store";
import { count } from "./lib/words";
import { Icon } from "./parts/Icon";
import { UserSwitch } from "./UserSwitch";
import { views } from "./views";

export function Menu({ current }: { current: string }): VNode {
  const [open, setOpen] = useState(false);
  const [now, link] = [useStore(status), useStore(connection)];
  const { proposals = 0, conflicts = 0, failed_jobs: failed = 0 } = now ?? {};
  const badges: Record<string, number | undefined> = { review: proposals + conflicts, settings: failed };
  const hints: Record<string, string | undefined> = {
    review: [proposals > 0 && count(proposals, "proposal waits", "proposals wait"), conflicts > 0 && count(conflicts, "conflict is open", "conflicts are open")].filter(Boolean).join(", "),
    settings: count(failed, "job has failed", "jobs have failed"),
  };
  return (
    <header class="menu" data-open={open} onKeyDown={(event) => event.key === "Escape" && setOpen(false)}>
      <a class="brand" href="#/memories">
        <img src="/assets/icon.svg" alt="" width="26" height="26" />
        Hyphel
      </a>
      <p class={`pulse ${link}`}>{{ live: "Live", lost: "Offline", connecting: "Connecting" }[link]}</p>
      <button class="quiet menu-toggle" aria-expanded={open} aria-controls="views" title={hints.review || undefined} onClick={() => setOpen(!open)}>
        <Icon name="menu" /> Menu
        {!!badges.review && !open && (
          <span class="badge" aria-hidden="true">
            {badges.review}
          </span>
        )}
      </button>
      <nav id="views" aria-label="Views">
        {views.map(
          ({ name, title, icon }) =>
            icon && (
              <a key={name} href={href(name)} title={badges[name] ? hints[name] : undefined} aria-current={name === current ? "page" : undefined} onClick={() => setOpen(false)}>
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
