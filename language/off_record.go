package language

import (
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
	// remember also matches the usual typos.
	remember = `re?m+e?m?b(?:er|r|re)`
	doNot    = `(?:don'?t|do not|never|no need to|(?:you )?(?:needn'?t|shouldn'?t|mustn'?t|should not|must not|don'?t (?:need|have) to)|` +
		`(?:i'?d|i would) (?:rather|prefer)(?: that| it if| if)? you (?:didn'?t|did not|not|don'?t)|i (?:don'?t|do not) want you(?: to)?|(?:can|could|would) you (?:please )?not|(?:if|that) you (?:didn'?t|did not|don'?t|not)|you (?:to not|not to)|no|(?:please )?you not|please not|not to|(?:pls|please) no)`
	storing = `(?:` + remember + `|memori[sz]|sav|stor|record|log|keep|retain|not|writ|put|add|(?:hold|hang) on ?to)(?:e|ing|ging)?`
	said    = `(?:what|anything|everything|all|the (?:thing|stuff|bit|part))(?: that)? (?:i'?m|i am|i|i'?ve|we) [^.,;!?]{0,30}|` +
		`(?:my|the|that|this) (?:last|previous|next|following) (?:\w+ )?(?:message|one|bit|part|thing|question|sentence)|the (?:above|following)(?: message)?`
	thisTalk = `(?:(?:any|all) of |(?:any |a )?(?:record|note|memory|trace)s? of |anything (?:from|in|about) |a word of )?(?:this|that|it|` + said + `|(?:this|our|today'?s) (?:whole |entire )?(?:conversation|chat|session|thread))`
	// What may follow "this" without making it "this file".
	clauseEnds = `(?: (?:one|bit|part|message|info|information|stuff|detail|down|anywhere|at all|please|pls|plz|though|tho|ok|okay|for later|for next time|about me|afterwards?|to what you know about me|on (?:file|record)|` +
		`(?:to|in|into) (?:your |the |long[- ]term )*(?:memory|memories|notes|history)))*(?: *(?:[.,;:!?()—–\n-]|$)| (?:but|i|i'm|im|my|it's|its|just|because|what|how|about)\b)`
)

var (
	// The order opens a clause: in "I don't remember this", nobody is told anything.
	doNotStore = lazy.Compile(`(?:^|[.,;:!?(—–\n-] *|\b(?:please|pls|plz|but|and|so|just|also|btw|oh|ok|okay|actually|wait|hey|um|uh|want|need|grateful|prefer|appreciate it|great) )` + doNot + `(?: ever| please)? ` + storing + ` (` + thisTalk + `)` + clauseEnds)
	// With no pause before it, the order must end the message, and no subject may come first.
	trailingOrder = lazy.Compile(`(\S+) (?:don'?t|do not) (?:remember|save|store|record|log) (this|that)(?: one)?(?: please| pls| though| tho| ok)?\W*$`)
	ownSubject    = lazy.Compile(`^(?:i|we|you|they|people|really|honestly|just|still|simply|actually|even|totally|also|why|if|who|that|\w+ly)$`)
	offTheRecord  = lazy.Compile(`(?:^|[.,;:!?(\n] *|\b(?:this|that|it)(?: one| bit| part| conversation| chat)?(?: is|'s| stays| was)? |\b(?:strictly|totally|completely|just|ok|so|but|and) )` +
		`(?:off[- ]the[- ]record|(?:just )?between (?:us|you and me)\b(?: *[.,;:!-]|$)|not (?:for (?:your |the )?(?:memory|record)|(?:to be|for) (?:remember|sav|stor|record)\w+))|` +
		`\b(?:keep|leave) (?:this|that|it)(?: one| bit| part| conversation| chat)? (?:off (?:the )?record|between us|to yourself|out of (?:your |the |my )?(?:memory|memories|notes|history))|` +
		`\b(?:don'?t|do not) want (?:this|that|it|any of (?:this|that))(?: to be| being)? (?:remembered|saved|stored|recorded|logged|kept|in (?:your )?memory)|` +
		`\b(?:this|that) (?:shouldn'?t|should not|must not|mustn'?t) be (?:remembered|saved|stored|recorded|kept)\b *(?:[.,;:!]|$)`)
	// These name the assistant's memory, so they need no particular verb or object.
	outOfMemory = lazy.Compile(`\b(?:don'?t|do not|never|not)(?: \w+){1,6} (?:in|to|into|on) (?:(?:your |long[- ]term )+(?:memory|memories|notes|records?)|my profile|what you know)\b|` +
		`\bnot for your (?:memory|notes|records?)|\bstays out of your (?:memory|notes)|\boff the books\b *[.,;:!]|\bleave [\w ]{1,30} unrecorded|` +
		`\b(?:shouldn'?t|should not|must not|mustn'?t|not to) be (?:remembered|memori[sz]ed)|\bconfidential and [\w ]{0,20}not be (?:stored|saved|kept)|` +
		`\b(?:don'?t|do not|never) (?:put|add|save|store|keep|commit) (?:this|that|it)(?: \w+)? (?:in|to|into) memory\b|` +
		`\b(?:delete|erase|wipe|remove|strike|drop|scrub|scratch|clear|purge|take|leave|keep)(?: [\w']+){1,7} (?:from|out of|off) (?:your (?:\w+ )?(?:memory|memories|notes|records?|history)|what(?:ever)? you (?:remember|know|store|keep))|` +
		`(?:^|[.,;:!?(\n] *)(?:and |so |please |pls )*(?:no (?:remembering|saving|storing|recording)|nothing (?:saved|stored|remembered|recorded)|(?:don'?t|do not) (?:` + remember + `|memori[sz]e))(?: please| pls| ok)? *(?:[.,;:!\n]|$)|` +
		`^(?:please |pls )?(?:don'?t|do not) (?:save|store|record|log)(?: please| pls)?\W*$|\bno (?:notes?|record|memory|memories) (?:on|of|for|about) (?:this|that)\b|` +
		`\b(?:treat|consider|keep) (?:this|that|it)(?: one| message)? (?:as )?(?:incognito|confidential|ephemeral)|(?:^|[.,;!\n] *)(?:incognito|in confidence|confidentially)(?: mode| question| please)? *[,:;-]|` +
		`\b(?:this|that) stays (?:here|between us|in this (?:chat|conversation))|` +
		`\bno (?:guardes|recuerdes|memorices) (?:esto|eso)|\bnicht (?:speichern|merken)\b *(?:[.,;:!]|$)|\b(?:speichere|merk dir) das (?:bitte )?nicht|\bne (?:retiens|mémorise|garde) pas (?:ça|cela|ceci)|\bnão (?:guarde|salve|memorize) (?:isso|isto)`)
	forgetIt = lazy.Compile(`\b(?:forget|pretend) (?:that )?i (?:ever |never |didn'?t |just )*(?:said|say|mentioned|mention|told you|tell you|asked|wrote)\b|` +
		`\b(?:delete|erase|wipe|remove|strike|drop|scrub) (?:this|that|it|` + said + `) from (?:your |the )?(?:memory|record|history)|` +
		`\b(?:then|afterwards?) (?:just |please )?forget (?:about )?(?:this|that|it)\b|\bforget (?:this|that|it|all this) (?:after|afterwards?|once|when|as soon as)\b`)
	// "Forget what I said, we use Postgres" is a correction, so this counts only on its own.
	forgetWhatWasSaid = lazy.Compile(`\b(?:forget|delete|erase|wipe)(?: about)? (?:` + said + `|(?:this|our) (?:whole |entire )?(?:conversation|chat))`)

	wholeTalk = lazy.Compile(`\b(?:conversation|chat|session|thread)\b|\banything (?:i|we) (?:say|tell|discuss)`)
	looksBack = lazy.Compile(`\b(?:that|last|previous|above|said|told|mentioned|wrote)\b`)
	looksOn   = lazy.Compile(`\b(?:about to|going to|gonna|next|following|follows)\b`)
)

// ReadOffRecord reads a user's message for "don't remember this" and the like.
func ReadOffRecord(text string) OffRecord {
	text = strings.ReplaceAll(strings.ToLower(Ends(text, maxOrderBytes)), "’", "'")
	if !mayBeOffRecord(text) {
		return OffRecord{}
	}
	text = strings.TrimSpace(respell().Replace(" " + text + " "))
	var at []int
	for _, cue := range []lazy.Regexp{doNotStore, offTheRecord, outOfMemory, forgetIt} {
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

// mayBeOffRecord is a quick test that lets most messages skip the patterns.
func mayBeOffRecord(text string) bool {
	return containsAny(text, "mber", "mbr", "memor", "record", "forget", "pretend", "between us", "between you", "to yourself", "incognito", "confiden", "ephemeral", "stays", "notes",
		"your history", "delete", "erase", "wipe", "whatever you", "what you k", "no note", "my profile", "you know", "the books", "nothing s", "guarde", "recuerdes", "nicht", " pas ", "não") ||
		containsAny(text, "n't", "dont", "didnt", "not ", "never", "no ") &&
			containsAny(text, "save", "saving", "store", "storing", "log", "kept", "keep th", "keep it", "keep any", "keep a ", "keep what", "keep my", "retain", " down", "hold on", "hang on", "note")
}

// respell writes out shorthand and dictated punctuation.
var respell = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(" u ", " you ", " ur ", " your ", " msg", " message", " comma ", ", ", " full stop ", ". ", " kindly ", " please ", " tbh", ",", " lol", ",", " thx", ",")
})

var asides = NewTermSet(`oh ok okay wait actually sorry oops whoops hey hi um hmm ugh lol haha thanks thank pls plz btw though tho yeah really never mind second thought hang
		private personal embarrassing mistake silly stupid`)

// saysNothing reports whether a text has only the words that go with an order.
func saysNothing(text string) bool { return asides.All(terms.Of(text)) }
