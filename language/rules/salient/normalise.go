package salient

import (
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
)

var (
	word = lazy.Compile(`[\pL\pN$€£¥][\pL\pN'$€£¥%+#-]*(?:[.,:/]\pN+\pL*)*|[,;:—–]`)
	// "These days" points at nothing, as any other "these" does.
	spellings = strings.NewReplacer("’", "'", "these days", "nowadays")
	// intensifier is a word that changes no statement's kind.
	intensifier = oneOf(`really|just|actually|also|definitely|absolutely|totally|truly|genuinely|honestly|still|currently|recently|lately|finally|already|quite|very|pretty|` +
		`particularly|especially|generally|simply|officially|personally|even|kinda|super|much|completely|increasingly|certainly|strongly|seriously|now|please|successfully|deeply|thoroughly|rather`)
	// fronted is a time, a circumstance or a hedge that comes before the subject.
	fronted = lazy.Compile(`^(?:, |(?:today|yesterday|tomorrow|tonight|earlier|later|nowadays|(?:this|last|next|every|on) \w+|\w+ \w+ ago) (?:, )?|` +
		`(?:after|since|in|at|on|for|as|over|during|when it comes to|besides|apart from) [^,]{1,60}, |i (?:think|find|feel like|guess) (?:that )?)((?:i|we|my|our) .*)`)
	// subjectless is how a terse message starts when its "I" is left out.
	subjectless = lazy.Compile(`^(?:need to|have to|got to|moved to|switched to|decided|spent|paid|bought|walked|ran \d|booked|no longer|prefer|used to)\b`)
)

func oneOf(words string) lazy.Regexp { return lazy.Compile(`^(?:` + words + `)$`) }

// normalise returns a text as the rules read it: in lower case, with single spaces
// around words and pauses, no contractions and no intensifiers. It ends in a space.
func normalise(text string) string {
	var b strings.Builder
	last := ""
	for _, w := range word.FindAllString(spellings.Replace(strings.ToLower(text)), -1) {
		if w = spelledOut(strings.TrimRight(w, "'")); !intensifier.MatchString(w) || w == "rather" && strings.HasSuffix(last, "would") {
			b.WriteString(w + " ")
			last = w
		}
	}
	return b.String()
}

func spelledOut(w string) string {
	switch w {
	case ";", "—", "–":
		return ","
	case "im":
		return "i am"
	case "ive":
		return "i have"
	case "dont", "doesnt", "didnt", "isnt":
		return w[:len(w)-2] + " not"
	case "can't", "cant", "cannot":
		return "can not"
	case "won't":
		return "will not"
	case "gonna":
		return "going to"
	case "wanna":
		return "want to"
	case "gotta":
		return "got to"
	case "it's", "that's", "he's", "she's", "there's", "name's":
		return w[:len(w)-2] + " is"
	}
	for _, short := range [][2]string{{"n't", " not"}, {"'m", " am"}, {"'re", " are"}, {"'ve", " have"}, {"'ll", " will"}, {"'d", " would"}} {
		if stem, ok := strings.CutSuffix(w, short[0]); ok {
			return stem + short[1]
		}
	}
	return w
}

// fromSubject returns a normalised text from its subject on.
func fromSubject(g string, startsSentence bool) string {
	for range 2 {
		if m := fronted.FindStringSubmatch(g); m != nil {
			g = m[1]
		}
	}
	if startsSentence && subjectless.MatchString(g) {
		return "i " + g
	}
	return g
}
