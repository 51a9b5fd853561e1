package intake

import (
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
)

// An outcome is what a write did.
type outcome int

const (
	unchanged outcome = iota
	added
	mended
)

// An entry is a write that waits for its transaction.
type entry struct {
	Place
	write func(graph.Writer) (outcome, error)
	count func(outcome) // once it is committed
}

// skipping passes on the errors that are not one record's fault.
func (in *Intake) skipping(at Place, err error) error {
	if !learn.IsBadInput(err) {
		return err
	}
	in.Skip(at, err)
	return nil
}

func (in *Intake) enqueue(ctx context.Context, a *account, e entry, records, bytes int) error {
	a.queue, a.records, in.held = append(a.queue, e), a.records+records, in.held+bytes
	if a.records < graph.BatchSize && in.held < partBytes {
		return nil
	}
	return in.flush(ctx)
}

func (in *Intake) flush(ctx context.Context) error {
	for _, a := range in.accounts {
		if err := in.commit(ctx, a, a.queue); err != nil {
			return err
		}
		a.queue, a.records = nil, 0
		clear(a.queued)
	}
	in.held = 0
	return nil
}

// commit writes entries in one transaction. If one is at fault, it halves them
// until that one is alone.
func (in *Intake) commit(ctx context.Context, a *account, entries []entry) error {
	if len(entries) == 0 {
		return nil
	}
	outcomes := make([]outcome, len(entries))
	err := in.update(ctx, a, func(w graph.Writer) (err error) {
		for i, e := range entries {
			if outcomes[i], err = e.write(w); err != nil {
				return err
			}
		}
		return nil
	})
	switch half := len(entries) / 2; {
	case err == nil:
		for i, e := range entries {
			e.count(outcomes[i])
		}
		return nil
	case half > 0 && learn.IsBadInput(err):
		if err := in.commit(ctx, a, entries[:half]); err != nil {
			return err
		}
		return in.commit(ctx, a, entries[half:])
	}
	return in.skipping(entries[0].Place, err)
}
