package judge

import (
	"cmp"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/language"
)

// ofUser matches the opening of a note on the owner: "The user's", "User lives", or "Lives" with no subject.
var ofUser = lazy.Compile(`(?i)^(?:(?:the )?user(?:(['’]s)| (\w+))|(is|has|lives|works|studies|drives|owns|uses|likes|loves|prefers|speaks|plays|eats|drinks)) `)

// textsOf returns what the model reads of a pair. If one statement is in the first person, so is a
// note on the owner, which the model would often take to be about someone else.
func textsOf(p language.Pair) [2]string {
	texts := [2]string{p.Older.Text, p.Newer.Text}
	for i, text := range texts {
		if m := ofUser.FindStringSubmatch(text); m != nil && language.FirstPerson(texts[1-i]) {
			texts[i] = "I " + firstPersonOf(strings.ToLower(m[2]+m[3])) + " " + text[len(m[0]):]
			if m[1] != "" {
				texts[i] = "My " + text[len(m[0]):]
			}
		}
	}
	return texts
}

func firstPersonOf(verb string) string {
	irregular := map[string]string{"is": "am", "has": "have", "does": "do", "goes": "go", "studies": "study", "was": "was", "always": "always"}
	return cmp.Or(irregular[verb], strings.TrimSuffix(verb, "s"))
}
