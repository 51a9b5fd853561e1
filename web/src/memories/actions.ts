import { act } from "../lib/act";
import { patch, path, Refusal } from "../lib/api";
import type { Fields } from "../lib/api";
import type { Memory } from "../lib/types";
import { memories } from "../lib/words";

export const address = (id: string): string => path`/v1/memories/${id}`;

/** Does the same to several memories. One that another's delete took along is no failure. */
export async function each(list: Memory[], work: (memory: Memory) => Promise<unknown>): Promise<void> {
  for (let i = 0; i < list.length; i += 6) {
    const passOver = (error: unknown): void => {
      if (!(error instanceof Refusal && error.status === 404)) throw error;
    };
    await Promise.all(list.slice(i, i + 6).map((memory) => work(memory).catch(passOver)));
  }
}

export const change = (list: Memory[], fields: Fields): Promise<void> => each(list, (memory) => patch(address(memory.id), fields));

export function archive(list: Memory[]): void {
  const active = list.filter((memory) => memory.lifecycle !== "archived");
  act(
    () => change(active, { lifecycle: "archived" }),
    `Archived ${memories(active.length)}.`,
    () => change(active, { lifecycle: "active" }),
  );
}

export function restore(list: Memory[]): void {
  const archived = list.filter((memory) => memory.lifecycle === "archived");
  act(() => change(archived, { lifecycle: "active" }), `Restored ${memories(archived.length)}.`);
}
