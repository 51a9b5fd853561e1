package recall

import (
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
)

// leadUp returns what a passage that cannot stand alone goes on from: the person's turn
// before it, and for an answer the question. That is all of an assistant's that is quoted
// unasked, and it asserts nothing. mayAnswer says that the passage was found by its neighbours.
func (qt *quoter) leadUp(d doc, p excerpt, mayAnswer bool) (quotes []Quote, err error) {
	if previous := qt.turnOf[d].before; (p.bare || mayAnswer) && previous != noDoc && qt.turnOf[previous].role == graph.RoleAssistant && qt.turnOf[previous].asks && !qt.isKnown(previous) {
		quote, asked, err := qt.quote(previous, AsNeighbour, longestPassage, "")
		if err != nil {
			return nil, err
		}
		if quote.Text = AsData(asked.closingQuestion); quote.Text != "" && (p.bare || qt.cutter.matches(quote.Text)) {
			quotes = append(quotes, quote)
		}
	}
	if !p.leansBack && !p.bare && quotes == nil {
		return nil, nil
	}
	if previous := qt.personsTurn(d, func(t *turnEntry) doc { return t.before }); previous != noDoc {
		quote, _, err := qt.quote(previous, AsNeighbour, neighbourSize, "")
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
func (qt *quoter) corrections(d doc) (quotes []Quote, err error) {
	const most = 2
	for next := d; len(quotes) < most; {
		if next = qt.personsTurn(next, func(t *turnEntry) doc { return t.after }); next == noDoc || qt.turnOf[next].speaker != qt.turnOf[d].speaker {
			break
		}
		t, _, err := graph.Lookup(qt.reader.Turn(qt.turnOf[next].id))
		if err != nil || !language.Corrects(t.Content) {
			return quotes, err
		}
		quote, _, err := qt.quote(next, AsCorrection, neighbourSize, "")
		if err != nil || quote.Text == "" {
			return quotes, err
		}
		quotes = append(quotes, quote)
	}
	return quotes, nil
}

// personsTurn returns the nearest turn on one side that is a person's and new to the model, or noDoc.
func (qt *quoter) personsTurn(d doc, step func(*turnEntry) doc) doc {
	const reach = 3
	for range reach {
		if d = step(&qt.turnOf[d]); d == noDoc {
			break
		}
		if qt.turnOf[d].role == graph.RoleUser {
			if qt.isKnown(d) {
				break
			}
			return d
		}
	}
	return noDoc
}
