package settings_test

import (
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph/graphtest"
	"github.com/hyphel-memory/hyphel/settings"
)

func TestAnOffsetCountsOnlyWhenNobodyChoseAZone(t *testing.T) {
	t.Setenv("TZ", "Europe/Oslo")
	store := graphtest.Open(t)
	for _, c := range []struct{ setting, call, now, want string }{
		{"", "", "2026-06-15T00:30:00+09:00", "+09:00"},
		{"", "", "2026-06-15T00:30:00+02:00", "Europe/Oslo"},
		{"", "", "2026-06-15T00:30:00Z", "Europe/Oslo"},
		{"Europe/Lisbon", "", "2026-06-15T00:30:00+09:00", "Europe/Lisbon"},
		{"Europe/Lisbon", "Asia/Tokyo", "2026-06-15T00:30:00Z", "Asia/Tokyo"},
	} {
		now, _ := time.Parse(time.RFC3339, c.now)
		f, err := settings.NewSource(store, time.Now, c.setting).Frame(t.Context(), settings.Call{Now: now, Timezone: c.call})
		if local, zone := f.Local(time.Time{}); err != nil || zone != c.want || !local.Equal(now) {
			t.Errorf("%+v: got %v in %s, %v", c, local, zone, err)
		}
	}
}
