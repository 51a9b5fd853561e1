import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { changed } from "./live";
import { useQuery } from "./useQuery";

export interface Page<T> {
  items: T[];
  total: number;
  next?: string;
}

export interface Pages<T> extends Partial<Page<T>> {
  error?: string;
  missing?: boolean;
  more: () => void;
}

const pageSize = 50;
const largestPage = 1000;

/**
 * A list that grows by a page at a time. A change has it read again as far as it
 * has grown. Items that are as they were keep their identity, so that their rows
 * need not be drawn again.
 */
export function usePages<T extends { id: string }>(read: (limit: number, cursor?: string) => Promise<Page<T>>, key: unknown, kinds: string[]): Pages<T> {
  const name = JSON.stringify(key);
  const [grown, setGrown] = useState({ name, length: pageSize });
  const length = grown.name === name ? grown.length : pageSize;
  const held = useRef<{ name: string; page: Page<T> } | undefined>(undefined);
  const changes = useRef({ seen: 0, read: 0 });
  useLayoutEffect(() => changed.follow((kind) => (kind === "all" || kinds.includes(kind)) && changes.current.seen++), []);

  const { data, error, missing } = useQuery(
    async () => {
      const before = held.current;
      const seen = changes.current.seen;
      let page = before?.name === name && seen === changes.current.read ? before.page : undefined;
      while (!page || (page.next && page.items.length < length)) {
        const items: T[] = page?.items ?? [];
        const next: Page<T> = await read(Math.min(largestPage, length - items.length), page?.next);
        const known = new Set(items.map((item) => item.id));
        page = { ...next, items: [...items, ...next.items.filter((item) => !known.has(item.id))] };
      }
      const old = new Map(before?.page.items.map((item) => [item.id, item]));
      const same = (item: T, was = old.get(item.id)): T => (was && (was === item || JSON.stringify(was) === JSON.stringify(item)) ? was : item);
      held.current = { name, page: { ...page, items: page.items.map((item) => same(item)) } };
      changes.current.read = seen;
      return held.current.page;
    },
    [name, length],
    kinds,
  );
  return { ...data, error, missing, more: () => setGrown({ name, length: (data?.items.length ?? 0) + pageSize }) };
}

/** Reads one of the API's lists as a page. */
export function pageOf<Key extends string, T>(key: Key, answer: Record<Key, T[]> & { total: number; next_cursor: string }): Page<T> {
  return { items: answer[key], total: answer.total, next: answer.next_cursor };
}
