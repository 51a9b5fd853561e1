package compare

import "strings"

var (
	// fillers hold a sentence together, and say nothing of what it is about.
	fillers = stems(`i be have do get go hold become there what new current off down since ago last`)
	// namingWords may be in one wording of a statement and not in another.
	namingWords = stems(`call name time fall own language long`)
	// pointedWords are the small words that two paraphrases must share.
	pointedWords = texts(`from before after until without over under above below except if unless or must may can should will
		off down last new go goes get gets near outside behind`)
	// gaugeWords name that a thing is measured, and not what is.
	gaugeWords = stems(`count number total time date version day set stand`)

	// underWay words say that the subject waits for something, or works towards it.
	underWay = stems(`await wait pending plan expect pregnant prepare apply hunt look save train study blocked ongoing
		write read build recover hospital leave trial probation due`)
	// outcomes are the past verbs that bring such a wait to its end.
	outcomes = stems(`pass fail submit finish complete publish approve reject accept grant arrive birth born merge ship launch
		release deliver discharge return receive find buy hire sign graduate win fill renew unblock cancel abandon have`)
	// undoings end a tie in words that the clause rules do not take for an ending.
	undoings = stems(`withdraw shelve shutdown remove stop quit cancel abandon drop ditch sell close scrap uninstall replace swap`)
	// wishVerbs take an object that the subject need not have.
	wishVerbs = stems(`like want need prefer miss make cook sell know recommend`)
)

// kinds maps the words for one kind of measure or tie to the first of them.
var kinds = func() map[string]string {
	m := map[string]string{}
	for group := range strings.FieldsSeq(`cost/price/charge/fee/bill limit/cap/maximum/quota keep/retention/retain
		due/deadline owe/balance/debt count/headcount minimum/require weigh/weight height/tall allergic/allergy
		expire/expiry/expiration/lifetime`) {
		for w := range strings.SplitSeq(group, "/") {
			m[termOf(w)] = group
		}
	}
	return m
}()
