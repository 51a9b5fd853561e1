package reader

import (
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lang"
	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/tagger"
)

// maxNote is the longest message, in bytes, that is kept whole as a meeting's notes.
const maxNote = 4 << 10

var meetingTitle = lazy.Compile(`(?i)^[^\n:.]{0,40}\b(?:stand[- ]?up|scrum|sync|meeting notes)\b[^\n:.]{0,30}(?:[:\n]| [-—–] )`)

// A reading is one message, as its parts are turned into facts.
type reading struct {
	language.Context
	text      string
	tags      tagger.Tags
	sentences []sentence.Span
	facts     []fact

	// earlier reads the speaker's last turn. It is nil if there is none.
	earlier func() *reading
}

// A fact is a statement in the making.
type fact struct {
	language.Statement
	parts []tagger.Part
	from  *reading // the message that parts are in
}

// message returns what is worth keeping of a turn, and then the stretches that are not its speaker's word.
func (r *Reader) message(ctx context.Context, text string, around language.Context) ([]language.Statement, error) {
	m, pasted, err := r.tagMessage(ctx, text, around)
	if err != nil {
		return nil, err
	}
	if own, found := ownLast(around.Earlier); found {
		var before *reading
		m.earlier = func() *reading { // few messages need it
			if before == nil {
				before, _, err = r.tagMessage(ctx, own.Text, language.Context{Said: around.Said, Group: around.Group})
				before.findFacts()
			}
			return before
		}
	}
	m.findFacts()
	m.dropOtherLanguages()
	notOwn := m.notOwn(pasted)
	ties := m.ties(notOwn) // which may take the place of facts
	return slices.Concat(m.note(notOwn), m.statements(), ties, m.remarks(), notOwn), err
}

func (r *Reader) tagMessage(ctx context.Context, text string, around language.Context) (m *reading, pasted []sentence.Span, err error) {
	prose, pasted := stretchesOf(text)
	m = &reading{Context: around, text: text}
	for _, stretch := range prose {
		for _, s := range sentence.Whole(stretch.Of(text)) {
			m.sentences = append(m.sentences, sentence.Span{Start: stretch.Start + s.Start, End: stretch.Start + s.End})
		}
	}
	m.tags, err = r.Tag(ctx, text, prose, turnBefore(text, around.Earlier))
	return m, pasted, err
}

// findFacts words each part that is kept, and carries out the orders about them.
func (m *reading) findFacts() {
	ordered := m.orderedParts()
	for i, p := range m.tags.Parts {
		switch {
		case !isKept(p) && !ordered[i], isScrap(p, m.text, m.tags.Parts), m.goesOnFromPaste(i):
		case p.KeptAs() == tagger.Fix && m.correct(p):
		default:
			m.add(i, ordered[i])
		}
	}
	m.obeyOrders()
}

// dropOtherLanguages takes back what the model made of words that are not English. Of those it knows
// only some orders to remember. An English request may still hand over a paste in any language.
func (m *reading) dropOtherLanguages() {
	isOther := func(text string) bool { return lang.Of(text) != lang.English }
	m.facts = slices.DeleteFunc(m.facts, func(f fact) bool { return !f.Requested && isOther(f.Text) })
	if isOther(m.text) && !slices.ContainsFunc(m.sentences, func(s sentence.Span) bool { return lang.IsSurelyEnglish(s.Of(m.text)) }) {
		m.tags = tagger.Tags{}
	}
}

// goesOnFromPaste reports whether part i is likely more of a paste that comes before it in its line.
func (m *reading) goesOnFromPaste(i int) bool {
	if i == 0 {
		return false
	}
	before, p := m.tags.Parts[i-1], m.tags.Parts[i]
	closed := strings.ContainsAny(m.text[before.End-1:p.Start], "\"\n") || strings.HasSuffix(before.Of(m.text), "”")
	return before.Act.Best() == tagger.Paste && !closed && p.Act.Of(tagger.Paste) > mayBePasted
}

// revisionOf returns a fact of the turn before, as one that is to take its place.
func revisionOf(f fact) fact {
	f.Span, f.Revises, f.DrawsOnEarlier = sentence.Span{}, f.Text, true
	return f
}

func (m *reading) sentenceAt(offset int) sentence.Span {
	at, _ := slices.BinarySearchFunc(m.sentences, offset+1, func(s sentence.Span, offset int) int { return s.End - offset })
	return m.sentences[min(at, len(m.sentences)-1)]
}

// inOneSentence reports whether two neighbouring parts meet within a sentence.
func (m *reading) inOneSentence(a, b tagger.Part) bool {
	return m.sentenceAt(min(a.End, b.End)-1) == m.sentenceAt(max(a.Start, b.Start))
}

// note returns the whole message as one statement, if it is the user's own notes of a meeting.
func (m *reading) note(notOwn []language.Statement) []language.Statement {
	text := strings.TrimSpace(m.text)
	if len(m.facts) < 2 || len(notOwn) > 0 || len(text) > maxNote || !meetingTitle.MatchString(text) {
		return nil
	}
	return []language.Statement{{
		Span: allOf(m.text), Text: text, Said: m.Said, Act: language.Assertion, Category: "note", Topic: "facts", Lasting: true, Sensitive: m.facts[0].Sensitive,
	}}
}

func (m *reading) statements() (found []language.Statement) {
	seen := map[string]bool{}
	for _, f := range m.facts {
		if key := strings.ToLower(f.Text); key != "" && !seen[key] {
			seen[key], f.Said = true, m.Said
			describe(&f.Statement, f.from.text, f.parts)
			found = append(found, f.Statement)
		}
	}
	return found
}

// remarks returns the parts that tell of something and are not kept, such as "paid Sam back". One
// that points back cannot stand alone.
func (m *reading) remarks() (found []language.Statement) {
	const most, leastWords = 6, 3
	for i, p := range m.tags.Parts {
		text := strings.Trim(p.Of(m.text), " ,;")
		used := slices.ContainsFunc(m.facts, func(f fact) bool { return f.Start < p.End && p.Start < f.End })
		if !m.Remarks || len(found) == most {
			break
		}
		if !used && m.tells(p) && len(strings.Fields(text)) >= leastWords && !language.PointsBack(text) && !language.IsSmallTalk(text) && !m.goesOnFromPaste(i) {
			found = append(found, language.Statement{Span: p.Span, Text: text, Said: m.Said, Act: language.Remark, Category: "fact", Sensitive: asksPrivacy(m.text, m.tags, mayBePrivate)})
		}
	}
	return found
}

func (m *reading) tells(p tagger.Part) bool {
	odds := p.Worth() + p.Act.Of(tagger.Chat)
	if m.standsAlone() {
		odds += p.Act.Of(tagger.Paste)
	}
	return odds >= likely
}

// standsAlone reports whether a message is one short sentence, with nothing around
// it to say that it is another's. The model takes a few of those for a line of a paste.
func (m *reading) standsAlone() bool {
	const short = 120 // bytes
	before, follows := ownLast(m.Earlier)
	return len(m.text) <= short && len(m.sentences) == 1 && len(m.tags.Parts) <= 2 && !strings.ContainsAny(m.text, ":\"“") &&
		!language.Asks(m.text) && (!follows || !language.Asks(before.Text))
}

// notOwn returns the stretches that are pasted or not meant, in order.
func (m *reading) notOwn(pasted []sentence.Span) (found []language.Statement) {
	const most = 100
	for _, span := range pasted {
		found = append(found, language.Statement{Span: span, Act: language.Pasted})
	}
	previous := language.Act("")
	for _, p := range m.tags.Parts {
		act := map[string]language.Act{tagger.Paste: language.Pasted, tagger.Unreal: language.Unreal}[p.Act.Best()]
		switch {
		// What people write to each other looks to the model like a pasted message, or like role-play.
		case p.Act.Of(tagger.Paste, tagger.Unreal) < fairlySure, m.Group, act == language.Pasted && m.standsAlone():
			act = ""
		case act == previous && act != "":
			found[len(found)-1].End = p.End
		case act != "":
			found = append(found, language.Statement{Span: p.Span, Act: act})
		}
		previous = act
	}
	slices.SortFunc(found, func(a, b language.Statement) int { return a.Start - b.Start })
	if len(found) > most { // the last takes in the rest
		found[most-1].End = slices.MaxFunc(found, func(a, b language.Statement) int { return a.End - b.End }).End
		found = found[:most]
	}
	for i := range found {
		found[i].Text, found[i].Said = found[i].Of(m.text), m.Said
	}
	return found
}
