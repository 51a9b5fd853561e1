import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf, Refusal } from "./api";
import { changed } from "./live";

export interface Query<T> {
  /** The last answer, which stays while the next is on its way. */
  data?: T;
  error?: string;
  /** What was asked for does not exist, or no longer does. */
  missing?: boolean;
  reload: () => void;
}

/** How long a stream of changes waits between two reads. */
const pause = 200;

/** Reads when the key changes, and again when one of some kinds of record does. One read runs at a time. */
export function useQuery<T>(read: () => Promise<T>, key: unknown, kinds: string[]): Query<T> {
  const [state, setState] = useState<Omit<Query<T>, "reload">>({});
  const latest = useRef(read);
  latest.current = read;
  const [reader] = useState(() => {
    const self = { running: false, wanted: false, round: 0, ended: false, hurry: (): void => undefined, reload };
    async function run(): Promise<void> {
      self.running = true;
      while (self.wanted && !self.ended) {
        self.wanted = false;
        const round = self.round;
        try {
          const data = await latest.current();
          if (round === self.round) setState({ data });
        } catch (error) {
          const status = error instanceof Refusal ? error.status : 500;
          if (round !== self.round) continue;
          // The banner tells of a lost connection, and what was read stays on show.
          if (status !== 0 && status !== 503) setState({ error: messageOf(error), missing: status === 404 });
        }
        if (round === self.round) await new Promise<void>((resume) => setTimeout((self.hurry = resume), pause));
      }
      self.running = false;
    }
    function reload(): void {
      self.wanted = true;
      if (!self.running) void run();
    }
    return self;
  });

  useLayoutEffect(() => {
    reader.round++;
    reader.reload();
    reader.hurry();
  }, [JSON.stringify(key)]);
  useLayoutEffect(() => changed.follow((kind) => (kind === "all" || kinds.includes(kind)) && reader.reload()), []);
  useEffect(() => () => void (reader.ended = true), []);
  return { ...state, reload: reader.reload };
}

/** A value, once it has stopped changing. */
export function useSettled<T>(value: T, wait = 200): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), wait);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
