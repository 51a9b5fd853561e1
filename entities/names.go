package entities

// A Mention is a name in a text.
type Mention struct {
	Name, Type string
	Start, End int
}

// Known says whether the user's graph has an entity by this name.
type Known func(name string) (typ string, ok bool)

// A Finder finds names.
type Finder struct{}

// NewFinder returns at once.
func NewFinder() *Finder { return &Finder{} }

// Warm loads the model.
func (f *Finder) Warm() {}

// Names returns the names in text. It finds none yet.
func (f *Finder) Names(string, Known) []Mention { return nil }

// A Relation joins two mentions.
type Relation struct {
	From, To int
	Label    string
}

// Relations returns the relations that text states. It finds none yet.
func Relations(string, []Mention) []Relation { return nil }
