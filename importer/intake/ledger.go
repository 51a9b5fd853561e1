package intake

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// An Import is what is kept about one import. It holds no text, not even a file's
// name, so that nothing in it outlives a delete.
type Import struct {
	ID        string    `json:"id"`
	Formats   []string  `json:"formats"`
	StartedAt time.Time `json:"started_at"`
	Finished  bool      `json:"finished" jsonschema_description:"If not, it is running or was cut short. Importing the same files again finishes it."`
	Memories  int       `json:"memories" jsonschema_description:"How many it added."`
	Turns     int       `json:"turns"`
}

type ledger struct {
	Import
	// Upload is a digest that says which import a second try goes on with. It is
	// dropped at the finish.
	Upload string `json:"upload,omitempty"`
	// Restored says that its records came from an export, with their own sources.
	Restored bool `json:"restored,omitempty"`
}

const ledgers graph.ItemKind[ledger] = "import"

// A receipt lists the ids of what one transaction of an import created, and is
// committed with them.
type receipt map[graph.ChangeType][]string

func receiptsOf(id string) graph.ItemKind[receipt] { return graph.ItemKind[receipt]("receipt-" + id) }

// A recordingWriter records the ids that an import creates, for undo. It takes them from the
// change log, so that no write can be missed.
type recordingWriter struct {
	graph.Writer
	receipt receipt
}

func (c recordingWriter) Log(t graph.ChangeType, id string) error {
	if slices.Contains([]graph.ChangeType{graph.MemoryCreated, graph.TurnCreated, graph.EntityCreated, graph.LinkCreated, graph.RelationCreated}, t) {
		c.receipt[t] = append(c.receipt[t], id)
	}
	return c.Writer.Log(t, id)
}

var errDryRun = errors.New("a dry run is rolled back")

// update runs one transaction of an import. The ledger is first stored with the
// first record, so an import that adds nothing leaves nothing.
func (in *Intake) update(ctx context.Context, a *account, fn func(graph.Writer) error) error {
	var made receipt
	next := a.ledger
	err := in.importer.Store.Update(ctx, a.User, func(w graph.Writer) error {
		made, next = receipt{}, a.ledger
		if err := fn(recordingWriter{w, made}); err != nil || len(made) == 0 && !in.DryRun {
			return err
		}
		if in.DryRun { // each transaction creates the same entities anew, so go by handle
			for i, id := range made[graph.EntityCreated] {
				e, _, err := graph.Lookup(w.Entity(id))
				if err != nil {
					return err
				}
				made[graph.EntityCreated][i] = e.Handle()
			}
			return errDryRun
		}
		next.Formats = in.formats
		next.Memories += len(made[graph.MemoryCreated])
		next.Turns += len(made[graph.TurnCreated])
		if err := ledgers.Put(w, next.ID, next); err != nil {
			return err
		}
		return receiptsOf(next.ID).Put(w, graph.NewID(), made)
	})
	if err != nil && !errors.Is(err, errDryRun) {
		return err
	}
	a.ledger = next
	if !in.DryRun && len(made) > 0 {
		a.ID = next.ID
	}
	for _, id := range made[graph.EntityCreated] {
		if !a.seenInDryRun("entity " + id) {
			a.Entities++
		}
	}
	a.Relations += len(made[graph.RelationCreated])
	return nil
}

// Restoring returns the store as an export is restored to it: what is created
// through it belongs to this import.
func (in *Intake) Restoring() graph.Store { return restoring{in.importer.Store, in} }

type restoring struct {
	graph.Store
	intake *Intake
}

func (r restoring) Update(ctx context.Context, user string, fn func(graph.Writer) error) error {
	a, err := r.intake.account(ctx, user)
	if err != nil {
		return err
	}
	a.ledger.Restored = true
	return r.intake.update(ctx, a, fn)
}

// eachReceipt holds one receipt at a time, and no snapshot while fn runs.
func (im *Importer) eachReceipt(ctx context.Context, user, id string, fn func(receipt) error) error {
	keys, err := im.receiptKeys(ctx, user, id)
	if err != nil {
		return err
	}
	for _, key := range keys {
		made, err := graph.View(ctx, im.Store, user, func(r graph.Reader) (receipt, error) {
			made, _, err := receiptsOf(id).Get(r, key)
			return made, err
		})
		if err != nil {
			return err
		}
		if err := fn(made); err != nil {
			return err
		}
	}
	return nil
}

func (im *Importer) receiptKeys(ctx context.Context, user, id string) (keys []string, err error) {
	err = im.Store.View(ctx, user, func(r graph.Reader) error {
		return graph.Each(r.Items(string(receiptsOf(id))), func(item graph.Item) error {
			keys = append(keys, item.ID)
			return nil
		})
	})
	return keys, err
}
