import { capital } from "../lib/words";
import type { Setting } from "./SettingsForm";

const onOff = (name: string, label: string, unset: string): Setting => ({ name, label, flag: true, options: [["", unset], ["true", "On"], ["false", "Off"]] });
const figure = (name: string, label: string, placeholder: string): Setting => ({ name, label, placeholder, number: true });

export const compactionFields = (unset: string): Setting[] => [
  onOff("compaction.enabled", "Compaction", unset),
  figure("compaction.max_memories_per_scope", "Most memories in a project", "100"),
  figure("compaction.compact_ratio", "Share of that to leave", "0.5"),
  figure("compaction.min_age_hours", "Spare those younger than, in hours", "24"),
  figure("compaction.importance_threshold", "Spare those of importance", "0.8"),
  figure("compaction.decay_factor", "Decay in each cycle", "0.95"),
];

const weights = { similarity: "0.35", strength: "0.25", congruence: "0.15", recency: "0.1", activation: "0.1", importance: "0.05" };
const mechanisms = "reconsolidation retrieval_induced_forgetting involuntary_recall feeling_of_knowing temporal_gist schema_encoding source_confidence_decay emotion_regulation".split(" ");

export const cognitiveFields = (unset: string): Setting[] => [
  onOff("cognitive.enabled", "Cognitive profile", unset),
  ...Object.entries(weights).map(([name, usual]) => figure(`cognitive.weights.${name}`, `Weight of ${name}`, usual)),
  ...mechanisms.map((name) => onOff(`cognitive.mechanisms.${name}`, capital(name), "On, once any is set")),
];

export const traitFields: Setting[] = "honesty_humility emotionality extraversion agreeableness conscientiousness openness".split(" ").map((name) => figure(`traits.${name}`, capital(name), "0.5"));
