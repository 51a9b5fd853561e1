package language

import (
	"slices"
	"strings"
	"sync"

	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/terms"
)

// OffRecord says which messages a user has asked an assistant not to remember.
type OffRecord struct {
	This bool
	// These are true only together with This.
	Previous, Next, Conversation bool
}

const (
	doNot = `(?:don'?t|do not|never|no need to|(?:you )?(?:needn'?t|shouldn'?t|mustn'?t|should not|must not|don'?t (?:need|have) to)|` +
		`(?:i'?d|i would) (?:rather|prefer)(?: that| it if| if)? you (?:didn'?t|did not|not|don'?t)|i (?:don'?t|do not) want you(?: to)?|(?:can|could) you (?:please )?not)`
	storing = `(?:remember|memori[sz]|sav|stor|record|log|keep|retain|not|writ|put|add|hold on ?to)(?:e|ing|ging)?`
	said    = `(?:what|anything|everything|all|the (?:thing|stuff|bit|part))(?: that)? (?:i'?m|i am|i|i'?ve|we) [^.,;!?]{0,30}|` +
		`(?:my|the|that|this) (?:last|previous|next|following) (?:\w+ )?(?:message|one|bit|part|thing|question|sentence)|the (?:above|following)`
	thisTalk = `(?:(?:any|all) of |anything (?:from|in|about) |a word of )?(?:this|that|it|` + said + `|(?:this|our|today'?s) (?:whole |entire )?(?:conversation|chat|session|thread))`
	// What may follow "this" without making it "this file".
	clauseEnds = `(?: (?:one|bit|part|message|info|information|stuff|detail|down|anywhere|at all|please|pls|plz|though|tho|ok|okay|for later|for next time|about me|afterwards?|on (?:file|record)|` +
		`(?:to|in|into) (?:your |the |long[- ]term )*(?:memory|memories|notes|history)))*(?: *(?:[.,;:!?()—–\n-]|$)| (?:but|i|i'm|im|my|it's|its|just|because)\b)`
)

var (
	// The order opens a clause: in "I don't remember this", nobody is told anything.
	doNotStore = lazy.Compile(`(?:^|[.,;:!?(—–\n-] *|\b(?:please|pls|plz|but|and|so|just|also|btw|oh|ok|okay|actually|wait|hey) )` + doNot + `(?: ever| please)? ` + storing + ` (` + thisTalk + `)` + clauseEnds)
	// With no pause before it, the order must end the message, and no subject may come first.
	trailingOrder = lazy.Compile(`(\S+) (?:don'?t|do not) (?:remember|save|store|record|log) (this|that)(?: one)?(?: please| pls| though| tho| ok)?\W*$`)
	ownSubject    = lazy.Compile(`^(?:i|we|you|they|people|really|honestly|just|still|simply|actually|even|totally|also|why|if|who|that|\w+ly)$`)
	offTheRecord  = lazy.Compile(`(?:^|[.,;:!?(\n] *|\b(?:this|that|it)(?: one| bit| part| conversation| chat)?(?: is|'s| stays| was)? |\b(?:strictly|totally|completely|just|ok|so|but|and) )` +
		`(?:off[- ]the[- ]record|(?:just )?between (?:us|you and me)\b(?: *[.,;:!-]|$)|not (?:for (?:your |the )?(?:memory|record)|(?:to be|for) (?:remember|sav|stor|record)\w+))|` +
		`\b(?:keep|leave) (?:this|that|it)(?: one| bit| part| conversation| chat)? (?:off (?:the )?record|between us|to yourself|out of (?:your |the |my )?(?:memory|memories|notes|history))|` +
		`\b(?:don'?t|do not) want (?:this|that|it|any of (?:this|that))(?: to be| being)? (?:remembered|saved|stored|recorded|logged|kept|in (?:your )?memory)|` +
		`\b(?:this|that) (?:shouldn'?t|should not|must not|mustn'?t) be (?:remembered|saved|stored|recorded|kept)\b *(?:[.,;:!]|$)`)
	forgetIt = lazy.Compile(`\b(?:forget|pretend) (?:that )?i (?:ever |never |didn'?t |just )*(?:said|say|mentioned|mention|told you|tell you|asked|wrote)\b|` +
		`\b(?:delete|erase|wipe|remove|strike|drop|scrub) (?:this|that|it|` + said + `) from (?:your |the )?(?:memory|record|history)|` +
		`\bforget (?:this|that|it|all this) (?:after|afterwards?|once|when|as soon as)\b`)
	// "Forget what I said, we use Postgres" is a correction, so this counts only on its own.
	forgetWhatWasSaid = lazy.Compile(`\b(?:forget|delete|erase|wipe)(?: about)? (?:` + said + `|(?:this|our) (?:whole |entire )?(?:conversation|chat))`)

	wholeTalk = lazy.Compile(`\b(?:conversation|chat|session|thread)\b|\banything (?:i|we) (?:say|tell|discuss)`)
	looksBack = lazy.Compile(`\b(?:that|last|previous|above|said|told|mentioned|wrote)\b`)
	looksOn   = lazy.Compile(`\b(?:about to|going to|gonna|next|following|follows)\b`)
)

// ReadOffRecord reads a user's message for "don't remember this" and the like.
func ReadOffRecord(text string) OffRecord {
	text = strings.ReplaceAll(strings.ToLower(ends(text, mostOrderBytes)), "’", "'")
	if !containsAny(text, "n't ", "nt ", "not ", "never ", "no need", "record", "between ", "forget", "pretend", "memor", "yourself", "delete", "erase", "wipe", "history", "notes") {
		return OffRecord{}
	}
	var at []int
	for _, cue := range []lazy.Regexp{doNotStore, offTheRecord, forgetIt} {
		if at = cue.FindStringIndex(text); at != nil {
			break
		}
	}
	if m := trailingOrder.FindStringSubmatchIndex(text); at == nil && m != nil && !ownSubject.MatchString(text[m[2]:m[3]]) {
		at = []int{m[3], m[1]}
	}
	if m := forgetWhatWasSaid.FindStringIndex(text); at == nil && m != nil && saysNothing(text[m[1]:]) {
		at = m
	}
	if at == nil {
		return OffRecord{}
	}
	order := text[at[0]:at[1]]
	// An order with nothing else in its message is about another one.
	opens := saysNothing(text[:at[0]])
	bare := opens && saysNothing(text[at[1]:])
	next := bare && (looksOn.MatchString(order) || strings.HasSuffix(text, ":"))
	return OffRecord{This: true, Next: next, Previous: !next && (bare || opens && looksBack.MatchString(order)), Conversation: wholeTalk.MatchString(order)}
}

var asides = sync.OnceValue(func() []string {
	return terms.Of(`oh ok okay wait actually sorry oops whoops hey hi um hmm ugh lol haha thanks thank pls plz btw though tho yeah really never mind second thought hang
		private personal embarrassing mistake silly stupid`)
})

// saysNothing reports whether a text has only the words that go with an order.
func saysNothing(text string) bool {
	return !slices.ContainsFunc(terms.Of(text), func(term string) bool { return !slices.Contains(asides(), term) })
}
