import type { VNode } from "preact";
import { count } from "../lib/words";
import { cognitiveFields, compactionFields } from "./ageing";
import { Named } from "./Named";
import { policies } from "./settings";
import type { Profile, Save, Settings } from "./settings";
import type { Setting } from "./SettingsForm";

const general = "As the general setting";

const fields: Setting[] = [
  { name: "enabled", label: "Memory", flag: true, options: [["", general], ["false", "Off"]] },
  { name: "store_policy", label: "Learning from conversations", options: [["", general], ...policies] },
  { name: "quotes", label: "Quote what was said", flag: true, options: [["", general], ["true", "On"], ["false", "Off"]] },
  { name: "context_chars", label: "Context size, in characters", number: true },
  { name: "writer_model", label: "Writer model" },
  { name: "selector_model", label: "Selector model" },
  { name: "writer_prompt", label: "Writer prompt", long: true, hint: "What the writer should keep, in place of the built-in guidance" },
  { name: "read_template", label: "Read template", long: true, hint: "The text of a context block, around {{memories}}" },
  ...compactionFields(general),
  ...cognitiveFields(general),
];

function describe(profile: Profile): string {
  const policy = policies.find(([name]) => name === profile.store_policy)?.[1];
  const quotes = profile.quotes !== undefined && `Quotes ${profile.quotes ? "on" : "off"}`;
  return [profile.enabled === false && "Memory off", policy, quotes, profile.context_chars && count(profile.context_chars, "character"), profile.writer_model, profile.compaction?.enabled && "Compacts", profile.cognitive?.enabled && "Cognitive"].filter(Boolean).join(" · ");
}

export function Profiles({ settings, onSave }: { settings: Settings; onSave: Save }): VNode {
  return <Named title="Profiles" lead="Settings for an agent to pick." noun="a profile" entries={settings.profiles} fields={fields} describe={describe} onSave={(profiles) => onSave({ profiles })} />;
}
