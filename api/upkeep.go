package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/backup"
	"github.com/hyphel-memory/hyphel/settings"
)

const gzipType = "application/gzip"

func (s *Server) upkeepOperations() []*rest.Operation {
	out := rest.Declare[none]("backup", "GET /v1/backup", "Download all that the store holds, for hyphel restore.").Allow(owner).ServerWide()
	out.Serve, out.Gives = s.backup, gzipType
	return []*rest.Operation{out, rest.Define("check", "POST /v1/check", "Verify the whole store, and repair what is derived.", s.check).Allow(owner).ServerWide()}
}

func (s *Server) backup(w http.ResponseWriter, r *http.Request, f settings.Frame, _ []byte) error {
	w.Header().Set("Content-Type", gzipType)
	w.Header().Set("Content-Disposition", `attachment; filename="hyphel-`+f.Now.Format("2006-01-02")+`.backup"`)
	if err := backup.Write(r.Context(), s.store, w, f.Clock); err != nil {
		// The status has been sent. A broken connection is what says "not whole".
		s.options.Log.Warn("a backup was cut short", "error", err)
		panic(http.ErrAbortHandler)
	}
	return nil
}

type checking struct {
	Repair bool `json:"repair,omitempty" jsonschema_description:"Make again what is derived. No memory or turn is changed."`
}

// A Checkup is what a check found.
type Checkup struct {
	Users  int     `json:"users"`
	Faults []Fault `json:"faults" jsonschema_description:"The first 1,000."`
	Left   int     `json:"left" jsonschema_description:"How many are not repaired."`
}

// A Fault is something wrong in a store. It holds no memory's text.
type Fault struct {
	User    string `json:"user" jsonschema_description:"Empty for the server's own records, and for the files."`
	ID      string `json:"id,omitempty"`
	Problem string `json:"problem"`
	State   string `json:"state" jsonschema:"enum=repairable,enum=repaired,enum=beyond_repair"`
}

const repairable, repaired, beyondRepair = "repairable", "repaired", "beyond_repair"

func (c *Checkup) add(f Fault) {
	if f.State != repaired {
		c.Left++
	}
	if len(c.Faults) < graph.MaxPage {
		c.Faults = append(c.Faults, f)
	}
}

func (s *Server) check(ctx context.Context, _ settings.Frame, in checking) (Checkup, error) {
	c, err := checkStore(ctx, s.store, in.Repair)
	for _, user := range s.index.Stats().Users {
		if agrees, indexErr := s.index.Verify(ctx, user); indexErr == nil && !agrees {
			fault := Fault{User: user, Problem: "the search index differs from the store", State: repairable}
			if in.Repair && s.index.Rebuild(ctx, user) == nil {
				fault.State = repaired
			}
			c.add(fault)
		}
	}
	return c, err
}

// checkStore goes on past a user whose records cannot be read.
func checkStore(ctx context.Context, store graph.Store, repair bool) (Checkup, error) {
	users, err := store.Users(ctx)
	c := Checkup{Users: len(users), Faults: []Fault{}}
	for _, user := range append([]string{graph.System}, users...) {
		failure := c.checkUser(ctx, store, user, repair)
		if err = cmp.Or(err, ctx.Err()); errors.Is(failure, graph.ErrUnavailable) || errors.Is(failure, graph.ErrClosed) || errors.Is(failure, graph.ErrNoSpace) {
			err = failure
		}
		if err != nil {
			return c, err
		} else if failure != nil {
			c.add(Fault{User: user, Problem: "cannot be read to the end: " + failure.Error(), State: beyondRepair})
		}
	}
	return c, nil
}

func (c *Checkup) checkUser(ctx context.Context, store graph.Store, user string, repair bool) error {
	mended := map[bool]string{false: repairable, true: repaired}[repair]
	wrong, err := store.Verify(ctx, user, repair)
	if err != nil {
		return err
	} else if wrong > 0 {
		c.add(Fault{User: user, Problem: fmt.Sprintf("missing or stray index entries: %d", wrong), State: mended})
	}
	var faults []graph.Fault
	err = store.View(ctx, user, func(r graph.Reader) (err error) {
		faults, err = graph.Faults(r)
		return err
	})
	for more := repair && slices.ContainsFunc(faults, graph.Fault.Mendable); more && err == nil; {
		err = store.Update(ctx, user, func(w graph.Writer) (err error) {
			more, err = graph.Mend(w)
			return err
		})
	}
	for _, f := range faults {
		state := beyondRepair
		if f.Mendable() && err == nil {
			state = mended
		}
		c.add(Fault{user, f.ID, f.Problem, state})
	}
	return err
}
