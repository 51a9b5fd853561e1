export interface Manner {
  store_policy?: string;
  context_chars?: number;
  quotes?: boolean;
  read_template?: string;
  writer_model?: string;
  selector_model?: string;
  writer_prompt?: string;
  compaction?: { enabled?: boolean };
  cognitive?: { enabled?: boolean };
}

export interface Profile extends Manner {
  enabled?: boolean;
}

export interface Agent {
  profile?: string;
  memory_enabled?: boolean;
}

export interface Settings extends Manner {
  memory_enabled: boolean;
  quote_old_turns: boolean;
  timezone: string;
  profiles: Record<string, Profile>;
  agents: Record<string, Agent>;
  [other: string]: unknown;
}

export const policies: [string, string][] = [
  ["ask", "Ask before storing"],
  ["auto", "Store without asking"],
  ["off", "Do not learn"],
];

/** Changes some settings. */
export type Save = (change: Record<string, unknown>) => Promise<void>;
