import type { VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  label: string;
  value: string;
  onValue: (value: string) => void;
  type?: "text" | "search" | "password" | "number" | "datetime-local" | "area";
  hint?: string;
  placeholder?: string;
  suggestions?: string[];
  /** The label is for screen readers alone. */
  bare?: boolean;
  wide?: boolean;
  focus?: boolean;
}

export function Field({ label, value, onValue, type = "text", hint, placeholder, suggestions, bare, wide, focus }: Props): VNode {
  const id = useId();
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (focus) box.current?.querySelector<HTMLElement>("input, textarea")?.focus();
  }, []);
  const kind = type as "text"; // Preact types each kind of input apart
  const common = {
    id,
    value,
    placeholder,
    "aria-describedby": hint && `${id}-hint`,
    onInput: (event: { currentTarget: { value: string } }) => onValue(event.currentTarget.value),
  };
  return (
    <div ref={box} class={wide ? "field wide" : "field"}>
      <label for={id} class={bare ? "unseen" : undefined}>
        {label}
      </label>
      {type === "area" ? (
        <textarea {...common} dir="auto" />
      ) : (
        <input {...common} type={kind} step={type === "number" ? "any" : undefined} autocomplete="off" list={suggestions && `${id}-list`} />
      )}
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((option) => (
            <option key={option} value={option} />
          ))}
        </datalist>
      )}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}
