package graph

import "slices"

// Quoting says whether the words of a turn or a proposal may be put in a context. It is
// empty for those that were stored in format 1, under the promise that none would be.
type Quoting string

// The kinds of quoting.
const (
	Quotable  Quoting = "allowed"
	Unquoted  Quoting = "never"      // it can be searched and read, and is in no context
	OffRecord Quoting = "off_record" // only the owner is shown it
)

// Values lists the kinds.
func (Quoting) Values() []string {
	return []string{string(Quotable), string(Unquoted), string(OffRecord)}
}

// A Passage is a part of a turn's content.
type Passage struct {
	Start int `json:"start" jsonschema_description:"In bytes of UTF-8."`
	End   int `json:"end" jsonschema_description:"Exclusive."`
}

// A Mark is a passage of a user's turn that is not the user's own word.
type Mark struct {
	Passage
	Kind MarkKind `json:"kind"`
}

// A MarkKind says why.
type MarkKind string

// The kinds of mark.
const (
	Pasted MarkKind = "pasted" // someone else's words, or a machine's
	Unreal MarkKind = "unreal" // a hypothesis, role-play, sarcasm or a joke
)

// Values lists the kinds.
func (MarkKind) Values() []string { return []string{string(Pasted), string(Unreal)} }

// MarkAt returns the kind of mark that covers most of the bytes from start to end, if one does.
func (t Turn) MarkAt(start, end int) MarkKind {
	for _, m := range t.NotOwn {
		if 2*(min(end, m.End)-max(start, m.Start)) > end-start {
			return m.Kind
		}
	}
	return ""
}

// Withholds reports whether any of the bytes from start to end is withheld.
func (t Turn) Withholds(start, end int) bool {
	return slices.ContainsFunc(t.Withheld, func(p Passage) bool { return p.Start < end && start < p.End })
}

func (t Turn) validateWithholding() error {
	outside := func(p Passage) bool { return p.Start < 0 || p.End <= p.Start || p.End > len(t.Content) }
	if slices.ContainsFunc(t.Withheld, outside) {
		return Invalid("withheld: each passage must lie within the content")
	}
	if slices.ContainsFunc(t.NotOwn, func(m Mark) bool { return outside(m.Passage) || CheckWord("kind", m.Kind) != nil }) {
		return Invalid("not_own: each passage must lie within the content, and be pasted or unreal")
	}
	if t.Quoting == "" {
		return nil
	}
	return CheckWord("quoting", t.Quoting)
}

// ReviseTurn replaces a turn. If its content changes, the old content and its vectors
// are deleted for good. What was derived from that content is left to the caller.
func ReviseTurn(w Writer, t Turn) error {
	old, err := w.Turn(t.ID)
	if err != nil {
		return err
	}
	stamp(&t.About.From, &t.About.To)
	if err := t.Validate(); err != nil {
		return err
	}
	if t.Content != old.Content {
		if err := w.DeleteTurn(t.ID); err != nil {
			return err
		}
		if err := DeleteTitle(w, t.Conversation); err != nil {
			return err
		}
	}
	return logged(w, w.PutTurn(t), TurnUpdated, t.ID)
}
