package settings

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// ErrMemoryOff refuses a write while memory is turned off.
var ErrMemoryOff = errors.New("memory is turned off, so nothing was stored; set memory_enabled to true to turn it on")

// A Call is what any request may say about itself.
type Call struct {
	graph.Scope
	Now      time.Time `json:"now,omitzero" jsonschema_description:"The time to take as the present. The default is the server's clock."`
	Timezone string    `json:"timezone,omitempty" jsonschema_description:"An IANA zone or an offset, to read dates in. The default is the timezone setting."`
}

// A Frame is who a request is for, when it happens, and under which settings.
type Frame struct {
	graph.Scope // with its user filled in
	Settings    // as they hold for its agent

	// Now is the caller's present, in the caller's zone.
	Now time.Time
	// Clock is the server's, and dates the records, whatever the caller says.
	Clock time.Time
	// Role is how much the caller may do.
	Role Role
	// Confined says that the caller reaches no other user.
	Confined bool
	// Trust is the most trusted kind of source that the caller may claim.
	Trust graph.SourceKind

	zone       string
	zoneChosen bool
}

// Frame resolves a call by the owner.
func (s *Source) Frame(ctx context.Context, c Call) (Frame, error) {
	if err := c.Validate(); err != nil {
		return Frame{}, err
	}
	f := Frame{Scope: c.Scope, Clock: graph.Stamp(s.clock()), Role: RoleOwner, Trust: graph.FromUser}
	f.User = c.Owner()
	var err error
	if f.Settings, err = s.Get(ctx, f.User); err != nil {
		return f, err
	}
	f.Settings = f.forAgent(c.Agent)
	f.zone = cmp.Or(c.Timezone, f.Timezone)
	if f.zoneChosen = f.zone != ""; !f.zoneChosen {
		f.zone = s.machineZone
	}
	if _, err := graph.Zone(f.zone); err != nil {
		return f, err
	}
	if c.Now.IsZero() {
		c.Now = f.Clock
	}
	if year := c.Now.Year(); year < 100 || year > 9000 {
		return f, graph.Invalid("now: the year must be between 0100 and 9000")
	}
	f.Now, f.zone = f.Local(c.Now)
	return f, nil
}

// Local returns t, or the present if t is zero, in the zone that its dates are
// read in, and that zone's name. When nobody chose a zone, an offset on t says
// more about the speaker than the machine does.
func (f Frame) Local(t time.Time) (time.Time, string) {
	if t.IsZero() {
		return f.Now, f.zone
	}
	zone, _ := graph.Zone(f.zone)
	_, offset := t.Zone()
	if _, usual := t.In(zone).Zone(); !f.zoneChosen && offset != 0 && offset != usual {
		if own, err := graph.Zone(t.Format("-07:00")); err == nil {
			return t.In(own), own.String()
		}
	}
	return t.In(zone), f.zone
}

// MachineZone names this machine's time zone, or failing that its offset.
func MachineZone() string {
	link, _ := os.Readlink("/etc/localtime")
	_, linked, _ := strings.Cut(link, "zoneinfo/")
	name := cmp.Or(strings.TrimPrefix(os.Getenv("TZ"), ":"), linked)
	if _, err := graph.Zone(name); err == nil && name != "" {
		return name
	}
	if offset := time.Now().Format("-07:00"); offset != "+00:00" {
		return offset
	}
	return "UTC"
}

// Call returns what gives this frame again later, at the clock's present.
func (f Frame) Call() Call {
	if f.zoneChosen {
		return Call{Scope: f.Scope, Timezone: f.zone}
	}
	return Call{Scope: f.Scope}
}

// Now is the server's clock.
func (s *Source) Now() time.Time { return graph.Stamp(s.clock()) }

// In returns the frame with its dates read in a zone that is known to resolve.
func (f Frame) In(name string) Frame {
	zone, _ := graph.Zone(name)
	f.zone, f.zoneChosen, f.Now = name, true, f.Now.In(zone)
	return f
}
