import type { Source } from "./types";

export const count = (n: number, one: string, many = `${one}s`): string => `${n.toLocaleString()} ${n === 1 ? one : many}`;
export const memories = (n: number): string => count(n, "memory", "memories");
export const percent = (share: number): string => `${Math.round(100 * share)}%`;
export const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");

export function shorten(text: string, most: number): string {
  const letters = [...text.slice(0, 2 * most + 2)];
  return letters.length > most ? `${letters.slice(0, most - 1).join("").trimEnd()}…` : text;
}

/** Who said something. A named assistant is told apart from a person. */
export function speakerOf({ role, speaker }: { role: string; speaker?: string }): string {
  if (!speaker) return capital(role);
  return role === "user" ? speaker : `${speaker} (${role})`;
}

/** Who a memory came from. */
export function author(source: Source): string {
  if (source.kind === "agent") return source.agent ? `agent ${source.agent}` : "an agent";
  const name = source.kind === "user" ? "you" : source.kind.replace("_", " ");
  return source.agent ? `${name}, via ${source.agent}` : name;
}

/** What a link makes of the memory at its other end. */
export function linkWords(type: string, outgoing: boolean): string {
  const words: Record<string, [string, string]> = {
    supports: ["Supports", "Supported by"],
    elaborates: ["Adds detail to", "Detailed by"],
    contradicts: ["Contradicts", "Contradicts"],
    supersedes: ["Replaces", "Replaced by"],
    overrides: ["Overrides, in its project", "Overridden, in one project, by"],
  };
  return words[type]?.[outgoing ? 0 : 1] ?? type;
}
