package rules

import (
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/language"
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
	laterCue    = lazy.Compile(`^(?:later|not now|skip|maybe later)$`)
)

func readReply(text string, now time.Time) language.Statement {
	s := language.Statement{Span: allOf(text), Said: now}
	s.Asks = language.Asks(text) || strings.HasPrefix(language.Plain(text), "remind me ")
	if m := forgetCue.FindStringSubmatch(text); m != nil && !strings.EqualFold(m[1], "it") {
		s.Act, s.Text = language.Forget, m[1]
	} else if order, ok := language.ReadOrder(text); ok && (!order.Topic || namesTime(text, now)) {
		if s.Act, s.Text = language.Remember, order.Content; order.Reminder {
			s.Act = language.Remind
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
