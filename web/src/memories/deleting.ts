// Deleting memories with their copies, and finding out beforehand what that takes.
import { readTurns } from "../conversations/read";
import { query, remove } from "../lib/api";
import type { Copies, Excerpt, Folder, Memory } from "../lib/types";
import { count, memories } from "../lib/words";
import { address, each } from "./actions";

/** What a delete does to turns: it removes the sentences that state the memory, nothing, or also all of the source turn. */
export type Reach = "sentences" | "keep_turns" | "turn";

export interface VeiledExcerpt extends Excerpt {
  /** The id of the sensitive record that it is blurred with. */
  veil?: string;
}

export interface Preview extends Copies {
  reach: Reach;
  removed: VeiledExcerpt[];
  withheld: VeiledExcerpt[];
  /** The memories that only these had retired. */
  replaced: Replaced[];
}

interface Replaced {
  id: string;
  content: string;
  sensitive?: boolean;
}

interface Forgotten extends Copies {
  replaced: Replaced[];
}

async function forget(memory: Memory, reach: Reach, options: { dry_run?: boolean; restore?: boolean }): Promise<Forgotten> {
  const fields = { turn: reach === "turn", keep_turns: reach === "keep_turns", ...options };
  const { copies, replaced = [] } = await remove<{ copies: Copies; replaced?: Replaced[] }>(address(memory.id) + query(fields));
  return { ...copies, replaced };
}

/** Lists a passage once, blurred if it is for any of the memories. */
function distinct(excerpts: VeiledExcerpt[]): VeiledExcerpt[] {
  const byText = new Map<string, VeiledExcerpt>();
  for (const excerpt of excerpts) {
    const key = `${excerpt.turn} ${excerpt.text}`;
    if (!byText.get(key)?.veil) byText.set(key, excerpt);
  }
  return [...byText.values()];
}

/** The last word on each folder. */
const latest = (folders: Folder[]): Folder[] => [...new Map(folders.map((folder) => [folder.dir, folder])).values()];

/** The whole turns that some memories came from, which a dry run does not list. */
async function sourceTurns(list: Memory[]): Promise<VeiledExcerpt[]> {
  const sources = new Set(list.map(({ source }) => source.turn));
  const found: VeiledExcerpt[] = [];
  for (const conversation of new Set(list.flatMap(({ source }) => (source.turn && source.conversation) || []))) {
    const { turns, sensitive } = await readTurns(conversation);
    for (const { id, role, content } of turns.filter((turn) => sources.has(turn.id))) {
      found.push({ conversation, turn: id, role, text: content, veil: sensitive?.includes(id) ? id : undefined });
    }
  }
  return found;
}

/** Adds up a dry run for each memory. */
export async function previewDelete(list: Memory[], reach: Reach): Promise<Preview> {
  const answers = new Map<Memory, Forgotten>();
  await each(list, async (memory) => answers.set(memory, await forget(memory, reach, { dry_run: true })));
  const whole = reach === "turn" ? await sourceTurns(list) : [];
  const excerpts = (kind: "removed" | "withheld"): VeiledExcerpt[] =>
    list
      .flatMap((memory) => answers.get(memory)?.[kind].map((excerpt) => ({ ...excerpt, veil: memory.sensitive ? memory.id : undefined })) ?? [])
      .filter(({ turn }) => !whole.some((source) => source.turn === turn));
  const removed = distinct([...whole, ...excerpts("removed")]);
  const all = [...answers.values()];
  return {
    reach,
    removed,
    withheld: distinct(excerpts("withheld")).filter(({ turn, text }) => !removed.some((gone) => gone.turn === turn && gone.text.includes(text))),
    replaced: all.flatMap(({ replaced }) => replaced).filter((old) => !list.some(({ id }) => id === old.id)),
    proposals: all.reduce((sum, copies) => sum + copies.proposals, 0),
    notes: all.reduce((sum, copies) => sum + copies.notes, 0),
    folders: latest(all.flatMap((copies) => copies.folders)),
  };
}

/**
 * Deletes some memories, and returns the folders that still list any. They go one at a time:
 * a sentence stays while another memory states it, so two deletes at once would both leave it.
 */
export async function erase(list: Memory[], reach: Reach, restore: boolean): Promise<Folder[]> {
  const folders: Folder[] = [];
  for (const memory of list) await each([memory], async () => folders.push(...(await forget(memory, reach, { restore })).folders));
  return latest(folders).filter((folder) => folder.problem);
}

export function outcomeInWords(deleted: number, behind: Folder[]): string {
  const problems = behind.map(({ dir, problem }) => `${dir ? `The synced folder ${dir}` : "A synced folder"} still lists ${deleted === 1 ? "it" : "some"}: ${problem}.`);
  return [`Deleted ${memories(deleted)} for good.`, ...problems].join(" ");
}

/** The proposals and notes that go too, or nothing. */
export function derivedInWords({ proposals, notes }: Copies): string {
  return [proposals > 0 && `${count(proposals, "proposal")} in the inbox`, notes > 0 && count(notes, "note on a conversation", "notes on conversations")].filter(Boolean).join(" and ");
}
