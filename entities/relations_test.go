package entities

import (
	"strings"
	"testing"
)

func relationsIn(text string) string {
	types := map[string]string{"Dana": person, "Ines": person, "Omar": person, "Priya": person, "Acme": org, "Borel": org, "Porto": place, "Oslo": place,
		"Atlas": "project", "Go": app, "Redis": app, "Vue": app, "GitHub": service}
	mentions := Names(text, Marks{MayBeName: func(int, int) bool { return true }}, func(name string) (string, bool) { return types[name], types[name] != "" })
	var all []string
	for _, r := range Relations(text, mentions) {
		all = append(all, mentions[r.From].Name+" "+r.Label+" "+mentions[r.To].Name)
	}
	return strings.Join(all, ", ")
}

func TestPlainStatementsGiveRelations(t *testing.T) {
	for text, want := range map[string]string{
		"Dana works at Acme and lives in Porto":    "Dana works_at Acme, Dana lives_in Porto",
		"Dana is the CTO of Acme":                  "Dana works_at Acme",
		"Dana, a staff engineer at Acme, called":   "Dana works_at Acme",
		"Dana works at Acme, not at Borel":         "Dana works_at Acme",
		"Ines now reports to Dana":                 "Ines reports_to Dana",
		"Acme was founded by Dana":                 "Dana founded Acme",
		"Ines is Dana's younger sister":            "Ines sister_of Dana",
		"Dana's husband Omar cooks":                "Omar married_to Dana",
		"Dana and Omar are married":                "Dana married_to Omar",
		"Ines works on Project Atlas":              "Ines works_on Atlas",
		"The Atlas project uses Go, Redis and Vue": "Atlas uses Go, Atlas uses Redis, Atlas uses Vue",
		"Acme is based in Oslo":                    "Acme located_in Oslo",
		"Dana manages Ines and Omar manages Priya": "Dana manages Ines, Omar manages Priya",
	} {
		if got := relationsIn(text); got != want {
			t.Errorf("Relations(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestDoubtsAndNearMissesGiveNoRelation(t *testing.T) {
	for _, text := range []string{
		"Dana doesn't work at Acme", "Dana no longer works at Acme", "Dana works at Acme?", "who says Dana works at Acme",
		"I don't think Dana lives in Porto", "If Dana works at Acme, tell me", "Dana worked at Acme", "Dana was CTO of Acme",
		"A friend of Dana lives in Porto", "Dana's sister lives in Porto", "Dana runs Acme's GitHub org",
		"Ines is Dana's sister's friend", "I saw Dana. Works at Acme are slow.", "Dana is the former CTO of Acme",
	} {
		if got := relationsIn(text); got != "" {
			t.Errorf("Relations(%q) = %q", text, got)
		}
	}
}
