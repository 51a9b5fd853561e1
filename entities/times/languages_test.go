package times

import (
	"testing"
	"time"
)

func TestTheCommonestRelativeDatesOfOtherLanguages(t *testing.T) {
	said := time.Date(2025, 3, 12, 10, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"Ayer compré pan": "2025-03-11", "Ich war gestern beim Arzt": "2025-03-11", "gestern": "2025-03-11", "Je l'ai vu avant-hier": "2025-03-10",
		"Il arrive aujourd’hui avec elle": "2025-03-12", "Завтра еду в Казань": "2025-03-13", "Wir ziehen nächste Woche um": "2025-03-17", "昨日は雨でした": "2025-03-11",
		"Ich wohne hier": "", "Guten Morgen": "", "Corro por la mañana y es bueno": "", "My friend Ayer keeps bees": "", "Likes hierarchy": "",
	} {
		got := ""
		if span, found := About(text, said); found {
			got = span.From.Format(time.DateOnly)
		}
		if got != want {
			t.Errorf("%q is about %q, want %q", text, got, want)
		}
	}
}
