// A draft is a memory's fields as a form holds them.
import type { Fields } from "../lib/api";
import { fromWall, toWall } from "../lib/time";
import type { Memory } from "../lib/types";

const texts = ["content", "title", "slug", "layer", "category", "trace", "project", "private_to", "repeat"] as const;
const numbers = ["importance", "confidence"] as const;
const times = ["said_at", "valid_from", "valid_to", "expires_at", "due_at"] as const;

export type DraftField = (typeof texts | typeof numbers | typeof times)[number] | "tags" | "entities" | "about_from" | "about_to" | "pinned" | "sensitive";
export type Draft = Record<DraftField, string>;

export const splitList = (text: string): string[] => text.split(",").flatMap((item) => item.trim() || []);

export function draftOf(memory: Memory): Draft {
  return {
    ...Object.fromEntries([...texts, ...numbers].map((name) => [name, String(memory[name] ?? "")])),
    ...Object.fromEntries(times.map((name) => [name, toWall(memory[name])])),
    tags: memory.tags.join(", "),
    entities: memory.entities.map((entity) => entity.id).join(", "),
    about_from: toWall(memory.about?.from),
    about_to: toWall(memory.about?.to),
    pinned: memory.pinned ? "yes" : "",
    sensitive: memory.sensitive ? "yes" : "",
  } as Draft;
}

/** The patch that makes one draft another. What is left alone is not sent, so the server can derive it again. */
export function changes(before: Draft, after: Draft): Fields {
  const fields: Fields = {};
  const differs = (name: DraftField): boolean => before[name] !== after[name];
  for (const name of texts.filter(differs)) fields[name] = after[name];
  for (const name of numbers.filter(differs)) fields[name] = after[name] === "" ? null : Number(after[name]);
  for (const name of times.filter(differs)) fields[name] = fromWall(after[name]);
  for (const name of (["tags", "entities"] as const).filter(differs)) fields[name] = splitList(after[name]);
  for (const name of (["pinned", "sensitive"] as const).filter(differs)) fields[name] = after[name] !== "";
  if (differs("about_from") || differs("about_to")) {
    if (!after.about_from !== !after.about_to) throw new Error("Give both ends of the time that it is about, or neither.");
    fields.about = after.about_from ? { from: fromWall(after.about_from), to: fromWall(after.about_to) } : null;
  }
  return fields;
}

/** Ctrl+Enter saves a form, and Escape closes it. */
export const formKeys =
  (save: (event: Event) => void, close: () => void) =>
  (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) save(event);
    if (event.key === "Escape") close();
  };
