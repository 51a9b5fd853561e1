// Package lang tells the language of a short text, by its script and its function words. Detectors that
// count letters need longer texts than most memories are. A text is English unless something shows that it is not.
package lang

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// English, and Other for a script that does not tell the language. The rest are ISO 639-1 codes too.
const (
	English = "en"
	Other   = "und"
)

// functionWords has the commonest words of each language that are not English words too.
var functionWords = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for code, words := range map[string]string{
		English: "the and of to is are was were it you your my our with for that this have has not at on from i i'm what does",
		"de":    "ich du er sie wir ihr das der den dem ein eine einen einem und ist sind nicht mein meine meinen habe mit von zu für auf bei nach auch wo wie wer hier",
		"es":    "yo el los las una unos es está estoy soy y que por para del mi mis tengo tiene muy pero dónde qué cuándo cuál su en la",
		"fr":    "je tu il elle nous vous le les une des du est suis et que pas mon mes dans avec pour sur où qui au j'ai c'est en la",
		"it":    "io lui lei noi il gli una è sono ho che non mio mia della nel nella dove cosa anche di e la",
		"pt":    "eu ele ela nós os uma é sou estou não que meu minha tenho em com para onde você da e",
		"nl":    "ik jij hij zij wij het een zijn niet mijn heb heeft voor naar ook waar wat op en hier",
		"sv":    "jag hon är och inte att det ett har på för med till mitt",
		"da":    "jeg hun er og ikke det har på af til hvor hvad",
		"fi":    "minä hän olen ei että mutta minun missä mikä kanssa ja",
		"tr":    "bir bu ve için ile değil benim çok nerede",
		"pl":    "jest się nie że mój moja jestem gdzie oraz",
	} {
		for word := range strings.FieldsSeq(words) {
			all[word] = append(all[word], code)
		}
	}
	return all
})

// enough is how many bytes of a text are looked at.
const enough = 600

// Of returns a text's language.
func Of(text string) string {
	code, _ := read(text)
	return code
}

// IsSurelyEnglish reports whether a text has English function words, and not only a lack of others.
func IsSurelyEnglish(text string) bool {
	code, shown := read(text)
	return code == English && shown
}

// IsFunctionWord reports whether a word in lower case is one of a language's.
func IsFunctionWord(word, code string) bool { return slices.Contains(functionWords()[word], code) }

func read(text string) (code string, shown bool) {
	text = text[:min(len(text), enough)]
	if script := scriptOf(text); script != "" {
		return script, true
	}
	var counts map[string]int
	var seen []string
	words := 0
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' && r != '-' && r != '/' && r != '_' }) {
		lower := strings.ToLower(word)
		// A capital inside a text is a name's, as in Los Angeles, and so is a word in capitals.
		if words++; word != lower && word != "I" && (words > 1 || word == strings.ToUpper(word)) {
			continue
		}
		codes := functionWords()[lower]
		if len(codes) == 0 || slices.Contains(seen, lower) {
			continue
		}
		if seen = append(seen, lower); counts == nil {
			counts = map[string]int{}
		}
		for _, own := range codes {
			counts[own]++
		}
	}
	code = English
	for own, n := range counts {
		if own != English && n > counts[English] && (code == English || n > counts[code] || n == counts[code] && own < code) {
			code = own
		}
	}
	if code != English && counts[code] == 1 && !hasOneSureWord(text, code) {
		code = English
	}
	return code, counts[code] > 0
}

// hasOneSureWord reports whether a text's only function word settles its language: it is a pronoun that
// opens it, or the text has a letter that English lacks.
func hasOneSureWord(text, code string) bool {
	first, _, _ := strings.Cut(strings.ToLower(text), " ")
	opens := IsFunctionWord(first, code) && strings.Contains(" ich wir mein meine je j'ai nous tengo soy estoy sono eu tenho ik mijn jag jeg minä olen benim jestem ", " "+first+" ")
	return opens && first != "soy" && first != "eu" || strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLower(r) }) && len(strings.Fields(text)) > 2
}

// scriptOf returns the language of a text that is mostly not in Latin letters, or nothing.
func scriptOf(text string) string {
	var latin, cyrillic, arabic, other int
	for _, r := range text {
		switch {
		case r < utf8.RuneSelf && 'a' <= r|0x20 && r|0x20 <= 'z', r >= utf8.RuneSelf && unicode.Is(unicode.Latin, r):
			latin++
		case r < utf8.RuneSelf || !unicode.IsLetter(r):
		case unicode.Is(unicode.Cyrillic, r):
			cyrillic++
		case unicode.Is(unicode.Arabic, r):
			arabic++
		default:
			other += 2 // a character of most of these says more than a letter
		}
	}
	switch max(latin, cyrillic, arabic, other) {
	case latin:
		return ""
	case cyrillic:
		return "ru"
	case arabic:
		return "ar"
	}
	return Other
}
