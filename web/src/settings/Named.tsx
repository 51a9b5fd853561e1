import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { act } from "../lib/act";
import { Dialog } from "../parts/Dialog";
import { IconButton } from "../parts/IconButton";
import { Section } from "../parts/Section";
import { SettingsForm } from "./SettingsForm";
import type { Setting } from "./SettingsForm";

interface Props<T> {
  title: string;
  lead: string;
  noun: string;
  entries: Record<string, T>;
  fields: Setting[];
  describe: (entry: T) => string;
  onSave: (entries: Record<string, T>) => Promise<void>;
}

/** Settings that are kept by name. A field that is empty is left out, and so follows the general one. */
export function Named<T extends object>({ title, lead, noun, entries, fields, describe, onSave }: Props<T>): VNode {
  // The entry that is being edited, which is empty for a new one.
  const [open, setOpen] = useState<string>();
  const without = (name: string): Record<string, T> => Object.fromEntries(Object.entries(entries).filter(([other]) => other !== name));
  const save = async ({ name: typed, ...change }: Record<string, unknown>): Promise<void> => {
    const name = open || (typeof typed === "string" ? typed.trim() : "");
    if (!open && Object.hasOwn(entries, name)) throw new Error("That name is taken.");
    const isSet = (value: unknown): boolean => value !== "" && value !== null && JSON.stringify(value) !== "{}";
    const entry = Object.fromEntries(Object.entries({ ...(open ? entries[open] : {}), ...change }).filter(([, value]) => isSet(value)));
    await onSave({ ...entries, [name]: entry as T });
    setOpen(undefined);
  };
  return (
    <Section title={title} lead={lead} actions={<button onClick={() => setOpen("")}>Add {noun}</button>}>
      <ul class="lines">
        {Object.entries(entries).map(([name, entry]) => (
          <li key={name} class="spread">
            <div>
              <bdi>{name}</bdi>
              <p class="muted small">{describe(entry) || "As the general settings"}</p>
            </div>
            <div class="row">
              <IconButton icon="edit" label={`Edit ${name}`} onClick={() => setOpen(name)} />
              <IconButton icon="trash" label={`Remove ${name}`} onClick={() => act(() => onSave(without(name)), "Removed.", () => onSave(entries))} />
            </div>
          </li>
        ))}
      </ul>
      {open !== undefined && (
        <Dialog title={open || `Add ${noun}`} onClose={() => setOpen(undefined)}>
          <SettingsForm eager fields={open ? fields : [{ name: "name", label: "Name" }, ...fields]} values={(open && entries[open]) || {}} onSave={save} />
        </Dialog>
      )}
    </Section>
  );
}
