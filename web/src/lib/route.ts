// The address holds the view and its filters, as in #/memories?layer=goals.
import { query } from "./api";
import type { Fields } from "./api";
import { Store } from "./store";

export interface Route {
  view: string;
  params: Record<string, string | undefined>;
}

export function readRoute(): Route {
  const [, view, search] = /^#\/(\w*)\??(.*)$/.exec(location.hash) ?? [];
  return { view: view || "memories", params: Object.fromEntries(new URLSearchParams(search)) };
}

export const route = new Store(readRoute());

export const href = (view: string, params: Fields = {}): string => `#/${view}${query(params)}`;

export function go(view: string, params?: Fields): void {
  location.hash = href(view, params);
}

/** Changes the view's own parameters, with no entry in the browser's history. */
export function refine(params: Fields): void {
  history.replaceState(null, "", href(route.value.view, { ...route.value.params, ...params }));
  route.set(readRoute());
}
