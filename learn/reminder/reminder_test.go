package reminder_test

import (
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/learntest"
	"github.com/hyphel-memory/hyphel/learn/reminder"
)

func TestCompletingArchivesAReminderUnlessItRepeats(t *testing.T) {
	p := learntest.New(t)
	reminders := reminder.Reminders{Store: p.Store}
	once, err := reminders.Complete(t.Context(), p.Owner, p.Remember(learn.Statement{Content: "Remind me to call Ana on Friday"}).ID)
	if err != nil || once.Lifecycle != graph.Archived {
		t.Errorf("it is %s (%v)", once.Lifecycle, err)
	}
	weekly, err := reminders.Complete(t.Context(), p.Owner, p.Remember(learn.Statement{Content: "Remind me to water the ferns every Friday"}).ID)
	if next := weekly.ScheduleAt(learntest.Now).Due; err != nil || weekly.Lifecycle != graph.Active || next.Day() != 26 {
		t.Errorf("it is %s, and next due at %v (%v)", weekly.Lifecycle, next, err)
	}
}
