package chat

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
)

const polite = `(?is)^(?:(?:hey|ok|okay|oh|also|and),? )*((?:can|could|would|will) you )?(?:please,? )?`

var (
	rememberCue = regexp.MustCompile(polite + `(?:remember|don['’]?t forget|do not forget)(?:\s+this\s*:|\s+that\s*[:,]?\s|\s*[:,]|\s)\s*(.+)$`)
	remindCue   = regexp.MustCompile(polite + `(?:remind me|set a reminder)[,:]?\s+(?:([^.!?\n]*?),?\s+)??(to|that|about|of)\s+(.+)$`)
	forgetCue   = regexp.MustCompile(polite + `forget (?:that|(?:that|about|what i (?:said|told you) about) (.+?))[.!?]*$`)
	asksCue     = regexp.MustCompile(`(?i)^(?:again,? )?(?:what|whats|when|where|who|whom|whose|which|why|how|if|whether)\b`)
	thanksCue   = regexp.MustCompile(`(?i),?\s+(?:please|thanks|thank you)[.!?]*$`)
	// Only these surely start a sentence in lower case by accident; "npm" does not.
	functionWord = regexp.MustCompile(`^(?:i|my|we|our|the|a|an|he|she|they|his|her|their|it|this|there|you|your|on|in|at|every|never|always)\b[^.]`)
)

// A request is a plain-language order to store something.
type request struct {
	content  string
	reminder bool
}

func capitalised(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if letters := []rune(text); word == strings.ToLower(word) && len(letters) > 0 {
		return string(unicode.ToUpper(letters[0])) + string(letters[1:])
	}
	return text
}

func sentence(text string) string {
	if functionWord.MatchString(text) {
		return capitalised(text)
	}
	return text
}

// readRequest takes the order out of "Remember that…" and "Remind me…".
func readRequest(text string) (request, bool) {
	tidy := func(s string) string {
		return strings.TrimSpace(strings.TrimRight(thanksCue.ReplaceAllString(s, ""), "? "))
	}
	if m := remindCue.FindStringSubmatch(text); m != nil && !asksCue.MatchString(m[2]) {
		r := request{tidy(m[4]), true}
		if m[2] != "" { // the time came first
			r.content = strings.TrimRight(r.content, ".!") + " " + m[2]
		}
		if r.content = sentence(r.content); !strings.EqualFold(m[3], "that") {
			r.content = capitalised(r.content)
		}
		return r, r.content != ""
	}
	m := rememberCue.FindStringSubmatch(text)
	if m == nil || m[1] == "" && strings.HasSuffix(text, "?") {
		return request{}, false
	}
	rest := tidy(m[2])
	if word, task := cutWord(rest); word == "to" && task != "" {
		return request{capitalised(task), true}, true
	}
	// "Remember when we met" reminisces, and "remember that when it rains…" does not.
	reminisces := asksCue.MatchString(rest) && !strings.Contains(strings.ToLower(text[:len(text)-len(m[2])]), "that")
	return request{content: sentence(rest)}, !reminisces && !slices.Contains([]string{"", "that", "this", "me", "it"}, plain(rest))
}

// obey carries out a plain-language order to remember, remind or forget.
func (x *exchange) obey(ctx context.Context, _ Awaiting) (bool, error) {
	if m := forgetCue.FindStringSubmatch(x.text); m != nil && !strings.EqualFold(m[2], "it") && (m[2] != "" || x.stored.Subject != "") {
		x.step("command", "/memory forget")
		return true, on((*exchange).askToForget)(x, ctx, m[2])
	}
	r, ok := readRequest(x.text)
	if m := remindCue.FindStringSubmatch(x.text); ok && m != nil && (strings.EqualFold(m[3], "about") || strings.EqualFold(m[3], "of")) {
		_, dated := entities.About(x.text, x.frame.Now)
		_, repeats := entities.Repeats(x.text)
		ok = dated || repeats // "Remind me about Sarah" is a question
	}
	if !ok {
		return false, nil
	}
	return true, x.remember(ctx, r)
}

func (x *exchange) rememberText(ctx context.Context, text string) error {
	if r, ok := readRequest("remember " + text); ok {
		return x.remember(ctx, r)
	}
	if slices.Contains([]string{"", "that", "this"}, plain(text)) {
		return invalid("say what to remember, as in /memory Remember that Alice prefers email")
	}
	return x.remember(ctx, request{content: text})
}

func (x *exchange) remember(ctx context.Context, r request) error {
	s := learn.Statement{Content: r.content, Source: graph.Source{Conversation: x.conversation}}
	// What announces a secret may be in the words that were cut.
	if err := learn.Screen(learn.Statement{Content: x.text}); err != nil {
		return err
	}
	if r.reminder {
		// The order's own words are what put "on Friday" in the future.
		read, err := x.learner.Preview(ctx, x.frame, learn.Statement{Content: "Remind me to " + r.content, Category: graph.CategoryReminder})
		if err != nil {
			return err
		}
		s.Category, s.About, s.DueAt, s.Repeat = graph.CategoryReminder, read.About, read.DueAt, read.Repeat
	}
	stored, created, err := x.learner.Remember(ctx, x.frame, s)
	if err != nil {
		return err
	}
	heading := map[bool]string{true: "Remembered: ", false: "Already known: "}[created]
	err = x.showStored(ctx, heading, stored.ID)
	if r.reminder && stored.DueAt.IsZero() {
		x.say("It names no time, so it is never due. Add one, such as \"on Friday\", and I will bring it up.")
	}
	return err
}

// showStored says a new memory, with what it turned out to replace or contradict.
func (x *exchange) showStored(ctx context.Context, heading, id string) error {
	x.quote(id)
	x.learner.Settle(ctx, x.frame.User)
	m, err := x.index.Memory(ctx, x.frame, id)
	if err != nil {
		return err
	}
	x.step("remember", "stored with source "+string(m.Source.Kind), choices(m)...)
	err = x.card(ctx, heading, m)
	if slices.ContainsFunc(m.Links, isOpen) {
		x.say(settleHint)
	}
	return err
}
