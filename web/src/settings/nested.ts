// A setting's name may have dots, as in compaction.enabled.

type Group = Record<string, unknown>;

export const valueAt = (group: unknown, name: string): unknown => name.split(".").reduce((inner, key) => (inner as Group | undefined)?.[key], group);

/** A copy with one value set, or if that is null, left out. */
export function withValue(group: unknown, name: string, value: unknown): Group {
  const [key = "", ...deeper] = name.split(".");
  const { [key]: inner, ...rest } = (group ?? {}) as Group;
  const next = deeper.length > 0 ? withValue(inner, deeper.join("."), value) : value;
  const emptied = next === null || (typeof next === "object" && Object.keys(next).length === 0);
  return emptied ? rest : { ...rest, [key]: next };
}
