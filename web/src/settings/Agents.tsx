import type { VNode } from "preact";
import { traitFields } from "./ageing";
import { Named } from "./Named";
import type { Agent, Save, Settings } from "./settings";
import type { Setting } from "./SettingsForm";

const describe = ({ profile, memory_enabled: on }: Agent): string => [profile && `Profile ${profile}`, on !== undefined && (on ? "Memory always on" : "Memory off")].filter(Boolean).join(" · ");

export function Agents({ settings, onSave }: { settings: Settings; onSave: Save }): VNode {
  const fields: Setting[] = [
    { name: "profile", label: "Profile", options: [["", "None"], ...Object.keys(settings.profiles).map((name): [string, string] => [name, name])] },
    { name: "memory_enabled", label: "Memory", flag: true, options: [["", "As its profile"], ["true", "Always on"], ["false", "Off"]] },
    ...traitFields,
  ];
  return <Named title="Agents" lead="By the name that each gives." noun="an agent" entries={settings.agents} fields={fields} describe={describe} onSave={(agents) => onSave({ agents })} />;
}
