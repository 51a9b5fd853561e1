package reader

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/tagger"
)

// maxPhrase is the most words that complete a sentence such as "Lives in …".
const maxPhrase = 12

var (
	// These are answers by convention, so they need no model.
	passes = lazy.Compile(`^(?:skip|pass|next|n/?a|idk|no idea|(?:i )?dont know|not sure|[-–—]*)$`)
	none   = lazy.Compile(`^(?:no|none|nobody|no one|nothing|nope)$`)

	oneWord = lazy.Compile(`^\s*\pL+\.?\s*$`)
	// wordList is a list that the model may leave in one part.
	wordList = lazy.Compile(`^(?:and )?\p{Ll}+(?:, \p{Ll}+)+,?$`)

	bullet     = lazy.Compile(`(?m)(?:^ *[-*•–]|(?:^| )\(?\d{1,2}[.)]) +`)
	article    = lazy.Compile(`(?i)^(?:an?|the|my|our) `)
	vowelSound = lazy.Compile(`^(?:[aeioAEIO]|[uU](?:[^ns]|n[^i])[a-z]|[FHLMNRSX][A-Z]+\b)`)
)

// An answer is a reply to a question of the interview, as it is turned into items.
type answer struct {
	language.Context
	text string
	tags tagger.Tags
}

// answer returns the items of an answer. Where the model is unsure, or missing, the whole answer is one.
func (r *Reader) answer(ctx context.Context, text string, around language.Context) ([]language.Statement, error) {
	tags, tagged, err := r.tagStart(ctx, text, maxMemory, around.Earlier)
	if err != nil {
		return nil, err
	}
	a := answer{around, text, tags}
	if act := a.nonAnswer(); act != "" {
		return []language.Statement{{Span: allOf(text), Text: text, Said: a.Said, Act: act}}, nil
	}
	items := a.listed()
	if len(items) < 2 {
		items = a.items()
	}
	if len(items) == 0 {
		shape, whole := language.Fragment, strings.TrimSpace(text)
		if !tagged && isCapitalised(whole) {
			shape = language.ProperName
		}
		items = []language.Statement{a.item(allOf(text), whole, shape)}
	}
	private := asksPrivacy(text, tags, mayBePrivate)
	for i := range items {
		items[i].Sensitive = private
	}
	return items, nil
}

// nonAnswer returns the act of a reply that gives no item, or else nothing.
func (a answer) nonAnswer() language.Act {
	switch said := language.Plain(a.text); {
	case passes.MatchString(said):
		return language.Later
	case none.MatchString(said):
		return language.No
	case len(a.tags.Parts) == 0 && strings.HasSuffix(strings.TrimSpace(a.text), "?"):
		return language.Question
	case len(a.tags.Parts) == 0, slices.ContainsFunc(a.tags.Parts, func(p tagger.Part) bool { return p.Worth() > 1-sure }):
		return ""
	}
	has := func(least float32, acts ...string) bool {
		return slices.ContainsFunc(a.tags.Parts, func(p tagger.Part) bool { return p.Act.Of(acts...) > least })
	}
	switch {
	case oneWord.MatchString(a.text) && !language.IsSmallTalk(a.text) && !has(likely, tagger.Skip, tagger.No, tagger.Forget):
		return "" // the model has too little to go by
	case has(likely, tagger.Ask, tagger.Request):
		return language.Question
	case has(likely, tagger.Unreal):
		return language.Unreal
	case has(sure, tagger.No) && !has(likely, tagger.Skip):
		return language.No
	case has(likely, tagger.Skip, tagger.No, tagger.Forget), !has(1-sure, tagger.Yes, tagger.Paste):
		return language.Later
	}
	return ""
}

// listed returns the items of a list that is typed as one, with bullets or numbers.
func (a answer) listed() (items []language.Statement) {
	bullets := bullet.FindAllStringIndex(a.text, -1)
	if !a.Prompt.List || len(bullets) == 0 {
		return nil
	}
	if lead := strings.TrimSpace(a.text[:bullets[0][0]]); lead != "" && !strings.HasSuffix(lead, ":") {
		return nil
	}
	for i, at := range bullets {
		span := sentence.Span{Start: at[1], End: len(a.text)}
		if i+1 < len(bullets) {
			span.End = bullets[i+1][0]
		}
		shape := language.Phrase
		text, hadLead := withoutLead(strings.TrimRight(tidy(span.Of(a.text)), "."), a.Prompt.Leads)
		if a.isName(text) {
			shape = language.ProperName
		} else if a.Prompt.WantsPhrase && !hadLead && len(strings.Fields(text)) > 2 {
			shape = language.Fragment
		}
		if text != "" {
			items = append(items, a.item(span, text, shape))
		}
	}
	return items
}

func (a answer) isName(text string) bool {
	return slices.ContainsFunc(a.tags.Names, func(n tagger.Name) bool { return n.Of(a.text) == text })
}

// items returns nothing if a part is in doubt, since to drop it might change what the rest means.
func (a answer) items() (items []language.Statement) {
	if len(a.text) > maxMemory { // not all of it was read
		return nil
	}
	var kept []tagger.Part
	for _, p := range a.tags.Parts {
		if isScrap(p, a.text, a.tags.Parts) {
			continue
		}
		if isKept(p) {
			kept = append(kept, p)
		} else if p.Worth() > 1-sure {
			return nil
		}
	}
	for i := 0; i < len(kept); i++ {
		// A part that neither stands alone nor is an item of a list goes with the one before.
		p, alone := kept[i], true
		for ; i+1 < len(kept) && !a.standsAlone(kept[i+1]) && (!a.Prompt.List || a.dependsOnLast(kept[i+1])); i++ {
			p.End, alone = kept[i+1].End, false
		}
		text, shape := a.wording(p, alone)
		if a.Prompt.List && alone && wordList.MatchString(text) {
			for word := range strings.SplitSeq(strings.TrimSuffix(text, ","), ", ") {
				items = append(items, a.item(p.Span, word, shape))
			}
		} else if text != "" {
			items = append(items, a.item(p.Span, text, shape))
		}
	}
	return items
}

func (a answer) standsAlone(p tagger.Part) bool {
	return language.FirstPerson(p.Subject.Of(a.text)) && p.Attribute.End > 0 && p.Subject.End <= p.Attribute.Start && p.Attribute.End <= p.Value.Start
}

func (a answer) dependsOnLast(p tagger.Part) bool {
	return pronoun.MatchString(tidy(p.Of(a.text)))
}

// wording returns a part as an item, without what only leads up to it.
func (a answer) wording(p tagger.Part, alone bool) (string, language.Shape) {
	text := strings.TrimRight(tidy(p.Of(a.text)), ".!")
	phrase, hadLead := withoutLead(text, a.Prompt.Leads)
	value := p.Value.Of(a.text)
	isValue := value != "" && strings.HasPrefix(article.ReplaceAllString(phrase, ""), article.ReplaceAllString(value, ""))
	switch {
	case a.standsAlone(p) && !hadLead && (a.Prompt.WantsPhrase || p.Start > a.tags.Parts[0].Start):
		return text, language.Sentence
	case !a.Prompt.WantsPhrase:
	case !alone, !isValue && !hadLead, len(strings.Fields(phrase)) > maxPhrase, p.Negated.Best() == "yes" && !hadLead, hadLead && p.Value.End == 0:
		return text, language.Fragment
	}
	if a.isName(phrase) {
		return phrase, language.ProperName
	}
	return phrase, language.Phrase
}

func (a answer) item(span sentence.Span, text string, shape language.Shape) language.Statement {
	item := language.Item{Shape: shape, Article: "a "}
	if article.MatchString(text) {
		item.Article = ""
	} else if vowelSound.MatchString(text) {
		item.Article = "an "
	}
	return language.Statement{Span: span, Text: text, Said: a.Said, Act: language.Assertion, Item: item}
}

func withoutLead(text string, leads []string) (phrase string, hadLead bool) {
	for _, lead := range leads {
		for _, lead := range []string{lead + " ", strings.ReplaceAll(lead, "'", "’") + " ", strings.ReplaceAll(lead, "'", "") + " "} {
			if len(text) > len(lead) && strings.EqualFold(text[:len(lead)], lead) {
				return text[len(lead):], true
			}
		}
	}
	return text, false
}

// isCapitalised reports whether a text is a few words that each start with a capital.
func isCapitalised(text string) bool {
	words := strings.Fields(text)
	return len(words) <= 3 && !slices.ContainsFunc(words, func(w string) bool { return !unicode.IsUpper([]rune(w)[0]) })
}
