import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { get } from "./lib/api";
import { go } from "./lib/route";
import { setUser } from "./lib/session";
import { useQuery } from "./lib/useQuery";
import { Field } from "./parts/Field";
import { Select } from "./parts/Select";

const own = "me";
/** Past this many, a name is typed, and the list is not read again and again. */
const mostListed = 200;

function choose(name: string): void {
  go("memories");
  setUser(name === own ? "" : name);
}

/** Shown once the store has more than one user. */
export function UserSwitch({ current }: { current: string }): VNode | null {
  const [typed, setTyped] = useState(current);
  const [many, setMany] = useState(false);
  const read = async (): Promise<string[]> => (many ? [] : (await get<{ users: string[] }>("/v1/users")).users);
  const users = [...new Set([own, current, ...(useQuery(read, "", ["tick"]).data ?? [])])];
  if (users.length > mostListed && !many) setMany(true);
  if (many) {
    return (
      <form onSubmit={(event) => (event.preventDefault(), choose(typed.trim() || own))}>
        <Field label="User" value={typed} onValue={setTyped} />
      </form>
    );
  }
  return users.length > 1 ? <Select label="User" options={users.map((name): [string, string] => [name, name])} value={current} onValue={choose} /> : null;
}
