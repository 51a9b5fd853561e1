import { put } from "../lib/api";
import { changed } from "../lib/live";

/** It always names the user. With none named, the server would take one user's answer for everyone's. */
export async function setQuoteOldTurns(user: string, on: boolean): Promise<void> {
  await put("/v1/settings", { user, quote_old_turns: on });
  changed.set("all");
}
