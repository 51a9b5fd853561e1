import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { toast, useSubmission } from "../lib/act";
import { Field } from "../parts/Field";
import { Problem } from "../parts/Problem";
import { Select } from "../parts/Select";
import type { Option } from "../parts/Select";
import { valueAt, withValue } from "./nested";
import type { Save } from "./settings";

export interface Setting {
  name: string;
  label: string;
  options?: Option[];
  number?: boolean;
  /** Its options are true and false. */
  flag?: boolean;
  long?: boolean;
  hint?: string;
  placeholder?: string;
  suggestions?: string[];
}

interface Props {
  fields: Setting[];
  values: object;
  onSave: Save;
  /** Show the button before anything is typed. */
  eager?: boolean;
}

/** Holds only what was typed, so that every other field follows the server. */
export function SettingsForm({ fields, values, onSave, eager }: Props): VNode {
  const [typed, setTyped] = useState<Record<string, string>>({});
  const { error, run } = useSubmission();
  const save = run(async () => {
    const change: Record<string, unknown> = {};
    for (const { name, number, flag } of fields.filter((field) => field.name in typed)) {
      const [group = "", ...inner] = name.split(".");
      const text = typed[name];
      const value = !number && !flag ? text : !text ? null : flag ? text === "true" : Number(text);
      // A group is replaced whole.
      change[group] = inner.length > 0 ? withValue(change[group] ?? valueAt(values, group), inner.join("."), value) : value;
    }
    await onSave(change);
    setTyped({});
    toast.set({ text: "Saved." });
  });
  return (
    <form class="stack" onSubmit={save}>
      <div class="fields roomy">
        {fields.map(({ name, options, number, long, ...rest }) => {
          const value = typed[name] ?? String((valueAt(values, name) as string | number | boolean | undefined) ?? "");
          const onValue = (text: string): void => setTyped({ ...typed, [name]: text });
          return options ? (
            <Select key={name} label={rest.label} options={options} value={value} onValue={onValue} />
          ) : (
            <Field key={name} {...rest} type={long ? "area" : number ? "number" : "text"} wide={long} value={value} onValue={onValue} />
          );
        })}
      </div>
      <Problem text={error} />
      {(eager || Object.keys(typed).length > 0) && (
        <div class="row end">
          <button class="primary">Save</button>
        </div>
      )}
    </form>
  );
}
