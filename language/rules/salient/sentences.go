package salient

import (
	"strings"
	"unicode"

	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/sentence"
)

const (
	interjection = `oh+|ah+|hm+|um+|ugh|wow|hey|hi|hello|yes|yeah|yep|yup|nope|ok|okay|alright|anyways?|actually|also|and|but|so|plus|btw|fyi|lol|haha|honestly|frankly|` +
		`personally|incidentally|by the way|you know what|you know|to be honest|tbh|in fact|just so you know|for the record|for what it's worth|for context|` +
		`on (?:a|an|another|that)(?: [\w-]+){0,2} (?:note|topic|subject)|speaking of which|(?:that|this|which|it) (?:\w+ )?reminds me(?: that)?|before i forget|come to think of it`
	// Some words lead in only when a pause follows: "Well, I..." but "Well water is...".
	pause = `well|no|now|right|sure|great|cool|nice|thanks|thank you|sorry|look|listen|however|though|still|exactly|absolutely|definitely|true|i mean|i see|ps|p\.s\.|update|correction|` +
		`(?:good|bad|big) news|fun fact|heads up|guess what|one more thing|that said|(?:funn|interesting|odd)\w* enough|interestingly|unrelated|(?:quick|side) note|` +
		`(?:speaking|talking) (?:of|about) [^,]{1,50}|(?:changing|switching|shifting) (?:the )?(?:subjects?|topics?|gears)[^,]{0,20}`
	telling = `(?:please )?(?:remember|note|keep in mind|bear in mind)(?: that|:|,)|` +
		`(?:i )?(?:just |also )?(?:wanted|want|forgot|meant|should|have|must|thought i'd) (?:to )?(?:mention|say|admit|confess|share|add|note|log|record|tell you|let you know)(?: that|,|:)|` +
		`i(?:'ve| have)? (?:\w+ly |just |also )?(?:reali[sz]ed|noticed|remembered|discovered|found)(?: that|,)|(?:it )?turns out(?: that)?`
	asking = `(?:can|could|would|will|do|did|are|have|don't) you|(?:how|what|where|when|which|why)(?: \w+)? (?:do|does|did|can|could|should|would|is|are)|what's|how's|` +
		`(?:should|can|could|do) (?:i|we)|is (?:there|it|that)|any (?:\w+ )?(?:tips|ideas|advice|suggestions|thoughts|recommendations)|what about|how about`
)

var (
	leadIn = lazy.Compile(`(?i)^(?:(?:` + apostrophes(interjection) + `)[\s,:;!.—–-]+|(?:` + pause + `) ?[,:;!—–-]+ *|(?:` + apostrophes(telling) + `) +)`)
	// bareTelling leads in without "that": "I should mention I have two cats".
	bareTelling = lazy.Compile(`(?i)^(?:(?:i )?(?:just |also )?(?:wanted to|forgot to|should|have to|must) (?:mention|say|admit|tell you|let you know)|` +
		`i(?:['’]ve)? (?:just )?(?:reali[sz]ed|remembered|noticed)|remember) ((?:i|my|we|our)\b)`)
	filler = lazy.Compile(`(?i)(?:,? (?:lol|haha|lmao|btw|tbh|fyi|by the way)|, (?:you know|actually|though|thanks))[.!]*$`)

	questionTail = lazy.Compile(`(?i)(?:(?:[,;:]| -) +(?:so |and |but )?| *[—–] *| (?:so|and|but) )(?:` + apostrophes(asking) +
		`|(?:please )?(?:write|give|tell|show|help|find) me|i(?: was|['’]m| am) (?:just )?(?:wondering|curious)|i wonder)\b`)
	questionTag = lazy.Compile(`(?i), (?:you know|and you|you|remember)\?+$`)
	// polite turns an instruction to remember into a question.
	polite = lazy.Compile(`(?i)^(?:can|could|would|will) you (?:please |also )*((?:remind|remember|add|put|note|always|never)\b.*?)(?:,? please)?[?.]*$`)

	helpRequest = lazy.Compile(`(?i)\b(?:how (?:do|can|should|would) (?:i|we)|help me|(?:need|use|like|want) (?:your |some |a little )?help|give me a hand|(?:can|could) you (?:please )?(?:help|write|draft|fix|show|explain|do|make)|(?:write|show|give) me)\b`)
	// makeBelieve makes the rest of a message unreal.
	makeBelieve = lazy.Compile(`(?i)^(?:imagine|suppose|pretend|assume|hypothetically|what if|let['’]?s (?:say|pretend|imagine|assume|role-?play)|say (?:i|we)|role-?play|in (?:this|my) (?:story|novel|game))\b`)
	unreal      = lazy.Compile(`(?i)^(?:if|unless|maybe|perhaps|for (?:example|instance)|e\.g\.|i wish)\b|^["“]|\b(?:just kidding|jk|hypothetically|if (?:i|we) (?:were|had|could|won|ever))\b`)
	// hearsay reports what someone else says of the user, such as what was recalled.
	hearsay = lazy.Compile(`(?i)^(?:according to|(?:earlier,? )?(?:you|he|she|they|it|people|(?:my|your) \w+) (?:\w+ )?(?:said|says?|told|thinks?|thought|claims?|claimed|remember(?:ed)?|wrote|mentioned))\b`)

	clauseBreak = lazy.Compile(`(?i)(?:[,;:] (?:and |but |so |though |although |because |since )?| ?[—–] ?| - | (?:but|because|reminds me(?: that| of how| how much)?|(?:remembered|reali[sz]ed|thinking about) how much) )((?:\w+ly |now |today |yesterday )?(?:i|i['’]\w+|im|ive|my)\s|we(?:['’]ve)? (?:decided|chose|switched|agreed))`)
	quotation   = lazy.Compile(`"[^"]*"|“[^”]*”`)
)

// apostrophes lets a pattern match both kinds, or none.
func apostrophes(pattern string) string { return strings.ReplaceAll(pattern, "'", "['’]?") }

// sentences returns the user's sentences in some lines. A quotation is never split, and
// one that runs on from an earlier line is left out.
func sentences(lines []string) (all []string) {
	quoted := false
	for _, line := range lines {
		line = bullet.ReplaceAllString(line, "")
		start, runsOn := 0, quoted
		for _, span := range sentence.Whole(line) {
			if quoted = endsQuoted(span.Of(line), quoted); quoted && span.End < len(line) {
				continue
			}
			if s := strings.TrimSpace(line[start:span.End]); !runsOn && len(s) <= maxSentence && len(all) < maxSentences {
				all = append(all, s)
			}
			start, runsOn = span.End, false
		}
	}
	return all
}

// endsQuoted reports whether a quotation is open after a text, given whether one was before it.
func endsQuoted(text string, quoted bool) bool {
	for i, c := range text {
		switch {
		case c == '“', c == '”':
			quoted = c == '“'
		case c == '"' && (quoted || i == 0 || !unicode.IsDigit(rune(text[i-1]))): // 27" is a size
			quoted = !quoted
		}
	}
	return quoted
}

// WithoutLeadIn returns a text without the words that only lead up to it, such as "By the way,".
func WithoutLeadIn(text string) string {
	for range 6 {
		if m := bareTelling.FindStringSubmatchIndex(text); m != nil {
			text = text[m[2]:]
		} else if lead := leadIn.FindString(text); lead != "" {
			text = text[len(lead):]
		} else {
			break
		}
	}
	return strings.TrimSpace(text)
}

// statement returns a sentence without the question that trails it, or nothing if
// it is all question.
func statement(text string) string {
	if m := polite.FindStringSubmatch(text); m != nil {
		return strings.TrimSpace(m[1])
	}
	if at := questionTail.FindStringIndex(text); at != nil {
		text = text[:at[0]]
	}
	if text = questionTag.ReplaceAllString(text, ""); sentence.IsQuestion(text) {
		return ""
	}
	return strings.TrimSpace(filler.ReplaceAllString(text, ""))
}

// clauseStarts returns where a sentence starts, and where the first few clauses do
// in which the user speaks of themselves.
func clauseStarts(sentence string) []int {
	starts := []int{0}
	for _, m := range clauseBreak.FindAllStringSubmatchIndex(maskQuotations(sentence), 3) {
		starts = append(starts, m[2])
	}
	return starts
}

// maskQuotations blanks out what is quoted, and keeps every offset.
func maskQuotations(text string) string {
	return quotation.ReplaceAllStringFunc(text, func(q string) string { return strings.Repeat("_", len(q)) })
}
