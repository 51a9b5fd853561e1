// The parts of the API's records that the panel reads. /openapi.json has them whole.

export const layers = ["identity", "goals", "projects", "people", "facts", "conversations"];
export const categories = ["fact", "preference", "error", "skill", "note", "reminder"];
export const traces = ["episodic", "semantic", "procedural", "prospective", "relational"];
export const lifecycles = ["active", "superseded", "expired", "archived"];
export const sources = ["interview", "user", "agent", "tool_error", "consolidation", "import", "inferred", "discovery"];
export const entityTypes = ["person", "pet", "org", "place", "project", "app", "service", "thing"];
export const owner = "person:me";
export const linkTypes = ["supports", "elaborates", "contradicts", "supersedes", "overrides"];

export type Paged<Key extends string, T> = Record<Key, T[]> & { next_cursor: string; total: number };

export interface EntityName {
  id: string;
  name: string;
  type: string;
}

export interface Entity extends EntityName {
  aliases: string[];
  merged: EntityName[];
  mentions: number;
  proposed?: boolean;
  split_from?: string;
}

export interface Relation {
  id: string;
  from: string;
  label: string;
  to: string;
  from_name: string;
  to_name: string;
  role?: string;
  memory?: string;
  proposal?: string;
  past?: boolean;
  valid_to?: string;
  sensitive?: boolean;
}

export interface Profile {
  entity: Entity;
  relations: Relation[];
  history: Relation[];
  related: (EntityName & { shared: number; relations: Relation[] })[];
}

export interface Link {
  id: string;
  type: string;
  from: string;
  to: string;
  reason?: string;
  created_at: string;
  resolved_at?: string;
}

export interface Pair extends Link {
  memories: [Memory, Memory];
}

export interface Source {
  kind: string;
  agent?: string;
  link?: string;
  conversation?: string;
  turn?: string;
  question?: string;
  document?: string;
  author?: string;
  confirmed?: boolean;
}

export interface Memory {
  id: string;
  version: number;
  content: string;
  title: string;
  slug: string;
  layer: string;
  category: string;
  trace: string;
  lifecycle: string;
  project: string;
  private_to?: string;
  tags: string[];
  entities: EntityName[];
  links: Link[];
  pinned: boolean;
  sensitive: boolean;
  importance: number;
  confidence: number;
  source: Source;
  recall: { count: number; last?: string; by?: string; strength: number; curve?: { since: string; peak: number; stability_days: number } };
  lapses_at?: string;
  about?: { from: string; to: string };
  said_at: string;
  valid_from: string;
  valid_to?: string;
  expires_at?: string;
  created_at: string;
  updated_at: string;
  due_at?: string;
  missed_at?: string;
  repeat?: string;
}

export interface Turn {
  id: string;
  conversation: string;
  role: string;
  speaker?: string;
  content: string;
  project: string;
  quotes?: string[];
  /** Absent for a turn that an earlier version stored. */
  quoting?: "allowed" | "never" | "off_record";
  /** The passages that only the owner is shown, in bytes of UTF-8. */
  withheld?: { start: number; end: number }[];
  /** The passages that were pasted, or not meant. */
  not_own?: { start: number; end: number; kind: "pasted" | "unreal" }[];
  said_at: string;
  created_at: string;
}

export type Turns = Paged<"turns", Turn> & { sensitive?: string[] };

export interface Conversation {
  id: string;
  project: string;
  agent?: string;
  title?: string;
  opening: string;
  turn_count: number;
  last_at: string;
  consolidated: "no" | "partly" | "yes";
}

export interface Proposal {
  id: string;
  action: string;
  content: string;
  project: string;
  sensitive?: boolean;
  requested?: boolean;
  source: Source;
  created_at: string;
  target_content?: string;
  target?: string;
  changes?: string[];
  outdated?: boolean;
  turn?: Turn;
}

export interface Results {
  results: { score: number; memory?: Memory; turn?: Turn; sensitive?: boolean }[];
  notices?: string[];
}

export interface Excerpt {
  conversation: string;
  turn: string;
  role: string;
  text: string;
}

export interface Folder {
  dir: string;
  problem?: string;
}

/** What a delete takes besides the memory, or would take. */
export interface Copies {
  removed: Excerpt[];
  withheld: Excerpt[];
  proposals: number;
  notes: number;
  folders: Folder[];
}

export interface Quote {
  text: string;
  role: string;
  speaker?: string;
  said_at: string;
  reason: string;
  conversation?: string;
  turn?: string;
  proposal?: string;
}

export interface Choice {
  /** A memory's, unless there is a quote. */
  id: string;
  quote?: Quote;
  title: string;
  reason: string;
  strength: number;
  score?: number;
  left_out?: boolean;
  explain?: Record<string, number> & { cognitive?: Record<string, number> };
}

export interface Step {
  step: string;
  detail: string;
  duration_ms: number;
  memories?: Choice[];
}

export interface Job {
  id: string;
  job: string;
  state: string;
  due_at: string;
  attempts: number;
  error?: string;
  result?: Record<string, number>;
  memories?: string[];
}

export interface Status {
  version: string;
  user: string;
  confined: boolean;
  seq: number;
  timezone: string;
  memories: number;
  entities: number;
  links: number;
  conflicts: number;
  conversations: number;
  turns: number;
  old_turns: number;
  texts: number;
  embedded: number;
  proposals: number;
  pending: number;
  failed_jobs: number;
  disk_bytes: number;
  memory_enabled: boolean;
  semantic: boolean;
  llm?: string;
  reader: { state: string; error?: string };
  judge: { state: string; error?: string };
  embedder: { model: string; state: string; error?: string; done?: number; total?: number };
  by_layer: Record<string, number>;
  by_category: Record<string, number>;
  by_project: Record<string, number>;
  by_lifecycle: Record<string, number>;
}

export interface Overview {
  growth: { day: string; added: number; total: number }[];
  tags: string[];
}

export interface LiveEvent {
  seq: number;
  type: string;
  id: string;
  memory?: Memory;
  link?: Link;
  turn?: Turn;
}
