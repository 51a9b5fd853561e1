package entities

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
	"github.com/hyphel-memory/hyphel/internal/sentence"
)

// A Relation joins two mentions, and reads from one to the other: From works_at To.
type Relation struct {
	From, To int // indexes into the mentions
	Label    string
}

// Relations returns the relations that text plainly states between mentions,
// which are in order, as Names returns them. It would rather miss one than invent
// one: a question, a denial, a guess or a thing of the past states none.
func Relations(text string, mentions []Mention) []Relation {
	if len(mentions) < 2 {
		return nil
	}
	var found []Relation
	m := 0
	for _, s := range splitSentences(text) {
		c := clause{wordList: s, mentions: mentions}
		for i := 0; i < len(s) && m < len(mentions); {
			switch {
			case mentions[m].Start < s[i].start:
				m++
			case mentions[m].Start > s[i].start:
				i++
			default:
				first := i
				for i++; i < len(s) && s[i].start < mentions[m].End; {
					i++
				}
				c.names = append(c.names, mentionWords{m, first, i})
				m++
			}
		}
		if len(c.names) > 1 && !sentence.IsQuestion(text[s[0].start:s[len(s)-1].end]) {
			found = append(found, c.relations()...)
		}
	}
	return found
}

// A mentionWords is a mention, as words of its sentence.
type mentionWords struct{ mention, first, next int }

type clause struct {
	wordList
	mentions []Mention
	names    []mentionWords
}

var (
	doubts = token.NewSet(`not 't never no nobody neither nor if unless whether maybe perhaps might may could would wish
		hope hopes suppose imagine doubt doubts denies denied false untrue rumour rumor probably possibly`)
	fillers      = token.NewSet(`, who which now currently also still recently just mostly both the a an our project dr mr mrs ms`)
	prepositions = token.NewSet(`of with for to from at in on by about near like than`)
)

func (c clause) relations() []Relation {
	// What is said before a doubt stands: "Dana works at Acme, not at Borel".
	doubt := slices.IndexFunc(c.wordList, func(w word) bool { return doubts[w.key] && (w.key != "may" || !w.capital) })
	var found []Relation
	var subject mentionWords
	var last statement
	for n := 1; n < len(c.names); n++ {
		a, b := c.names[n-1], c.names[n]
		if doubt >= 0 && doubt < b.next {
			break
		}
		gap := c.between(a, b)
		rest, joined := strings.CutPrefix(gap, "and ")
		st, owned := statement{}, c.is(b.next, "'s")
		switch {
		case last.label != "" && (gap == "and" || gap == "") && c.endsList(b) && c.typeOf(a) == c.typeOf(b):
			st = last // "uses Go, Rust and Zig"
		case last.label != "" && joined:
			st = statementOf(rest, c.typeOf(subject)) // "works at Acme and lives in Porto"
		case gap == "is" && owned && c.isSubject(a):
			subject, st, owned = a, c.kinAfter(b), false
		case strings.HasPrefix(gap, "'s "):
			subject, st = a, kinship(strings.TrimSuffix(gap[len("'s "):], " is"))
			st.backwards = true
		case gap == "and" && c.is(b.next, "are", "got") && c.is(b.next+1, "married") && !c.is(b.next+2, "to"):
			subject, st = a, statementOf("is married to", person)
		case c.isSubject(a) || c.is(a.next, ",") && c.is(a.next+1, "who", "which"):
			subject, st = a, statementOf(gap, c.typeOf(a))
		}
		from, to := subject, b
		if st.backwards {
			from, to = to, from
		}
		if last = st; owned || !st.fits(c.typeOf(from), c.typeOf(to)) {
			last = statement{}
			continue
		}
		found = append(found, Relation{from.mention, to.mention, st.label})
		if strings.HasPrefix(gap, "'s ") {
			last = statement{}
		}
	}
	return found
}

func (c clause) typeOf(p mentionWords) string { return c.mentions[p.mention].Type }

// between returns the words between two names, without those that change nothing.
func (c clause) between(a, b mentionWords) string {
	var keys []string
	for i := a.next; i < b.first; i++ {
		if !fillers[c.key(i)] {
			keys = append(keys, c.key(i))
		}
	}
	return strings.Join(keys, " ")
}

// isSubject reports whether what follows p is said of it. In "a friend of Dana
// lives in Porto" it is not.
func (c clause) isSubject(p mentionWords) bool {
	i := p.first - 1
	for i > p.first-3 && c.is(i, "the", "project", "dr", "mr", "mrs", "ms") {
		i--
	}
	return !prepositions[c.key(i)]
}

// endsList reports whether p is one more item, and not the subject of a new clause.
func (c clause) endsList(p mentionWords) bool {
	return !c.at(p.next).lettered || c.is(p.next, "and") || prepositions[c.key(p.next)]
}

// kinAfter reads the "'s older sister" after p.
func (c clause) kinAfter(p mentionWords) statement {
	end := p.next + 1
	for end < p.next+4 && c.at(end).lettered && !token.FunctionWords[c.key(end)] {
		end++
	}
	if end == p.next+1 || c.is(end, "'s") {
		return statement{}
	}
	return kinship(c.phrase(p.next+1, end))
}
