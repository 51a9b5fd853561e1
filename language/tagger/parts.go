package tagger

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/internal/sentence"
)

// The acts, as train/reader/LABELS.md defines them.
const (
	Fact   = "fact"
	Change = "change"
	Fix    = "fix"
	Rule   = "rule"
	Remind = "remind"

	Ask     = "ask"
	Request = "request"
	Chat    = "chat"
	Unreal  = "unreal"
	Paste   = "paste"
	Yes     = "yes"
	No      = "no"
	Skip    = "skip"
	Keep    = "keep"
	Private = "private"
	Forget  = "forget"
)

// A Part is a stretch of a text with one act. Its other odds, and its spans, mean something only
// if it is worth keeping.
type Part struct {
	sentence.Span
	Act, Category, Topic, Duration, Relation, Negated Odds
	// Each of these is empty if the part has none.
	Subject, Attribute, Value sentence.Span
}

func keptActs() []string { return []string{Fact, Change, Fix, Rule, Remind} }

// Worth is the probability that the part is worth knowing in a later conversation.
func (p Part) Worth() float32 { return p.Act.Of(keptActs()...) }

// KeptAs returns the part's likeliest act, given that it is kept.
func (p Part) KeptAs() string { return p.Act.Best(keptActs()...) }

// The weights of the evidence on where parts start, as logarithms. They were chosen on tuning.txt.
const (
	// The words of a part all see each other, so their acts are far from independent evidence.
	actWeight = 0.5
	// A cut with no punctuation at it can leave a fact in pieces.
	unmarkedCut = 1.5
	// A paste seldom starts or ends within a line.
	pasteEdge = 3
)

// A cutting is a way to cut some words into parts: its score, where its last part starts, and the
// cutting of the words before that.
type cutting struct {
	score  float64
	start  int
	before *cutting
}

// parts cuts the words where a new part is likeliest to start, given that a part has one act.
// It is the Viterbi algorithm over the acts.
func (t Tags) parts() (parts []Part) {
	if len(t.words) == 0 {
		return nil
	}
	acts, starts := t.heads["act"], t.heads["start"]
	paste, byScore := slices.Index(acts.labels, Paste), func(a, b cutting) int { return cmp.Compare(a.score, b.score) }
	best := make([]cutting, len(acts.labels)) // for each act of the last part
	for i, w := range t.words {
		pasted := best[paste]
		own := slices.MaxFunc(slices.Delete(slices.Clone(best), paste, paste+1), byScore)
		cut, edge := t.costsAt(i)
		for act, p := range acts.of(w.scores) {
			best[act].score += logOf(starts.of(w.scores)[0])
			for _, before := range []*cutting{&own, &pasted} {
				score := before.score + logOf(starts.of(w.scores)[1]) - cut
				if (before == &pasted) != (act == paste) {
					score -= edge
				}
				if score > best[act].score {
					best[act] = cutting{score, i, before}
				}
			}
			best[act].score += actWeight * logOf(p)
		}
	}
	end := len(t.words)
	for c := new(slices.MaxFunc(best, byScore)); c != nil; c = c.before {
		parts, end = append(parts, t.partOf(t.words[c.start:end])), c.start
	}
	slices.Reverse(parts)
	return parts
}

// costsAt returns the cost of starting a part at word i, and the further cost if a paste starts or ends there.
func (t Tags) costsAt(i int) (cut, edge float64) {
	if i == 0 || t.words[i].gap == joined {
		return math.Inf(1), 0
	}
	before := t.words[i-1].text
	if t.words[i].gap == lineBreak {
		return 0, 0
	}
	if !strings.ContainsAny(before+t.words[i].text, `:"“”`) {
		edge = pasteEdge
	}
	if r, _ := utf8.DecodeRuneInString(before); isLetter(r) {
		cut = unmarkedCut
	}
	return cut, edge
}

func logOf(p float32) float64 { return math.Log(float64(p) + 1e-6) }

func (t Tags) partOf(words []word) Part {
	odds := func(name string) Odds { return t.heads[name].mean(words) }
	p := Part{
		Span: extent(words), Act: odds("act"), Category: odds("category"), Topic: odds("topic"),
		Duration: odds("duration"), Relation: odds("relation"), Negated: odds("negated"),
	}
	roles := map[string]*sentence.Span{"s": &p.Subject, "a": &p.Attribute, "v": &p.Value}
	for _, found := range spansOf(t.heads["role"], words, false) {
		// A part has one of each, so a value that seems to come in pieces is all of them.
		if role := roles[found.Type]; role.End == 0 {
			*role = found.Span
		} else if role == &p.Value {
			role.End = found.End
		}
	}
	return p
}

func extent(words []word) sentence.Span {
	return sentence.Span{Start: words[0].Start, End: words[len(words)-1].End}
}
