package secrets

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

var (
	codeWords = token.NewSet(`code codes pin passcode keycode pincode combination combo`)
	// lockedThings are what a door code opens.
	lockedThings = token.NewSet(`door doors gate gates garage alarm lockbox keybox keysafe safe building entry entrance lock
		padlock keypad locker intercom buzzer lobby shed vault house apartment flat elevator lift deadbolt`)
	// lockParts may stand between the thing and "code": "garage opener code".
	lockParts = token.NewSet(`access security opener key box system panel unlock disarm master s pin pass`)
	// accountWords show that a PIN guards money or a device, which makes it a secret.
	accountWords = token.NewSet(`card bank debit credit atm visa mastercard amex sim phone iphone ipad laptop screen account
		wallet app`)
	doorCodeWords = token.NewSet(`doorcode doorpin gatecode alarmcode digicode türcode tuercode deurcode portkod dörrkod
		dørkode ovikoodi`)
)

// isDoorCode reports whether the number opens a door, a lock or an alarm.
func (n writtenNumber) isDoorCode() bool {
	if n.digits > 12 || n.end-n.start > 24 || n.isAmountOrDate() {
		return false
	}
	words := wordsBefore(make([]string, 0, leadWords), n.text, n.start)
	for at, w := range words {
		switch {
		case doorCodeWords[w], w == "keypad", w == "lockbox":
			if announces(words[:at]) {
				return true
			}
		case codeWords[w]:
			return announces(words[:at]) && n.codeOpensLock(words, at)
		}
	}
	if len(words) > 2 && words[0] == "with" && token.HasPrefix(words[1], "open", "unlock", "disarm") && lockedThings[words[2]] {
		return true
	}
	if len(words) > 1 && words[0] == ":" && n.digits >= 4 && (words[1] == "door" || words[1] == "gate" || words[1] == "garage") {
		return true
	}
	// "4821 is the gate code", "4821 opens the garage"
	after := wordsAfter(n.text, n.end)
	if len(after) < 3 || !hasAny(after, lockedThings) || hasAny(after, accountWords) {
		return false
	}
	return after[0] == "is" && hasAny(after, codeWords) || after[0] == "opens" || after[0] == "unlocks"
}

// codeOpensLock reports whether words[at], a word such as "code", is said of a lock.
func (n writtenNumber) codeOpensLock(words []string, at int) bool {
	between, before := words[:at], words[at+1:]
	if hasAny(between, accountWords) || hasAny(before[:min(2, len(before))], accountWords) {
		return false
	}
	for len(before) > 0 && lockParts[before[0]] {
		before = before[1:]
	}
	if len(before) > 0 && lockedThings[before[0]] {
		// "Building code 2021" is a law.
		return before[0] != "building" || hasAny(between, linkWords) || !token.HasPrefix(n.value(), "19", "20")
	}
	dial := strings.HasPrefix(words[at], "comb") && hasAny(between, linkWords) && !hasAny(between, phraseStarts)
	return dial || hasAny(between, lockedThings)
}

func hasAny(words []string, s token.Set) bool {
	return slices.ContainsFunc(words, func(w string) bool { return s[w] })
}

// isDoorPIN reports whether the value of a label such as "PIN" is a door code.
func isDoorPIN(text string, s Secret) bool {
	digit := token.Skip(text[:s.End], s.Start, func(c byte) bool { return !token.IsDigit(c) })
	if digit == s.End {
		return false
	}
	n := readNumber(text[:min(len(text), s.End+64)], s.Start, digit)
	return n.digits >= 3 && n.isDoorCode()
}
