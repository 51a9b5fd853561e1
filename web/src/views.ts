import type { FunctionComponent } from "preact";
import { ChatView } from "./chat/ChatView";
import { ConversationsView } from "./conversations/ConversationsView";
import { EntityView } from "./graph/EntityView";
import { GraphView } from "./graph/GraphView";
import { InterviewView } from "./interview/InterviewView";
import { MemoriesView } from "./memories/MemoriesView";
import { MemoryView } from "./memories/MemoryView";
import { OverviewView } from "./overview/OverviewView";
import type { IconName } from "./parts/Icon";
import { PlaygroundView } from "./playground/PlaygroundView";
import { ReviewView } from "./review/ReviewView";
import { SettingsView } from "./settings/SettingsView";

export interface View {
  name: string;
  title: string;
  Body: FunctionComponent;
  /** A view in the menu has an icon. Any other is part of one that is. */
  icon?: IconName;
  partOf?: string;
}

export const home: View = { name: "memories", title: "Memories", Body: MemoriesView, icon: "list" };

export const views: View[] = [
  home,
  { name: "graph", title: "Graph", Body: GraphView, icon: "graph" },
  { name: "chat", title: "Chat", Body: ChatView, icon: "chat" },
  { name: "interview", title: "Interview", Body: InterviewView, icon: "question" },
  { name: "review", title: "Review", Body: ReviewView, icon: "inbox" },
  { name: "playground", title: "Playground", Body: PlaygroundView, icon: "search" },
  { name: "overview", title: "Overview", Body: OverviewView, icon: "chart" },
  { name: "conversations", title: "Conversations", Body: ConversationsView, icon: "clock" },
  { name: "settings", title: "Settings", Body: SettingsView, icon: "sliders" },
  { name: "memory", title: "Memory", Body: MemoryView, partOf: "memories" },
  { name: "entity", title: "Entity", Body: EntityView, partOf: "graph" },
];
