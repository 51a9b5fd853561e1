package lang

import "testing"

func TestOf(t *testing.T) {
	for want, texts := range map[string][]string{
		English: {
			"", "Likes dark mode", "Lives in Los Angeles", "Uses the MIT licence", "Favourite dish: chili con carne y arroz with my own salsa", "Zoë works at São Paulo General",
			"Soy milk only", "Locale: en", "la la land rewatch", "region eu-west-1 or el-8", "My tutor 王芳 is away", "Run du -sh", "Café first",
		},
		"de":  {"Ich mag Äpfel", "Meine Schwester wohnt in Graz", "Das Auto ist rot"},
		"es":  {"Mi hermana vive en Madrid", "Tengo dos gatos"},
		"fr":  {"J'ai vendu l'armoire", "Il habite dans une ferme"},
		"ru":  {"Я купил новую машину", "Работаю в Google"},
		"ar":  {"ذهبت إلى المدرسة"},
		Other: {"田中さんは北京にいます"},
	} {
		for _, text := range texts {
			if got := Of(text); got != want {
				t.Errorf("%q is taken for %s, want %s", text, got, want)
			}
		}
	}
}
