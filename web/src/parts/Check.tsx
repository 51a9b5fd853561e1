import type { VNode } from "preact";

export function Check({ label, value, onValue }: { label: string; value: boolean; onValue: (value: boolean) => void }): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onValue(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
