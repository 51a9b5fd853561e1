package quote

import (
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall"
)

// preceding returns what a passage that cannot stand alone goes on from: the person's turn
// before it, and for an answer the question. That is all of an assistant's that is quoted
// unasked, and it asserts nothing. mayAnswer says that the passage was found by its neighbours.
func (qt *quoter) preceding(d corpus.Doc, p excerpt, mayAnswer bool) (quotes []recall.Quote, err error) {
	if previous := qt.TurnOf[d].Before; (p.bare || mayAnswer) && previous != corpus.NoDoc && qt.TurnOf[previous].Role == graph.RoleAssistant && qt.TurnOf[previous].Asks && !qt.isKnown(previous) {
		quote, asked, err := qt.quote(previous, recall.AsNeighbour, longestPassage, "")
		if err != nil {
			return nil, err
		}
		if quote.Text = fence.Line(asked.closingQuestion); quote.Text != "" && (p.bare || qt.cutter.matches(quote.Text)) {
			quotes = append(quotes, quote)
		}
	}
	if !p.refersBack && !p.bare && quotes == nil {
		return nil, nil
	}
	if previous := qt.personsTurn(d, func(t *index.TurnEntry) corpus.Doc { return t.Before }); previous != corpus.NoDoc {
		quote, _, err := qt.quote(previous, recall.AsNeighbour, neighbourSize, "")
		if err != nil {
			return nil, err
		}
		if quote.Text != "" {
			quotes = append(quotes, quote)
		}
	}
	return quotes, nil
}

// corrections returns the turns straight after one in which its speaker takes it back.
func (qt *quoter) corrections(d corpus.Doc) (quotes []recall.Quote, err error) {
	const most = 2
	for next := d; len(quotes) < most; {
		if next = qt.personsTurn(next, func(t *index.TurnEntry) corpus.Doc { return t.After }); next == corpus.NoDoc || qt.TurnOf[next].Speaker != qt.TurnOf[d].Speaker {
			break
		}
		t, _, err := graph.Lookup(qt.reader.Turn(qt.TurnOf[next].ID))
		if err != nil || !language.Corrects(t.Content) {
			return quotes, err
		}
		quote, _, err := qt.quote(next, recall.AsCorrection, neighbourSize, "")
		if err != nil || quote.Text == "" {
			return quotes, err
		}
		quotes = append(quotes, quote)
	}
	return quotes, nil
}

// personsTurn returns the nearest turn on one side that is a person's and new to the model, or noDoc.
func (qt *quoter) personsTurn(d corpus.Doc, step func(*index.TurnEntry) corpus.Doc) corpus.Doc {
	const reach = 3
	for range reach {
		if d = step(&qt.TurnOf[d]); d == corpus.NoDoc {
			break
		}
		if qt.TurnOf[d].Role == graph.RoleUser {
			if qt.isKnown(d) {
				break
			}
			return d
		}
	}
	return corpus.NoDoc
}
