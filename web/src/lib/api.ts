import { setToken, signInError, token, user } from "./session";

export type Fields = Record<string, unknown>;

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** A path whose values stay one segment each, whatever they hold. */
export function path(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export function query(fields: Fields): string {
  const pairs = Object.entries(fields).filter(([, value]) => value !== undefined && value !== "");
  return pairs.length ? `?${new URLSearchParams(pairs.map(([name, value]) => [name, String(value)])).toString()}` : "";
}

export async function request(method: string, url: string, body?: BodyInit, signal?: AbortSignal): Promise<Response> {
  const sentWith = token.value;
  const address = new URL(url, location.origin);
  if (user.value && !address.searchParams.has("user") && !url.startsWith("/v1/tokens")) address.searchParams.set("user", user.value);
  const response = await fetch(address, { method, body, signal, headers: { Authorization: `Bearer ${sentWith}` } }).catch(() => {
    throw new Refusal(0, "Hyphel did not answer. Is it running?");
  });
  if (response.ok) return response;
  if (response.status === 401 && token.value === sentWith) {
    signInError.set("That token is not this server's.");
    setToken("");
  }
  const failure = (await response.json().catch(() => ({}))) as { error?: { message: string } };
  throw new Refusal(response.status, failure.error?.message ?? response.statusText);
}

async function json<T>(response: Promise<Response>): Promise<T> {
  return (await (await response).json()) as T;
}

/** Reads across all projects, unless the fields name one. */
export const get = <T>(url: string, fields: Fields = {}): Promise<T> => json(request("GET", url + query({ project: "*", ...fields })));
export const post = <T>(url: string, fields: Fields = {}): Promise<T> => json(request("POST", url, JSON.stringify(fields)));
export const patch = <T>(url: string, fields: Fields): Promise<T> => json(request("PATCH", url, JSON.stringify(fields)));
export const put = <T>(url: string, fields: Fields): Promise<T> => json(request("PUT", url, JSON.stringify(fields)));
export const remove = <T>(url: string): Promise<T> => json(request("DELETE", url));

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
