package chat

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/hyphel-memory/hyphel/interview"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/settings"
)

// steering is what an answer can be besides an answer: how many questions it
// moves by, with 0 for the end.
var steering = map[string]int{"skip": 1, "next": 1, "keep": 1, "back": -1, "go back": -1, "stop": 0, "quit": 0, "exit": 0, "pause": 0}

func (x *exchange) startInterview(ctx context.Context, topic string) error {
	sessions, err := x.Interviewer.Sessions(ctx, x.frame)
	if err := cmp.Or(x.frame.Role.Require(settings.RoleOwner), err); err != nil {
		return err
	}
	if _, steers := steering[language.Plain(topic)]; steers && x.state.Interview != "" {
		x.text = topic
		_, err := x.goOnWithInterview(ctx, Answer)
		return err
	}
	id, known := sessionNamed(topic, sessions)
	if !known {
		if topic != "" {
			x.say("There is no such topic.")
		}
		x.offerTopics(sessions)
		return nil
	}
	p, err := x.Interviewer.Session(ctx, x.frame, id)
	if err == nil && p.Finished() {
		p, err = x.Interviewer.Move(ctx, x.frame, interview.Move{Session: id})
	}
	if err == nil {
		x.say("%s. %s\nAnswer in your own words, or say skip, back or stop.", p.Title, p.Description)
		x.ask(p)
	}
	return err
}

// sessionNamed finds a session by its number, id or title, or by the start of one.
func sessionNamed(topic string, sessions []interview.Progress) (string, bool) {
	topic = language.Plain(topic)
	if n, err := strconv.Atoi(topic); err == nil && n >= 1 && n <= len(sessions) {
		return sessions[n-1].ID, true
	}
	for _, fits := range []func(name, topic string) bool{strings.EqualFold, strings.HasPrefix} {
		for _, s := range sessions {
			if len(topic) > 0 && (fits(language.Plain(s.ID), topic) || fits(language.Plain(s.Title), topic)) && (len(topic) > 3 || language.Plain(s.ID) == topic) {
				return s.ID, true
			}
		}
	}
	return interview.Quick, topic == interview.Quick
}

func (x *exchange) offerTopics(sessions []interview.Progress) {
	lines := []string{"Which topic? Give its number or name, or say quick for five questions, or stop."}
	for i, s := range sessions {
		line := fmt.Sprintf("%3d. %s: %s (%d of %d answered", i+1, s.ID, s.Title, s.Answered, len(s.Questions))
		if s.Position > 0 && !s.Finished() {
			line += fmt.Sprint("; goes on at question ", s.Position+1)
		}
		lines = append(lines, line+")")
	}
	x.state.Interview, x.state.Awaiting = "", Topic
	x.aside("%s", strings.Join(lines, "\n"))
}

func (x *exchange) ask(p interview.Progress) {
	q := p.Questions[p.Position]
	x.state.Interview, x.state.Awaiting = p.ID, Answer
	x.say("[%d/%d] %s", p.Position+1, len(p.Questions), q.Text)
	if len(q.Answer) > 0 {
		x.aside("Your earlier answer, which skip keeps:\n%s", bullets(q.Answer))
	}
}

func bullets(answer []interview.Stored) string {
	var lines []string
	for _, m := range answer {
		lines = append(lines, "  - "+shorten(m.Content, lineLength))
	}
	return strings.Join(lines, "\n")
}

// goOnWithInterview takes a message as a topic or an answer, if one is awaited.
func (x *exchange) goOnWithInterview(ctx context.Context, awaited Awaiting) (bool, error) {
	by, steers := steering[language.Plain(x.text)]
	switch {
	case awaited != Topic && awaited != Answer:
		return false, nil
	case steers && by == 0:
		x.step("interview", "stopped")
		x.state.Interview = ""
		x.say("Stopped. /interview goes on from here whenever you like.")
		return true, nil
	case awaited == Topic:
		sessions, err := x.Interviewer.Sessions(ctx, x.frame)
		if _, known := sessionNamed(x.text, sessions); err != nil || !known && len(strings.Fields(x.text)) > 1 {
			return false, err // the user has moved on
		}
		x.step("interview", "a topic")
		return true, x.startInterview(ctx, x.text)
	}
	p, err := x.Interviewer.Session(ctx, x.frame, x.state.Interview)
	switch {
	case err != nil:
		return true, err
	case steers:
		x.step("interview", language.Plain(x.text))
		p, err = x.Interviewer.Move(ctx, x.frame, interview.Move{Session: p.ID, Position: min(max(0, p.Position+by), len(p.Questions))})
	case !p.Finished():
		x.state.Awaiting = Answer // a refused answer can be given again
		p, err = x.takeAnswer(ctx, p)
	}
	if err != nil || x.state.Awaiting == Confirmation || x.state.Awaiting == Verdict { // which comes first
		return true, err
	}
	if !p.Finished() {
		x.ask(p)
		return true, nil
	}
	x.state.Interview, x.state.Awaiting = "", ""
	x.say("That was the last question of %s: %d of %d are answered. /interview has more topics.", p.Title, p.Answered, len(p.Questions))
	return true, nil
}

// takeAnswer stores an answer. A question or an order is dealt with as it is at any other time.
func (x *exchange) takeAnswer(ctx context.Context, p interview.Progress) (interview.Progress, error) {
	if obeyed, err := x.obey(ctx, Answer); obeyed || err != nil {
		return p, err
	}
	out, err := x.Interviewer.Answer(ctx, x.frame, interview.Answer{Session: p.ID, Text: x.text})
	if err != nil {
		return p, err
	}
	if out.Asks {
		return p, x.converse(ctx)
	}
	x.step("interview", count(len(out.Memories), "memory", "memories")+" stored", choices(out.Memories...)...)
	var lines []string
	for _, m := range out.Memories {
		x.number(m)
		lines = append(lines, "Remembered: "+x.line(m))
	}
	if len(lines) == 0 {
		lines = []string{"Nothing stored."}
	}
	if x.say("%s", strings.Join(lines, "\n")); len(out.Replaced) > 0 {
		x.aside("That replaces:\n%s", bullets(out.Replaced))
	}
	return out.Session, nil
}
