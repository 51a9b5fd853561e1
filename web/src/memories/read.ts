import { get, post } from "../lib/api";
import type { Fields } from "../lib/api";
import type { Memory, Paged, Results } from "../lib/types";
import { pageOf, usePages } from "../lib/usePages";
import type { Page, Pages } from "../lib/usePages";

/** What a memory's row is made from. */
export const memoryKinds = ["memory", "link", "entity"];

export async function search(query: string, filters: Fields = {}, limit = 100): Promise<Page<Memory>> {
  const { results } = await post<Results>("/v1/recall", { project: "*", ...filters, query, limit, browse: true });
  const items = results.flatMap((result) => result.memory ?? []);
  return { items, total: items.length };
}

/** Lists memories by filters and a sort, or by relevance if there are words to search for. */
export function useMemories(fields: Fields, words = ""): Pages<Memory> {
  const { sort, ...filters } = Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
  return usePages(
    async (limit, cursor) => (words.trim() ? search(words, filters) : pageOf("memories", await get<Paged<"memories", Memory>>("/v1/memories", { ...filters, sort, limit, cursor }))),
    [filters, sort, words],
    memoryKinds,
  );
}
