import type { VNode } from "preact";
import { act } from "../lib/act";
import { get, put } from "../lib/api";
import { changed, status } from "../lib/live";
import { setToken, user } from "../lib/session";
import { useStore } from "../lib/store";
import { setTheme, theme } from "../lib/theme";
import { useQuery } from "../lib/useQuery";
import { Check } from "../parts/Check";
import { Heading } from "../parts/Heading";
import { Problem } from "../parts/Problem";
import { Section } from "../parts/Section";
import { Select } from "../parts/Select";
import { cognitiveFields, compactionFields } from "./ageing";
import { Agents } from "./Agents";
import { Coverage } from "./Coverage";
import { Jobs } from "./Jobs";
import { Profiles } from "./Profiles";
import { Quotes } from "./Quotes";
import { policies } from "./settings";
import type { Save, Settings } from "./settings";
import { SettingsForm } from "./SettingsForm";
import type { Setting } from "./SettingsForm";
import { Sync } from "./Sync";
import { Tokens } from "./Tokens";
import { Upkeep } from "./Upkeep";

const general: Setting[] = [
  { name: "store_policy", label: "Learning from conversations", options: policies },
  { name: "timezone", label: "Time zone", placeholder: "This machine's", suggestions: Intl.supportedValuesOf("timeZone") },
  { name: "context_chars", label: "Context size, in characters", number: true },
  { name: "history_messages", label: "Earlier messages in a chat", number: true },
  { name: "consolidate_after_days", label: "Consolidate after, in days", number: true },
  { name: "prune_after_days", label: "Prune turns after, in days", number: true, hint: "0 is never" },
];

const models: Setting[] = [
  { name: "writer_model", label: "Writer model", placeholder: "The chat model" },
  { name: "selector_model", label: "Selector model", placeholder: "The writer" },
  { name: "llm_calls_per_day", label: "Most calls by jobs in a day", number: true },
];

export function SettingsView(): VNode {
  const { data: settings, error } = useQuery(() => get<Settings>("/v1/settings"), "", ["tick"]);
  const [now, chosenTheme] = [useStore(status), useStore(theme)];
  const save: Save = async (change) => {
    await put("/v1/settings", change);
    changed.set("all");
  };
  return (
    <div class="page">
      <Heading title="Settings" lead={`Hyphel ${now?.version}. A change takes effect at once, for ${user.value || now?.confined ? `the user ${now?.user}` : "every user"}.`} />
      <Problem text={error} />
      {settings && (
        <>
          <Section
            title="Memory"
            lead="While it is off, nothing is stored or recalled. You can still browse, export and delete."
            actions={<Check label="Memory is on" value={settings.memory_enabled} onValue={(on) => act(() => save({ memory_enabled: on }))} />}
          >
            <SettingsForm fields={general} values={settings} onSave={save} />
          </Section>
          {now && <Quotes settings={settings} user={now.user} onSave={save} />}
          <Section title="Models">
            <Coverage />
            <p class="small">
              {now?.llm ? `The chat model is ${now.llm}.` : "There is no LLM, and nothing needs one."} To set one, give <code>llm_url</code> and <code>llm_model</code> in{" "}
              <code>hyphel.yaml</code>, and restart.
            </p>
            <SettingsForm fields={models} values={settings} onSave={save} />
          </Section>
          <Section title="Compaction" lead="After extraction, it archives the weakest memories of a project that is over its size. Pins, identity and reminders are spared.">
            <SettingsForm fields={compactionFields("Off by default")} values={settings} onSave={save} />
          </Section>
          <Section title="Cognitive profile" lead="For companions and characters: mood, emotion and forgetfulness shape what is recalled.">
            <details>
              <summary>{settings.cognitive?.enabled ? "It is on" : "It is off"}</summary>
              <SettingsForm fields={cognitiveFields("Off by default")} values={settings} onSave={save} />
            </details>
          </Section>
          <div class="sides">
            <Profiles settings={settings} onSave={save} />
            <Agents settings={settings} onSave={save} />
          </div>
        </>
      )}
      <Upkeep confined={now?.confined ?? true} />
      <Sync />
      <Jobs />
      {now && !now.confined && <Tokens />}
      <Section title="This browser">
        <div class="spread">
          <Select label="Theme" options={[["", "As the system"], "light", "dark"]} value={chosenTheme} onValue={setTheme} />
          <button onClick={() => setToken("")}>Sign out</button>
        </div>
      </Section>
    </div>
  );
}
