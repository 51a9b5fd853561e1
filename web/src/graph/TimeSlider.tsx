import type { VNode } from "preact";
import { day, dayLength, toWall } from "../lib/time";

interface Props {
  since?: string;
  /** A date, or empty for the present. */
  value: string;
  onValue: (date: string) => void;
}

const dayOf = (date: string): number => Date.parse(date.slice(0, 10)) / dayLength;

export function TimeSlider({ since, value, onValue }: Props): VNode {
  const today = toWall(Date.now()).slice(0, 10);
  const [first, last] = [Math.min(dayOf(toWall(since) || today), dayOf(today)) - 1, dayOf(today)];
  const slide = (to: number): void => onValue(to >= last ? "" : new Date(to * dayLength).toISOString().slice(0, 10));
  return (
    <div class="time-slider">
      <label for="as-of">As of</label>
      <input id="as-of" type="date" value={value || today} onChange={(event) => onValue(event.currentTarget.value === today ? "" : event.currentTarget.value)} />
      <input
        type="range"
        aria-label="Time"
        aria-valuetext={value || "Now"}
        title={since && `Since ${day(since)}`}
        min={first}
        max={last}
        value={dayOf(value || today)}
        onInput={(event) => slide(event.currentTarget.valueAsNumber)}
      />
      <button disabled={!value} onClick={() => onValue("")}>
        Now
      </button>
    </div>
  );
}
