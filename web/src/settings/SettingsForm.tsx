import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { toast, useSubmission } from "../lib/act";
import { Field } from "../parts/Field";
import { Problem } from "../parts/Problem";
import { Select } from "../parts/Select";
import type { Option } from "../parts/Select";
import type { Save } from "./settings";

export interface Setting {
  name: string;
  label: string;
  options?: Option[];
  number?: boolean;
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
    const read = ({ name, number }: Setting): unknown => (!number ? typed[name] : typed[name] ? Number(typed[name]) : null);
    await onSave(Object.fromEntries(fields.filter(({ name }) => name in typed).map((field) => [field.name, read(field)])));
    setTyped({});
    toast.set({ text: "Saved." });
  });
  return (
    <form class="stack" onSubmit={save}>
      <div class="fields roomy">
        {fields.map(({ name, options, number, long, ...rest }) => {
          const value = typed[name] ?? String((values as Record<string, string | number | boolean | undefined>)[name] ?? "");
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
