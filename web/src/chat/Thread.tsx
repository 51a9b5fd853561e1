import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Turn } from "../lib/types";
import { Check } from "../parts/Check";
import { ProjectSelect } from "../parts/ProjectSelect";
import { Bubble } from "./Bubble";
import { Choices } from "./Choices";
import { Composer } from "./Composer";
import { useConversation } from "./useConversation";

interface Props {
  conversation: string;
  begun: boolean;
  project: string;
  onProject: (project: string) => void;
  onLogged: () => void;
}

const openers = ["What do you know about me?", "What's coming up?", "/interview", "/help"];

export function Thread({ conversation, begun, project, onProject, onLogged }: Props): VNode {
  const [incognito, setIncognito] = useState(false);
  // What the server holds for this conversation.
  const held = useRef<{ project?: string; incognito: boolean }>({ incognito: false }).current;
  const resume = (turns: Turn[]): void => {
    if (held.project === undefined) onProject((held.project = turns.at(-1)?.project ?? ""));
  };
  const talk = useConversation(conversation, begun, resume);
  const say = async (text: string): Promise<boolean> => {
    if (held.incognito && !incognito) await talk.say("/incognito off");
    if (held.project && !project && !incognito) await talk.say("/project none");
    const reply = await talk.say(text, { project, incognito });
    if (!reply) return false;
    Object.assign(held, { project: reply.project, incognito: reply.incognito });
    if (!reply.incognito) onProject(reply.project);
    setIncognito(reply.incognito);
    if (reply.logged) onLogged();
    return true;
  };

  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current || talk.messages.at(-1)?.text === "") log.current?.scrollTo(0, log.current.scrollHeight);
  }, [talk.messages, talk.busy]);
  const last = talk.messages.at(-1)?.reply;

  return (
    <section class="card thread" aria-label="Conversation">
      <div
        ref={log}
        class="messages"
        role="log"
        aria-label="Messages"
        aria-busy={talk.busy}
        tabIndex={0}
        onScroll={({ currentTarget: box }) => (following.current = box.scrollHeight - box.scrollTop - box.clientHeight < 40)}
      >
        {talk.messages.length === 0 && (
          <div class="empty stack">
            <p>Say “Remember that…” or “Remind me to…”, or ask what is known.</p>
            <div class="row">
              {openers.map((text) => (
                <button key={text} onClick={() => void say(text)}>
                  {text}
                </button>
              ))}
            </div>
          </div>
        )}
        {talk.messages.map((message) => (
          <Bubble key={message.key} message={message} />
        ))}
        {last && !talk.busy && <Choices reply={last} onSay={(text) => void say(text)} />}
      </div>
      <div class="row scope">
        <ProjectSelect none="No project" value={project} onValue={onProject} />
        <Check label="Incognito" value={incognito} onValue={setIncognito} />
      </div>
      <Composer busy={talk.busy} onSay={say} onStop={talk.stop} />
    </section>
  );
}
