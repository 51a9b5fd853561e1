package compare

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/internal/terms"
)

// tokens matches a word with its inner punctuation (3.12, 9:30, jo@example.com,
// don't, C++), or any other sign but a space.
var tokens = regexp.MustCompile(`(?:\B[-~/])?[\pL\pN](?:\pN*(?:[,:]\pN+)+|[\pL\pN\pM]|(?:[-./_@'’]+|://)[\pL\pN])*[+#]*|\S`)

// scan cuts one sentence of a text into words, and spells out contractions.
func scan(text string, span sentence.Span, names []entities.Mention) phrase {
	var words phrase
	text = span.Of(text)
	for _, at := range tokens.FindAllStringIndex(text, -1) {
		raw := text[at[0]:at[1]]
		first, _ := utf8.DecodeRuneInString(raw)
		opens := len(words) == 0
		proper, name := unicode.IsUpper(first) && !opens, ""
		for _, m := range names {
			if m.Start < span.Start+at[1] && span.Start+at[0] < m.End {
				proper, name = true, m.Type
			}
		}
		lower := strings.ReplaceAll(strings.ToLower(raw), "’", "'")
		if raw == "US" {
			lower = "usa"
		}
		for i, piece := range pieces(lower) {
			w := newWord(piece)
			if i == 0 && piece != "i" {
				w.proper, w.name = proper, name
			}
			if raw == "A" && !opens { // Plan A
				w.text, w.term, w.kind = "a.", "a.", code
			}
			if raw == "Will" && !opens { // a name, which the capital keeps apart from the verb
				w.text, w.term = raw, raw
			}
			words = append(words, w)
		}
	}
	return words
}

// pieces returns the words that one token stands for.
func pieces(token string) []string {
	if spelt, ok := contractions[token]; ok {
		return spelt
	}
	if host, ok := strings.CutSuffix(token, "n't"); ok && host != "" {
		return []string{host, "not"}
	}
	if host, tail, ok := strings.Cut(token, "'"); ok && host != "" && clitics[tail] != "" {
		return []string{host, clitics[tail]}
	}
	if rest, ok := strings.CutPrefix(token, "ex-"); ok {
		return []string{"former", rest}
	}
	if m := numberAndUnit.FindStringSubmatch(token); m != nil {
		return append([]string{m[1]}, strings.FieldsFunc(m[2], func(r rune) bool { return r == '-' || r == '/' })...)
	}
	if len(token) > 1 && !strings.ContainsAny(token, "0123456789.@/") {
		return []string{strings.ReplaceAll(token, "-", "")}
	}
	return []string{token}
}

// numberAndUnit matches 5km, 9:30am, 3rd and 34-year-old, but not a hash such as 4fa9c.
var numberAndUnit = regexp.MustCompile(`^(\d[\d.,:]*)([-/]?[a-z][-a-z/.]*)$`)

func newWord(text string) word {
	w := word{text: text, term: text}
	switch {
	case text == "'s":
	case !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }):
		w.kind = mark
	case strings.ContainsAny(text, "0123456789@/."):
		w.kind = code
	default:
		w.term = termOf(text)
	}
	return w
}

// termOf returns what a word is compared by. Given names are not stemmed, which
// would make one person of Louis and Louise.
func termOf(text string) string {
	if givenNames[text] && !verbWords[strings.TrimSuffix(text, "s")] {
		return text
	}
	stem := terms.Stem(text)
	if usual, ok := synonyms[stem]; ok {
		return usual
	}
	return stem
}

// rephrase puts one wording in place of several, so that the rules need to know
// only that one. It also turns "the user" into "I".
func rephrase(words phrase) phrase {
	var out phrase
	words = joinParticles(words)
	for i := 0; i < len(words); {
		n, usual := idiomAt(words, i)
		if n == 0 {
			out = append(out, words[i])
			i++
			continue
		}
		for _, text := range usual {
			out = append(out, newWord(text))
		}
		i += n
	}
	return out
}

var particles = texts(`up down off back away out forward on`)

// joinParticles puts the two parts of a verb together: "called the wedding off"
// becomes "called off the wedding".
func joinParticles(words phrase) phrase {
	for i, verb := range words {
		for j := i + 2; (isPast(verb) || verb.text == "put") && j <= i+5 && j < len(words); j++ {
			if before := words[j-1]; before.kind == mark || prepositions[before.text] || particles[before.text] {
				break
			}
			ends := j+1 == len(words) || !isContent(words[j+1]) && !determiners[words.at(j+1)] || briefWords[words.at(j+1)] || words.at(j+1) == "last"
			if _, known := idioms[verb.text+" "+words.at(j)]; known && ends && particles[words.at(j)] {
				return slices.Concat(words[:i+1], words[j:j+1], words[i+1:j], words[j+1:])
			}
		}
	}
	return words
}

// idiomAt returns the length of the longest idiom at i, and its usual wording.
func idiomAt(words phrase, i int) (int, []string) {
	user := i
	if words.at(i) == "the" {
		user++
	}
	if words.at(user) == "user" && user+1 < len(words) && (user > i || i == 0 || words[i-1].kind == mark) {
		switch next := words[user+1]; {
		case next.text == "'s":
			return user + 2 - i, []string{"my"}
		case auxiliaries[next.text], adverbs[next.text], next.text == "no", isVerb(next) && inflected(next):
			return user + 1 - i, []string{"i"}
		}
	}
	if words.at(i) == "&" && i > 0 && i+1 < len(words) && words[i-1].proper && words[i+1].proper && !givenNames[words.at(i-1)] {
		return 1, nil // one firm's name
	}
	if words.at(i) == "used" && copulas[words.at(i-1)] {
		return 0, nil
	}
	// "I have got two sons" is no change, though "I have got married" is.
	if next := words.at(i + 2); (words.at(i) == "have" || words.at(i) == "has") && words.at(i+1) == "got" && next != "" && next != "rid" && !isPast(words[i+2]) {
		return 2, []string{words.at(i)}
	}
	for n := min(4, len(words)-i); n > 0; n-- {
		if usual, ok := idioms[words[i:i+n].String()]; ok {
			return n, usual
		}
	}
	return 0, nil
}

// english reports whether the rules can be trusted with a text. Names may be in
// any script; the other words must be Latin, and not another language's grammar.
func english(words phrase) bool {
	var ours, theirs int
	for _, w := range words {
		switch {
		case w.kind != plain:
		case strings.ContainsFunc(w.text, func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }),
			foreignWords[w.text]:
			theirs += 2
		case w.text == "a", w.text == "in", w.text == "i": // other languages have these too
		case auxiliaries[w.text], determiners[w.text], prepositions[w.text], pronouns[w.text], isVerb(w):
			ours += 2
		}
	}
	return theirs == 0 || ours > theirs
}

// flatten drops the differences of case, spacing and a last full stop.
func flatten(text string) string {
	return strings.TrimRight(strings.Join(strings.Fields(strings.ToLower(text)), " "), ".!。")
}
