import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { capital } from "../lib/words";

/** A word, or a value and its label. */
export type Option = string | [string, string];

interface Props {
  label: string;
  value: string;
  options: Option[];
  onValue: (value: string) => void;
  /** The label is for screen readers alone. */
  bare?: boolean;
}

export function Select({ label, value, options, onValue, bare }: Props): VNode {
  const id = useId();
  const pairs = options.map((option): [string, string] => (typeof option === "string" ? [option, capital(option)] : option));
  if (!pairs.some(([known]) => known === value)) pairs.push([value, value]);
  return (
    <div class="field">
      <label for={id} class={bare ? "unseen" : undefined}>
        {label}
      </label>
      <select id={id} value={value} data-chosen={value !== pairs[0]?.[0]} onChange={(event) => onValue(event.currentTarget.value)}>
        {pairs.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}
