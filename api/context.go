package api

func (s *Server) contextOperations() []*operation {
	return []*operation{
		define("getContext", "POST /v1/context", "Build the block that an assistant should have in its system prompt for a message.", s.index.Context).allow(reader),
		define("listUpcoming", "GET /v1/upcoming", "List reminders, overdue ones too, and plans, soonest first.", s.index.Upcoming).allow(reader),
		define("completeReminder", "POST /v1/memories/{id}/done", "Mark a reminder as done. One that repeats moves on to its next time.", showingMemory(s, withID(s.learner.Complete))).allow(agent).mayWait(),
		define("snoozeReminder", "POST /v1/memories/{id}/snooze", "Keep a reminder from being brought up until a time.", showingMemory(s, s.learner.Snooze)).allow(agent).mayWait(),
	}
}
