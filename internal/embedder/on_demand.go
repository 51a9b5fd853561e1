package embedder

import (
	"context"

	"github.com/hyphel-memory/hyphel/internal/hub"
)

// An OnDemand is an [Embedder] whose model takes no memory until it is first awaited.
type OnDemand struct {
	model  *Embedder
	needed context.Context
	need   func()
}

// NewOnDemand returns an OnDemand that has no model until [OnDemand.Run] has loaded it.
func NewOnDemand(o Options) *OnDemand {
	d := &OnDemand{model: New(o)}
	d.needed, d.need = context.WithCancel(context.Background())
	return d
}

// FetchEarly has a model that is not on disk yet needed at once.
func (d *OnDemand) FetchEarly() {
	if _, found := hub.Find(d.model.options.Model, d.model.options.Hub); !found {
		d.need()
	}
}

// Run returns when the model is loaded or ctx ends. It lets another model come first, if it is given one.
func (d *OnDemand) Run(ctx context.Context, first *Embedder) {
	select {
	case <-d.needed.Done():
	case <-ctx.Done():
		return
	}
	if first == nil {
		d.model.Load(ctx)
	} else {
		d.model.LoadAfter(ctx, first)
	}
}

// Status says how far the model is. One that has not been needed counts as ready.
func (d *OnDemand) Status() Status {
	if d.needed.Err() == nil {
		return Status{Model: d.model.options.Model, State: Ready}
	}
	return d.model.Status()
}

// Loaded reports whether the model is in memory.
func (d *OnDemand) Loaded() bool { return d.model.Current() != nil }

// Await is [Embedder.Await], once it has had the model loaded.
func (d *OnDemand) Await(ctx context.Context) *Model {
	d.need()
	return d.model.Await(ctx)
}
