package audit_test

import (
	"errors"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api/audit"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
	"github.com/hyphel-memory/hyphel/settings"
)

func TestAnEntryIsKeptWithItsTransactionOrNotAtAll(t *testing.T) {
	store := audit.Wrap(graphtest.Open(t), time.Now, nil)
	f := settings.Frame{Scope: graph.Scope{User: "ana"}, Role: settings.RoleAgent}
	for _, failure := range []error{nil, errors.New("undone")} {
		err := store.Update(audit.WithActor(t.Context(), "remember", settings.Caller{}, f), f.User, func(w graph.Writer) error {
			return errors.Join(w.Log(graph.SettingsUpdated, ""), failure)
		})
		page, listErr := store.List(t.Context(), f, audit.Listing{})
		if !errors.Is(err, failure) || listErr != nil || len(page.Entries) != 1 || page.Entries[0].Operation != "remember" {
			t.Errorf("after the outcome %v, the log is %+v (%v)", err, page, listErr)
		}
	}
}
