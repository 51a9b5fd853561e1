import { get, path, Refusal } from "../lib/api";
import type { Turns } from "../lib/types";

/** Reads all of a conversation. One that does not exist has no turns. */
export async function readTurns(conversation: string): Promise<Turns> {
  const all: Turns = { turns: [], sensitive: [], next_cursor: "", total: 0 };
  try {
    do {
      const page = await get<Turns>(path`/v1/conversations/${conversation}/turns`, { limit: 1000, cursor: all.next_cursor });
      Object.assign(all, { next_cursor: page.next_cursor, turns: [...all.turns, ...page.turns], sensitive: [...(all.sensitive ?? []), ...(page.sensitive ?? [])] });
    } while (all.next_cursor);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 404)) throw error;
  }
  return all;
}
