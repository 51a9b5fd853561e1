package terms

import (
	"slices"
	"testing"
	"unicode/utf8"
)

func TestQueryMeetsText(t *testing.T) {
	for _, c := range []struct {
		query, text string
		meet        bool
	}{
		{"running", "She ran a marathon", true},
		{"jose", "José's café", true},
		{"машина", "Я купил новую машину", true},
		{"مدرسة", "ذهبت إلى المدرسة", true},
		{"izmir", "İzmir'de yaşıyorum", true},
		{"armoire", "J'ai vendu l’armoire", true},
		{"brien", "O'Brien called", false},
		{"Haus", "Wir haben die Häuser nicht gesehen", true},
		{"¿dónde está mi gata?", "Tengo dos gatos y un perro", true},
		{"¿dónde está el pan?", "El gato está en la cocina", false},
		{"STRASSE", "Die Straße", true},
		{"北京", "我下周去北京出差", true},
		{"会議", "東京で会議をした", true},
		{"北京", "東京で会議をした", false},
		{"猫", "我的猫叫小白", true},
		{"서울", "서울에서 살아요", true},
		{"ภาษา", "ฉันเรียนภาษาไทย", true},
		{"C++", "I write C#", false},
		{"C++", "I write c++ daily", true},
		{"node", "We deploy node.js", true},
		{"the US", "Moving to the US", true},
		{"what is it", "It is what it is", false},
		{"don", "I don't know", false},
		{"ｒｅａｃｔ", "React 19", true},
	} {
		stored := Of(c.text)
		meet := slices.ContainsFunc(Asked(c.query), func(term string) bool { return slices.Contains(stored, term) })
		if meet != c.meet {
			t.Errorf("%q and %q: meet = %v; terms %q and %q", c.query, c.text, meet, Asked(c.query), stored)
		}
	}
}

func FuzzEveryAskedTermIsStored(f *testing.F) {
	f.Add("ȺȺȺȺn't c++ 我下周去北京 \xff l'été")
	f.Fuzz(func(t *testing.T, text string) {
		stored := Of(text)
		for _, term := range Asked(text) {
			if !slices.Contains(stored, term) || !utf8.ValidString(term) {
				t.Fatalf("%q is asked for but not stored", term)
			}
		}
	})
}
