import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { setToken, signInError } from "./lib/session";
import { useStore } from "./lib/store";
import { Field } from "./parts/Field";
import { Problem } from "./parts/Problem";

export function SignIn(): VNode {
  const [typed, setTyped] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    const secret = typed.trim().replace(/^.*#token=/, "");
    if (/^[\w-]+$/.test(secret)) setToken(secret);
    else signInError.set("That is not a token.");
  };
  return (
    <main class="sign-in">
      <form class="card stack" onSubmit={submit}>
        <img src="/assets/icon.svg" alt="" width="44" height="44" />
        <h1>Sign in to Hyphel</h1>
        <p>
          Run <code>hyphel open</code> in a terminal. Or paste the token from the <code>token</code> file in your data directory.
        </p>
        <Field label="Token" type="password" value={typed} onValue={setTyped} />
        <Problem text={useStore(signInError)} />
        <button class="primary">Sign in</button>
      </form>
    </main>
  );
}
