package reader

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/tagger"
)

// These read a message as it was typed.
var (
	aboutCue     = lazy.Compile(`(?i)(?:\b(?:you (?:know|remember|recall|have|learn(?:ed|t))|tell me|remind me)(?: (?:so far|everything|all|anything|more|something))* (?:about|of|on)|^who(?: is|['’]?s| was))\s+(.+?)(?: so far)?[\s?.!]*$`)
	discussedCue = lazy.Compile(`(?i)\b(?:what|when) (?:did|have|were) (?:we (?:last )?(?:discuss|talk|chat|speak|spoken|say)\w*|i (?:last )?(?:talk|ask)\w*(?: you)?)(?: about)?\b(.*)$`)
	forgetCue    = lazy.Compile(`(?is)^(?:(?:hey|ok|okay|oh|also|and),? )*(?:(?:can|could|would|will) you )?(?:please,? )?forget (?:that|(?:that|about|what i (?:said|told you) about) (.+?))[.!?]*$`)
)

// These read what [language.Plain] makes of it.
var (
	selfCue     = lazy.Compile(`\bwho am i$|^what (?:do|have) you (?:know|remember|remembered|learned|learnt|stored)(?: so far)?$|^do you (?:know|remember) (?:me|who i am)$`)
	upcomingCue = lazy.Compile(`\b(?:coming up|upcoming|overdue|(?:whats|what is|anything|is anything) (?:due|next|planned|scheduled)(?:$| (?:for |on )?(?:to|this|next|mon|tue|wed|thu|fri|sat|sun|soon))|` +
		`(?:any|my) reminders|on my (?:agenda|calendar|plate|schedule|to-?do list)|what do i (?:have|need) to do|(?:whats on|what do i have|what have i got)(?: on| for)? (?:today|tonight|tomorrow|this|next))`)
	greetingCue = lazy.Compile(`^(?:hi|hello|hey|hiya|good (?:morning|afternoon|evening))(?: there| hyphel)?(?: how are you)?$|^how are you$|^help$|^what can you do$`)
	yesCue      = lazy.Compile(`^(?:y|yes|yes please|yeah|yep|sure|confirm|please do|do it)$`)
	noCue       = lazy.Compile(`^(?:n|no|no thanks|nope|cancel|dont)$`)
	// A yes may delete, so mere politeness is never taken for one.
	onlyThanks = lazy.Compile(`^(?:(?:ok|okay|oh|ah) )?(?:thanks?|thank you|thx|ta|cheers)(?: a lot| so much| very much)?$`)
	laterCue   = lazy.Compile(`^(?:later|not now|skip|maybe later)$`)
)

// reply reads a message to Hyphel's chat. The model is asked only whether it says yes or no to a question.
func (r *Reader) reply(ctx context.Context, text string, around language.Context) (language.Statement, error) {
	const longest = 200 // bytes
	s := readCommand(text, around.Said)
	if len(around.Earlier) == 0 || len(text) > longest || onlyThanks.MatchString(language.Plain(text)) || s.Act != language.Assertion && s.Act != language.SmallTalk {
		return s, nil
	}
	tags, _, err := r.tagStart(ctx, text, longest, around.Earlier)
	var found []language.Act
	for _, p := range tags.Parts {
		act := map[string]language.Act{tagger.Yes: language.Yes, tagger.No: language.No, tagger.Skip: language.Later}[p.Act.Best()]
		switch {
		case act != "" && p.Act.Of(p.Act.Best()) >= sure:
			found = append(found, act)
		case p.Act.Best() != tagger.Chat: // "yes, but only the first" is more than a yes
			return s, err
		}
	}
	if found = slices.Compact(found); len(found) == 1 {
		s.Act = found[0]
	}
	return s, err
}

func readCommand(text string, now time.Time) language.Statement {
	s := language.Statement{Span: allOf(text), Said: now}
	s.Asks = language.Asks(text) || strings.HasPrefix(language.Plain(text), "remind me ")
	if m := forgetCue.FindStringSubmatch(text); m != nil && !strings.EqualFold(m[1], "it") {
		s.Act, s.Text = language.Forget, m[1]
	} else if order, ok := language.ReadOrder(text, now); ok && (!order.Topic || namesTime(text, now)) {
		if s.Act, s.Text = language.Remember, order.Content; order.Reminder {
			s.Act = language.Remind
		}
		if plain := language.WithoutPrivacyOrder(s.Text); plain != s.Text && plain != "" {
			s.Text, s.Sensitive = plain, true
		}
	} else {
		s.Act, s.Text = actOf(text, s.Asks)
	}
	return s
}

// namesTime tells "Remind me about the rent on Friday", an order, from "Remind me about Sarah".
func namesTime(text string, now time.Time) bool {
	_, dated := times.About(text, now)
	_, repeats := times.Repeats(text)
	return dated || repeats
}

// actOf returns the act of a message that is no order, and its object or else the message.
func actOf(text string, asks bool) (language.Act, string) {
	said, short := language.Plain(text), strings.ToValidUTF8(text[:min(len(text), 1000)], "")
	about, discussed := aboutCue.FindStringSubmatch(short), discussedCue.FindStringSubmatch(short)
	switch {
	case yesCue.MatchString(said):
		return language.Yes, text
	case noCue.MatchString(said):
		return language.No, text
	case laterCue.MatchString(said):
		return language.Later, text
	case greetingCue.MatchString(said):
		return language.Greeting, text
	case selfCue.MatchString(said), about != nil && slices.Contains([]string{"me", "myself"}, language.Plain(about[1])):
		return language.AsksAboutSelf, text
	case discussed != nil:
		return language.AsksDiscussed, discussed[1]
	case upcomingCue.MatchString(said) && (asks || len(strings.Fields(said)) < 4):
		return language.AsksUpcoming, text
	case about != nil:
		return language.AsksAbout, about[1]
	case asks && said != "":
		return language.Question, text
	case language.OnlyPleasantries(terms.Of(short)):
		return language.SmallTalk, text
	}
	return language.Assertion, text
}
