package language

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/sentence"
)

const polite = `(?is)^(?:(?:hey|hi|yo|ok|okay|oh|um|uh|right|anyway|also|and|so|just|btw|by the way|one more thing),? )*((?:can|could|would|will) (?:you|u) )?(?:(?:please|pls|plz|kindly|also|just),? )*`

var (
	rememberCue = lazy.Compile(polite + `(?:remember|don['’]?t forget|do not forget)(?:\s+this\s*:|\s+that\s*[:,]?\s|\s*[:,]|\s)\s*(.+)$`)
	remindCue   = lazy.Compile(polite + `(?:remind me|set a reminder)[,:]?\s+(?:([^.!?\n]*?),?\s+)??(to|that|about|of)\s+(.+)$`)
	asksCue     = lazy.Compile(`(?i)^(?:again,? )?(?:what|whats|when|where|who|whom|whose|which|why|how|if|whether)\b`)
	thanksCue   = lazy.Compile(`(?i),?\s+(?:please|thanks|thank you)[.!?]*$`)
	// Only these surely start a sentence in lower case by accident; "npm" does not.
	functionWord = lazy.Compile(`^(?:i|my|we|our|the|a|an|he|she|they|his|her|their|it|this|there|you|your|on|in|at|every|never|always)\b[^.]`)
)

// An Order tells an assistant, in plain language, to store something.
type Order struct {
	Content  string
	Reminder bool
	// Topic says that it is "Remind me about…", which with no time in it is a question.
	Topic bool
}

// Capitalised gives a text's first word a capital, unless it has one somewhere.
func Capitalised(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if letters := []rune(text); word == strings.ToLower(word) && len(letters) > 0 {
		return string(unicode.ToUpper(letters[0])) + string(letters[1:])
	}
	return text
}

func asSentence(text string) string {
	if functionWord.MatchString(text) {
		return Capitalised(text)
	}
	return text
}

func withoutThanks(text string) string {
	return strings.TrimSpace(strings.TrimRight(thanksCue.ReplaceAllString(text, ""), "? "))
}

// ReadOrder reads a message that is all one order: "Remember that…" or "Remind me…".
func ReadOrder(text string) (Order, bool) {
	if m := remindCue.FindStringSubmatch(text); m != nil && !asksCue.MatchString(m[2]) {
		joint := strings.ToLower(m[3])
		o := Order{Content: withoutThanks(m[4]), Reminder: true, Topic: joint == "about" || joint == "of"}
		if m[2] != "" { // the time came first
			o.Content = strings.TrimRight(o.Content, ".!") + " " + m[2]
		}
		if o.Content = asSentence(o.Content); joint != "that" {
			o.Content = Capitalised(o.Content)
		}
		return o, o.Content != ""
	}
	m := rememberCue.FindStringSubmatch(text)
	if m == nil || m[1] == "" && strings.HasSuffix(text, "?") {
		return Order{}, false
	}
	rest := withoutThanks(m[2])
	if task, found := strings.CutPrefix(rest, "to "); found {
		return Order{Content: Capitalised(strings.TrimSpace(task)), Reminder: true}, true
	}
	// "Remember when we met" reminisces, and "remember that when it rains…" does not.
	reminisces := asksCue.MatchString(rest) && !strings.Contains(strings.ToLower(text[:len(text)-len(m[2])]), "that")
	return Order{Content: asSentence(rest)}, !reminisces && !isPronoun(rest)
}

func isPronoun(text string) bool {
	return slices.Contains([]string{"", "that", "this", "me", "it"}, strings.ToLower(strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })))
}

const (
	// remember also matches the usual typos.
	remember  = `re?m+e?m?b(?:er|r|re)`
	itsMemory = `(?:(?:your |ur )?memory|(?:your|ur) (?:notes|records)|my profile|what (?:you|u) know about me)`
	keepVerb  = `(?:(?:mind )?` + remember + `(?:ing)?|memori[sz]e|retain|(?:don['’]?t|do not|never)(?: ever| you)? forget|(?:keep|bear|have|hold) in (?:your )?(?:mind|memory)|(?:add|save|store|commit|put|get|write) (?:(?:this|that|it) )?(?:to|in|into) ` + itsMemory + `|update ` + itsMemory + `|(?:make|take) (?:a )?(?:mental )?note(?: of)?|note(?: down)?|jot down)`
	keepIt    = `(?:` + keepVerb + `(?: (?:this|that|it))?|(?:keep|bear) (?:this|that|it) in mind|(?:hold|hang) on ?to (?:this|that|it)|(?:save|store|keep|write|jot|add|put|commit|file|lock|log|record|tuck) (?:this|that|it)(?: one)?` +
		`(?:(?: down| somewhere| away| in| on record| on file)+| (?:to|in|into) (?:your )?(?:memory|notes)|\b))`
	forLater = `(?: for (?:later|me|next (?:time|session)|(?:the |all )?(?:future|later)(?: \w+)??)| going forward| from now on| this time| about me| always| forever)*`
	mustKeep = `(?:(?:i (?:want|need|would like)|i['’]?d like) (?:you to|u to|that you) |to |(?:you|u)(?:['’]ll)? (?:should|must|need to|have to|gotta) |(?:make sure|be sure) (?:to|you) |always |going forward,? |from now on,? )?`
)

var (
	// The order is at the start of a sentence or of a clause, and what to keep follows.
	keepWhatFollows = lazy.Compile(`(?is)(?:^|[,;:—–] *|- | (?:and|but|so|also|please|pls|kindly|(?:go|forget|then) just) )` + polite[len("(?is)^"):] + mustKeep +
		`(?:` + keepIt + forLater + ` *[:,—–-]|` + keepVerb + forLater + `(?: that)? |(?:for future reference|for next time|note to self|for your (?:memory|notes|records)|just so you know for ` +
		`(?:later|next time|the future))[:,]? |(?:[\w ]{0,30} )?(?:things?|something) (?:i (?:want|need) you )?to ` + remember + forLater + `(?: is(?: that)?|[:,]) |worth remembering` + forLater + `(?: that|:) |` +
		`(?:know|learn) (?:going forward|from now on|for next time)(?: that)? |recuerda que |merke? dir(?: bitte)?,? (?:dass )?|retiens que |lembr[ea](?:-se)? (?:de )?que |ricorda(?:ti)? che )\s*(.+)$`)
	// The order ends a sentence, and is about what came before it.
	keepWhatPrecedes = lazy.Compile(`(?is)(?:^|[,;:—–] *|- | (?:and|so) | \b)` + polite[len("(?is)^"):] + mustKeep +
		`(?:` + keepVerb + ` (?:this|that|it)|(?:keep|bear) (?:this|that|it) in mind|don['’]?t forget|(?:hold|hang) on ?to (?:this|that|it)|(?:file|tuck) (?:this|that|it) away|` +
		`(?:write|jot|note) (?:this|that|it) down|(?:add|save|commit|put) (?:this|that|it) (?:to|in|into) (?:your )?memory|(?:save|store|keep) (?:this|that) for (?:later|next time)|^(?:save|store) (?:this|that)|` +
		`keep (?:this|that|it) on (?:record|file)|(?:add|put|get) (?:this|that|it) (?:to|in|into) ` + itsMemory + `)` + forLater + `(?: when(?:ever)? [\w' ]+)?(?:,? (?:please|pls|ok|okay|thanks|thx|will you))*[.!?:]*$`)
	// "Can you remember things between chats" asks what the assistant can do.
	capability = lazy.Compile(`(?i)^(?:things|stuff|anything|everything|me|all|past|previous|our (?:last|previous))\b`)
	// In "I can't remember that", nobody is told anything.
	ownMemory = lazy.Compile(`(?i)\b(?:i|we|they|he|she|to|not|never|\w+n['’]t|dont|cant|do you|did you|will|can|should|must|still|even|barely|\w+['’]ll)$`)
)

// maxOrderBytes is how much of a message's start and end is read for orders. What lies
// between them in a longer one was pasted.
const maxOrderBytes = 4 << 10

// Orders returns what a message tells an assistant to remember, wherever in it that
// stands. Reminders are not among them.
func Orders(text string) (contents []string) {
	text = Ends(text, maxOrderBytes)
	if !mayOrder(text) {
		return nil
	}
	spans := sentence.Split(text)
	for i, span := range spans {
		sentence := span.Of(text)
		if !mayOrder(sentence) {
			continue
		}
		if at := keepWhatPrecedes.FindStringIndex(sentence); at != nil && !ownMemory.MatchString(strings.TrimSpace(sentence[:at[0]])) {
			content := strings.TrimSpace(sentence[:at[0]])
			switch {
			case content != "":
			case i+1 < len(spans) && (i == 0 || strings.HasSuffix(sentence, ":")):
				content = spans[i+1].Of(text)
			case i > 0:
				content = spans[i-1].Of(text)
			}
			contents = append(contents, content)
		} else if m := keepWhatFollows.FindStringSubmatch(sentence); m != nil && (m[1] != "" || !strings.HasSuffix(sentence, "?")) {
			content := withoutThanks(m[2])
			if i+1 < len(spans) && PointsBack(spans[i+1].Of(text)) && !Asks(spans[i+1].Of(text)) {
				content += " " + spans[i+1].Of(text)
			}
			if capability.MatchString(content) {
				continue
			}
			if !asksCue.MatchString(content) || strings.Contains(strings.ToLower(m[0][:len(m[0])-len(m[2])]), "that") {
				contents = append(contents, strings.TrimPrefix(content, "to "))
			}
		}
	}
	contents = slices.DeleteFunc(contents, func(content string) bool {
		return !strings.Contains(content, " ") || Asks(content) && strings.HasSuffix(content, "?")
	})
	for i, content := range contents {
		contents[i] = asSentence(content)
	}
	return contents
}

// mayOrder is a quick test that lets most texts skip the patterns, which are a hundred times slower.
func mayOrder(text string) bool {
	return containsAny(strings.ToLower(text), "mber", "mbr", "memor", "forget", "in mind", "retain", "my profile", "know about me", "on record", "on file", "note", " down", "for future", "next time", "for later", "going forward", "from now on",
		"save th", "save it", "store th", "store it", "keep th", "keep it", "add th", "put th", "log th", "record th", "lock th", "lock it", " on to ", " onto ", "that away", "this away", "it away",
		"recuerda", "merk", "retiens", "lembr", "ricorda")
}

// Ends returns the start and the end of a text that is longer than most bytes, or else all of it.
func Ends(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most/2]+"\n"+text[len(text)-most/2:], "")
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
