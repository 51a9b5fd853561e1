// Times are shown and typed in the owner's zone, which may not be the browser's.
import { status } from "./live";

export const dayLength = 86_400_000;
const formats = new Map<string, Intl.DateTimeFormat>();

function format(at: string | number, locale: string | undefined, options: Intl.DateTimeFormatOptions): string {
  const timeZone = status.value?.timezone;
  const key = JSON.stringify([locale, timeZone, options]);
  if (!formats.has(key)) {
    try {
      formats.set(key, new Intl.DateTimeFormat(locale, { ...options, timeZone }));
    } catch {
      formats.set(key, new Intl.DateTimeFormat(locale, options)); // a zone that this browser does not know
    }
  }
  return formats.get(key)?.format(new Date(at)) ?? "";
}

export const day = (at: string | number): string => format(at, undefined, { dateStyle: "medium" });

/** The last minute of a day stands for the whole day. */
export const moment = (at: string | number): string =>
  toWall(at).endsWith("23:59") ? day(at) : format(at, undefined, { dateStyle: "medium", timeStyle: "short" });

/** A time as a datetime-local field holds it. */
export function toWall(at?: string | number): string {
  if (at === undefined) return "";
  return format(at, "sv-SE", { dateStyle: "short", timeStyle: "short" }).replace(" ", "T").padStart(16, "0");
}

export function fromWall(wall: string): string | null {
  if (!wall) return null;
  const wanted = Date.parse(`${wall}Z`);
  let at = wanted;
  for (let i = 0; i < 2; i++) at += wanted - Date.parse(`${toWall(at)}Z`); // twice, for a change of the clocks
  return new Date(at).toISOString();
}

export function span({ from, to }: { from: string; to: string }): string {
  const last = Date.parse(to) - 1000;
  const [start, end] = [toWall(from), toWall(to)];
  if (!start.endsWith("00:00") && last - Date.parse(from) < dayLength) return moment(from);
  if (start.endsWith("-01T00:00") && end.endsWith("-01T00:00")) {
    if (start.slice(0, 7) === toWall(last).slice(0, 7)) return format(from, undefined, { month: "long", year: "numeric" });
    if (start.slice(4, 7) === "-01" && toWall(last).startsWith(`${start.slice(0, 4)}-12`)) return start.slice(0, 4);
  }
  return day(from) === day(last) ? day(from) : `${day(from)} – ${day(last)}`;
}

export function ago(at: string): string {
  const minutes = Math.round((Date.now() - Date.parse(at)) / 60_000);
  if (minutes < -1 || minutes >= 24 * 60) return day(at);
  return minutes < 1 ? "just now" : minutes < 60 ? `${minutes} min ago` : `${Math.round(minutes / 60)} h ago`;
}
