// Follows the server's changes, and tells each view when to read again.
import { get, query } from "./api";
import { token, user } from "./session";
import { Store } from "./store";
import type { LiveEvent, Status } from "./types";

/**
 * The kind of record that last changed, such as "memory". "all" follows a gap in
 * the events. "tick" comes every two seconds, for what the change log does not hold:
 * the server's settings, jobs and tool calls.
 */
export const changed = new Store("");
export const connection = new Store<"connecting" | "live" | "lost">("connecting");
export const status = new Store<Status | undefined>(undefined);
/** The latest events, newest first. */
export const feed = new Store<LiveEvent[]>([]);

const feedLength = 60;

function record(event: LiveEvent): void {
  // What was deleted or changed leaves the earlier entries too.
  const earlier = feed.value.map((old) => (old.id === event.id ? { ...event, seq: old.seq, type: old.type } : old));
  feed.set([event, ...earlier].slice(0, feedLength));
}

/** Connects, and reconnects until the function that it returns is called. */
export function follow(): () => void {
  let socket: WebSocket | undefined;
  let retry: number | undefined;
  let since: number | undefined;
  let failures = 0;
  let stopped = false;

  const lose = (): void => {
    if (stopped) return;
    connection.set("lost");
    retry = setTimeout(() => void connect(), Math.min(250 * 2 ** failures++, 3000));
  };
  const connect = async (): Promise<void> => {
    const now = await get<Status>("/v1/status").catch(lose);
    if (!now || stopped) return;
    status.set(now);
    // Views read their records afresh, so only the feed needs what was missed.
    since = Math.min(now.seq, Math.max(since ?? 0, now.seq - 3 * feedLength));
    const again = connection.value === "lost";
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/v1/events${query({ project: "*", since, user: user.value })}`, ["hyphel", `bearer.${token.value}`]);
    socket.onclose = lose;
    socket.onopen = () => {
      failures = 0;
      connection.set("live");
      if (again) changed.set("all");
    };
    socket.onmessage = ({ data }) => {
      const event = JSON.parse(data as string) as LiveEvent;
      since = event.seq;
      if (event.type === "resync") feed.set([]);
      else record(event);
      if (event.seq > now.seq) changed.set(event.type === "resync" ? "all" : (event.type.split(".")[0] ?? ""));
    };
  };

  void connect();
  const ticker = setInterval(() => connection.value === "live" && !document.hidden && changed.set("tick"), 2000);
  return () => {
    stopped = true;
    clearInterval(ticker);
    clearTimeout(retry);
    socket?.close();
    feed.set([]);
    status.set(undefined);
    connection.set("connecting");
  };
}
