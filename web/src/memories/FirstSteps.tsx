import type { VNode } from "preact";
import { DropZone } from "../imports/DropZone";

export function FirstSteps(): VNode {
  return (
    <div class="tiles first-steps">
      <section class="card stack">
        <h2>Start the interview</h2>
        <p class="muted">Answer five questions in your own words, and every assistant will know the basics.</p>
        <a class="button primary" href="#/interview?session=quick">
          Start the interview
        </a>
      </section>
      <section class="card stack">
        <h2>Connect an assistant</h2>
        <p class="muted">Give Claude Code, Claude Desktop, Cursor, Codex or VS Code this memory. In a terminal:</p>
        <code>hyphel connect claude-code</code>
      </section>
      <section class="card stack">
        <h2>Import</h2>
        <p class="muted">Bring what ChatGPT, Claude, mem0 or your notes already know.</p>
        <DropZone />
      </section>
    </div>
  );
}
