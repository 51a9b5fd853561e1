import { owner } from "../lib/types";
import type { Relation } from "../lib/types";
import { capital } from "../lib/words";

export const spaced = (label: string): string => label.replaceAll("_", " ");

export const nameOf = (id: string, name: string): string => (id === owner ? "Me" : name);

/** The end of a relation that is not an entity. */
export const otherEnd = (r: Relation, id: string): { id: string; name: string } => (r.from === id ? { id: r.to, name: nameOf(r.to, r.to_name) } : { id: r.from, name: nameOf(r.from, r.from_name) });

export const sentence = (r: Relation): string => `${nameOf(r.from, r.from_name)} ${spaced(r.label)} ${nameOf(r.to, r.to_name)}`;

/** What a label is called from its second end. One that ends in "of", such as sister_of, needs no entry. */
const fromTheOtherEnd: Record<string, string | undefined> = {
  married_to: "married to", works_with: "works with", manages: "manager", reports_to: "manages", serves: "served by", has_pet: "pet of",
  lives_in: "home of", born_in: "birthplace of", comes_from: "hometown of", located_in: "location of", works_at: "employs", works_as: "job of",
  works_on: "worked on by", leads: "led by", founded: "founded by", studies_at: "student", owns: "owned by", uses: "used by", depends_on: "needed by",
  likes: "liked by", dislikes: "disliked by", allergic_to: "allergy of", has_condition: "condition of", takes: "taken by", speaks: "spoken by",
  practises: "practised by", named: "name of",
};

/** The attribute that a relation gives an entity, whose value is the other end. */
export function attribute(r: Relation, id: string): string {
  const holdsRole = /_of$|^(married_to|manages|reports_to|serves)$/.test(r.label) && r.label !== "member_of" && r.label !== "part_of" ? r.from : r.to;
  if (r.role && holdsRole !== id && holdsRole === r.from) return r.role;
  if (r.from === id) return r.label === "has_pet" ? (r.role?.replace(/ (dog|cat)$/, "") ?? "pet") : r.label === "serves" && r.role ? `${r.role} of` : spaced(r.label);
  return fromTheOtherEnd[r.label] ?? (r.label.endsWith("_of") ? spaced(r.label.slice(0, -3)) : `${spaced(r.label)} (from)`);
}

export interface Attribute {
  name: string;
  /** For each value, the relations that give it. */
  values: Relation[][];
}

/** Groups an entity's relations. Those that say the same share the attribute of the first, since one may say "boss" and another "manager". */
export function byAttribute(relations: Relation[], id: string): Attribute[] {
  const same = Map.groupBy(relations, (r) => `${r.label} ${r.from} ${r.to}`);
  const named = Map.groupBy(same.values(), (group) => capital(attribute(group.find((r) => r.role) ?? (group[0] as Relation), id)));
  return [...named].map(([name, values]) => ({ name, values })).sort((a, b) => a.name.localeCompare(b.name));
}
