import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { act } from "../lib/act";
import { get, path, post, remove } from "../lib/api";
import { day } from "../lib/time";
import { useQuery } from "../lib/useQuery";
import { capital } from "../lib/words";
import { Dialog } from "../parts/Dialog";
import { Section } from "../parts/Section";
import { SettingsForm } from "./SettingsForm";
import type { Setting } from "./SettingsForm";

interface Token {
  id: string;
  role: string;
  user: string;
  agent?: string;
  created_at: string;
  token?: string;
}

const fields: Setting[] = [
  { name: "role", label: "Role", options: ["agent", "reader", "owner"] },
  { name: "user", label: "For the user", hint: "* is any. The default is me, and * for an owner" },
  { name: "agent", label: "Agent's name" },
];

const describe = ({ role, user, agent }: Token): string => `${capital(role)} for ${user === "*" ? "any user" : user}${agent ? `, as ${agent}` : ""}`;

export function Tokens(): VNode {
  const { data, reload } = useQuery(() => get<{ tokens: Token[] }>("/v1/tokens"), "", ["tick"]);
  const [dialog, setDialog] = useState<{ made?: Token; doomed?: Token }>();
  const close = (): void => setDialog(undefined);
  const create = async (typed: Record<string, unknown>): Promise<void> => {
    setDialog({ made: await post<Token>("/v1/tokens", { role: "agent", ...typed }) });
    reload();
  };
  const revoke = ({ id }: Token): void => {
    act(() => remove(path`/v1/tokens/${id}`).then(reload), "Revoked.");
    close();
  };
  const { made, doomed } = dialog ?? {};
  return (
    <Section title="Tokens" lead="For other programs and people. Only their hashes are kept." actions={<button onClick={() => setDialog({})}>Make a token</button>}>
      <ul class="lines">
        {data?.tokens.map((token) => (
          <li key={token.id} class="spread">
            <div>
              <bdi>{describe(token)}</bdi>
              <p class="muted small">
                Made {day(token.created_at)} · {token.id}
              </p>
            </div>
            <button class="danger" onClick={() => setDialog({ doomed: token })}>
              Revoke
            </button>
          </li>
        ))}
      </ul>
      {dialog && (
        <Dialog title={doomed ? "Revoke this token?" : made ? "Copy it now" : "Make a token"} onClose={close}>
          {made && (
            <>
              <p>{describe(made)}. It is not shown again.</p>
              <code>{made.token}</code>
            </>
          )}
          {doomed && (
            <>
              <p>{describe(doomed)}. Whatever uses it stops working at once.</p>
              <div class="row end">
                <button class="primary danger" onClick={() => revoke(doomed)}>
                  Revoke
                </button>
              </div>
            </>
          )}
          {!made && !doomed && <SettingsForm eager fields={fields} values={{ role: "agent" }} onSave={create} />}
        </Dialog>
      )}
    </Section>
  );
}
