package ask

import (
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/data"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// worded has the LLM put an answer in a sentence. Nothing sensitive is sent to it, and if it fails the answer stays as it is.
func (a *Asker) worded(ctx context.Context, f settings.Frame, question string, out Answer) Answer {
	if a.LLM.URL == "" || slices.ContainsFunc(out.Evidence, func(e Evidence) bool { return e.Memory != nil && e.Memory.Sensitive }) {
		return out
	}
	lines := []string{"Today is " + f.Now.Format(recall.DayLayout), "Draft answer: " + out.Answer}
	for _, e := range out.Evidence {
		lines = append(lines, "[said "+e.SaidAt.In(f.Now.Location()).Format(recall.DayLayout)+"] "+e.Text)
	}
	reply, err := a.LLM.Chat(ctx, llm.Request{Messages: []llm.Message{
		{Role: "system", Content: data.Prompt("answer") + "\n" + fence.Block("The evidence:", lines)}, {Role: "user", Content: screen.Message(question)},
	}}, nil)
	if text := strings.TrimSpace(reply.Content); err != nil {
		out.Notices = append(out.Notices, "the answer is in the evidence's own words, since the LLM failed: "+err.Error())
	} else if text != "" {
		out.Answer = text
	}
	return out
}
