package restate

import (
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/data"
	"github.com/hyphel-memory/hyphel/internal/terms"
)

// A Key stands for a word and its near relatives, such as "pregnant" and "pregnancy".
type Key uint32

// keyLetters is how much of a stem makes its key.
const keyLetters = 6

// KeyOf returns the key of a search term.
func KeyOf(term string) Key {
	if len(term) > keyLetters && !strings.ContainsFunc(term, func(r rune) bool { return r < 'a' || r > 'z' }) {
		term = term[:keyLetters]
	}
	return hash(term)
}

func hash(term string) Key {
	h := fnv.New32a()
	_, _ = h.Write([]byte(term)) // it never fails
	return Key(h.Sum32())
}

// A wordClass says what a word does in its sentence.
type wordClass uint8

const (
	content   wordClass = iota // it says what the sentence is about
	filler                     // it can be left out
	theUser                    // as an assistant writes of them
	speaker                    // I, my, we
	listener                   // you, your
	another                    // he, her, they
	negation                   // not, never
	auxiliary                  // do, is, can: before its subject, it asks
	unreal                     // if, whether, what
)

// traits say what sort of content a word is.
type traits uint8

const (
	isName      traits = 1 << iota
	isNumber           // or any word with a digit
	isPerson           // such as sister, or a given name
	isUncommon         // it is in none of the word lists
	isRevealing        // alone, it can give a secret matter away
)

// isValue marks the words that tell two statements of one kind apart.
const isValue = isName | isNumber | isUncommon

type word struct {
	key, stem        Key
	class            wordClass
	traits           traits
	afterPunctuation bool // punctuation comes before it
}

type lexicon struct {
	classes map[string]wordClass // by spelling
	traits  map[string]traits    // by term; a listed word with none is ordinary
}

var english = sync.OnceValue(func() lexicon {
	l := lexicon{map[string]wordClass{}, map[string]traits{}}
	for class, words := range map[wordClass]string{
		filler: `remember remembered noted note noting mentioned mention said says stated states told saved stored recorded mind
			now currently still already really actually definitely basically totally fully quite pretty recently usually always get gets getting got gotten
			called named since th st nd rd btw fyi ok okay oh yeah yes hey hi well anyway lol um uh gonna ive id ill`,
		theUser:   "user user's",
		speaker:   "i i'm im i've i'd i'll me my mine myself we we're we've we'd we'll us our ours",
		listener:  "you you're youre you've you'd you'll your yours u ur",
		another:   "he he's she she's they they're they've him his her hers them their",
		negation:  "not no never neither nor without cannot dont doesnt didnt isnt arent wasnt cant wont havent hasnt",
		auxiliary: "do does did am is are was were can could should would will have has",
		unreal:    "if whether unless what when where which who why how maybe perhaps imagine suppose pretend wish might",
	} {
		for spelling := range strings.FieldsSeq(words) {
			l.classes[spelling] = class
		}
	}
	add := func(list string, t traits, overOrdinary bool) {
		for _, entry := range data.Words(list) {
			if found := terms.Of(entry); len(found) == 1 {
				if old, listed := l.traits[found[0]]; overOrdinary || !listed || old != 0 {
					l.traits[found[0]] |= t
				}
			}
		}
	}
	add("ordinary", 0, true)
	add("given-names", isName|isPerson, false)
	for _, list := range []string{"places", "orgs", "apps", "services"} {
		add(list, isName, false)
	}
	add("roles", isPerson, true)
	add("delicate", isRevealing, true)
	return l
})

// A Sentence is a sentence that has been read, to be compared with claims.
type Sentence struct {
	words []word
	// byAssistant says that "you" in it is the user.
	byAssistant bool
}

// A Tokenizer reads sentences. It remembers their words, and is for one goroutine.
type Tokenizer struct{ stems terms.Stems }

// Read reads one sentence of the user's, or of an assistant's.
func (r *Tokenizer) Read(text string, byAssistant bool) Sentence {
	s, afterPunctuation := Sentence{words: make([]word, 0, len(text)/4), byAssistant: byAssistant}, false
	for text != "" {
		size := tokenSize(text)
		if size == 0 {
			c, width := utf8.DecodeRuneInString(text)
			text, afterPunctuation = text[width:], afterPunctuation || strings.ContainsRune(",;:.!?()—–\n", c) || strings.HasPrefix(text, "- ")
			continue
		}
		first := len(s.words)
		if s.words = r.appendWords(s.words, text[:size]); first < len(s.words) {
			s.words[first].afterPunctuation, afterPunctuation = afterPunctuation, false
		}
		text = text[size:]
	}
	return s
}

// tokenSize counts the bytes of the word or number that a text starts with. "50mg" is
// two of them, and "85,000" and "85k" are one each.
func tokenSize(text string) int {
	numeric := text[0] >= '0' && text[0] <= '9'
	for i, c := range text {
		_, width := utf8.DecodeRuneInString(text[i:])
		switch next := text[i+width:]; {
		case unicode.IsDigit(c), !numeric && (unicode.IsLetter(c) || unicode.IsMark(c)):
		case numeric && c == ',' && len(next) >= 3 && strings.Trim(next[:3], "0123456789") == "":
		case numeric && c == 'k' && (next == "" || !unicode.IsLetter(rune(next[0]))):
		case !numeric && i > 0 && (c == '\'' || c == '’') && next != "" && unicode.IsLetter(rune(next[0])):
		default:
			return i
		}
	}
	return len(text)
}

var numberWords = strings.Fields("two three four five six seven eight nine ten eleven twelve")

func (r *Tokenizer) appendWords(words []word, token string) []word {
	lower := strings.ReplaceAll(strings.ToLower(token), "’", "'")
	if class, listed := english().classes[lower]; listed {
		return append(words, word{class: class})
	} else if strings.HasSuffix(lower, "n't") {
		return append(words, word{class: negation})
	}
	if n := slices.Index(numberWords, lower); n >= 0 {
		lower = strconv.Itoa(n + 2)
	} else if thousands, found := strings.CutSuffix(lower, "k"); found && unicode.IsDigit(rune(lower[0])) {
		lower = thousands + "000"
	}
	found := r.stems.Of(strings.ReplaceAll(lower, ",", ""))
	if len(found) == 0 {
		return append(words, word{class: filler})
	}
	first, _ := utf8.DecodeRuneInString(token)
	capital := unicode.IsUpper(first) && len(words) > 0
	for _, term := range found {
		words = append(words, word{key: KeyOf(term), stem: hash(term), traits: traitsOf(term, capital)})
	}
	return words
}

func traitsOf(term string, capital bool) traits {
	t, listed := english().traits[term]
	switch {
	case strings.ContainsFunc(term, unicode.IsDigit):
		year := len(term) == 4 && (term[:2] == "19" || term[:2] == "20")
		if t = isNumber; len(term) >= 4 && !year && strings.Trim(term[1:], "0") != "" {
			t |= isRevealing
		}
	case !listed && term[0] < utf8.RuneSelf:
		t = isUncommon
	}
	if capital && t&isRevealing == 0 {
		t |= isName
	}
	return t
}

// Keys yields the keys of a sentence's content words, in order.
func (s Sentence) Keys(yield func(Key) bool) {
	for _, w := range s.words {
		if w.class == content && !yield(w.key) {
			return
		}
	}
}

// Then returns a sentence with the next one joined to it.
func (s Sentence) Then(next Sentence) Sentence {
	first := len(s.words)
	if s.words = append(s.words[:first:first], next.words...); len(next.words) > 0 {
		s.words[first].afterPunctuation = true
	}
	return s
}

// Unlisted reports whether a search term is in none of the word lists, and whether it is a given name.
func Unlisted(term string) (unlisted, givenName bool) {
	t := traitsOf(term, false)
	return t&isUncommon != 0, t&(isName|isPerson) == isName|isPerson
}
