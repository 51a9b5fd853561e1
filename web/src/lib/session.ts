import { Store } from "./store";

const key = "hyphel.token";

/** The owner's token, or empty while signed out. */
export const token = new Store(localStorage.getItem(key) ?? "");
/** Whose memory is shown. Empty is the token's own user. Each tab has its own. */
export const user = new Store(sessionStorage.getItem("hyphel.user") ?? "");
export const signInError = new Store("");

export function setUser(name: string): void {
  sessionStorage.setItem("hyphel.user", name);
  user.set(name);
}

export function setToken(value: string): void {
  if (value !== token.value) setUser("");
  if (value) localStorage.setItem(key, value);
  else localStorage.removeItem(key);
  token.set(value);
}

/** Takes a token or a ticket out of the address, and signs in with it. */
export async function readLink(): Promise<void> {
  const [, kind, secret] = /^#(token|ticket)=(.+)$/.exec(location.hash) ?? [];
  if (!secret) return;
  history.replaceState(null, "", "/");
  if (kind === "token") return setToken(secret);
  const response = await fetch("/sign-in", { method: "POST", body: JSON.stringify({ ticket: secret }) });
  const answer = (await response.json()) as { token?: string; error?: { message: string } };
  if (answer.token) setToken(answer.token);
  else signInError.set(answer.error?.message ?? "");
}

addEventListener("storage", (event) => {
  if (event.key === key) token.set(event.newValue ?? "");
});
