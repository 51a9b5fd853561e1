import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { go, route } from "../lib/route";
import { user } from "../lib/session";
import { useStore } from "../lib/store";
import { MemoryList } from "../memories/MemoryList";
import { useMemories } from "../memories/read";
import { Heading } from "../parts/Heading";
import { Icon } from "../parts/Icon";
import { Thread } from "./Thread";

export function ChatView(): VNode {
  const key = `hyphel.conversation ${user.value}`;
  const { conversation: named } = useStore(route).params;
  const [own, setOwn] = useState(() => ({ id: sessionStorage.getItem(key) ?? crypto.randomUUID(), begun: sessionStorage.getItem(key) !== null }));
  const [project, setProject] = useState("");
  const pages = useMemories({ project });
  const begin = (): void => {
    sessionStorage.removeItem(key);
    setOwn({ id: crypto.randomUUID(), begun: false });
    go("chat");
  };
  const id = named ?? own.id;
  return (
    <div class="page full">
      <Heading title="Chat">
        <button onClick={begin}>
          <Icon name="plus" /> New conversation
        </button>
      </Heading>
      <div class="beside">
        <Thread key={id} conversation={id} begun={!!named || own.begun} project={project} onProject={setProject} onLogged={() => sessionStorage.setItem(key, id)} />
        <section class="stack live-list" aria-label="Memories, as they change">
          <MemoryList pages={pages} none="What is remembered appears here." />
        </section>
      </div>
    </div>
  );
}
