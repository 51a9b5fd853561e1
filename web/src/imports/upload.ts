import { query, request } from "../lib/api";
import type { Fields } from "../lib/api";

export interface Tally {
  added: number;
  already_there: number;
}

export const kinds = ["memories", "turns", "entities", "links", "relations"] as const;

/** A memory or a turn, as it is stored. */
export interface Sample {
  file: string;
  line?: number;
  text: string;
  user: string;
  project?: string;
  about_user?: boolean;
  about?: string[];
  speaker?: string;
  archived?: boolean;
}

export interface Outcome {
  imports: (Record<(typeof kinds)[number], Tally> & { user: string; id?: string; redacted: number; proposals: number })[];
  formats: string[];
  dry_run: boolean;
  samples: Sample[];
  mended: number;
  retracted: number;
  skipped: number;
  problems: { file: string; line?: number; reason: string }[];
  left_out: number;
  ignored: number;
  notices: string[];
}

export interface Progress {
  stage: "reading" | "restoring" | "proposing";
  done: number;
  total: number;
}

/** A file, with its path inside what was dropped. */
export interface Picked {
  path: string;
  file: File;
}

const formatNames: Record<string, string> = {
  hyphel: "Hyphel",
  chatgpt: "ChatGPT",
  claude: "Claude",
  "claude-code": "Claude Code",
  "mcp-memory": "MCP memory server",
  openmemory: "OpenMemory",
  "memory-md": "MEMORY.md",
  markdown: "Markdown",
  whatsapp: "WhatsApp",
  slack: "Slack",
  telegram: "Telegram",
  chat: "a chat log",
  csv: "CSV",
  json: "JSON",
};

export const formatsInWords = (formats: string[]): string => formats.map((format) => formatNames[format] ?? format).join(", ");

const isHidden = (name: string): boolean => name.startsWith(".") || name === "node_modules";

/** The server passes over the rest of a folder too, so this only spares their upload. */
const isWanted = ({ path }: Picked): boolean => !path.split("/").slice(1).some(isHidden) && /\.(jsonl?|ndjson|[ct]sv|md|markdown|txt|zip)(\.gz)?$/i.test(path);

export const chosen = (files: FileList | null): Picked[] => [...(files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));

async function filesUnder(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile) return [{ path: entry.fullPath.slice(1), file: await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)) }];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Picked[][] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return found.flat();
    found.push(...(await Promise.all(entries.filter(({ name }) => !isHidden(name)).map(filesUnder))));
  }
}

/** It must be called during the drop, after which the browser empties the transfer. */
export async function dropped(transfer: DataTransfer): Promise<Picked[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length > 0 ? (await Promise.all(entries.map(filesUnder))).flat() : chosen(transfer.files);
}

function bodyOf(files: Picked[]): [BodyInit, Fields] {
  const [first] = files;
  if (first && files.length === 1) return [first.file, { name: first.path, saved_at: new Date(first.file.lastModified).toISOString() }];
  const form = new FormData();
  // A folder named .claude is what the owner chose, and not a hidden one.
  for (const { path, file } of files.filter(isWanted)) form.append(String(file.lastModified), file, path.replace(/^\.+/, ""));
  return [form, {}];
}

/** Sends files, and passes on the import's progress as it comes. */
export async function upload(files: Picked[], fields: Fields, onProgress: (progress: Progress) => void, signal: AbortSignal): Promise<Outcome> {
  const [body, about] = bodyOf(files);
  const response = await request("POST", `/v1/import${query({ ...fields, ...about, stream: true })}`, body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let outcome: Outcome | undefined;
  for (let unread = "", piece = await reader?.read(); piece && !piece.done; piece = await reader?.read()) {
    const events = (unread + piece.value).split("\n\n");
    unread = events.pop() ?? "";
    for (const event of events) {
      const data = JSON.parse(event.slice(event.indexOf("\ndata: ") + 7)) as Outcome & Progress & { error?: { message: string } };
      if (data.error) throw new Error(data.error.message);
      if (event.startsWith("event: done")) outcome = data;
      else onProgress(data);
    }
  }
  if (!outcome) throw new Error("The import broke off. Import the same files again to finish it.");
  return outcome;
}
