package api

import "github.com/hyphel-memory/hyphel/api/rest"

func (s *Server) contextOperations() []*rest.Operation {
	return []*rest.Operation{
		rest.Define("getContext", "POST /v1/context", "Build the block that an assistant should have in its system prompt for a message.", s.blocks.Build).Allow(readOnly),
		rest.Define("ask", "POST /v1/ask", "Answer a question from memories, what was said and the graph, or say that there is no answer.", s.asker.Ask).Allow(readOnly),
		rest.Define("listUpcoming", "GET /v1/upcoming", "List reminders, overdue ones too, and plans, soonest first.", s.browser.Upcoming).Allow(readOnly),
		rest.Define("completeReminder", "POST /v1/memories/{id}/done", "Mark a reminder as done. One that repeats moves on to its next time.", showingMemory(s, withID(s.reminders.Complete))).Allow(agent).MayWait(),
		rest.Define("snoozeReminder", "POST /v1/memories/{id}/snooze", "Keep a reminder from being brought up until a time.", showingMemory(s, s.reminders.Snooze)).Allow(agent).MayWait(),
	}
}
