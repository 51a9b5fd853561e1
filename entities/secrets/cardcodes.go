package secrets

import (
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

var (
	expiryWords    = token.NewSet(`exp expiry expires expiration expiring date valid thru through until`)
	weakCodeLabels = token.NewSet(`cid csc cvn code sec`)
)

// codeAfterExpiry reads " 12/27 123" or ", exp 12/2027, 123" after the card number that ends at i.
func codeAfterExpiry(text string, i int) (Secret, bool) {
	gap := func(c byte) bool { return token.IsSpace(c) || token.OneOf(c, ",;|:/.-") }
	i = token.SkipAtMost(text, i, 6, gap)
	for n := 0; n < 2 && expiryWords[wordAt(text, i)]; n++ {
		i = token.SkipAtMost(text, token.Skip(text, i, token.IsLetter), 6, gap)
	}
	month := token.SkipAtMost(text, i, 2, token.IsDigit)
	year := token.SkipAtMost(text, month, 3, func(c byte) bool { return token.OneOf(c, " /-|.") })
	end := token.SkipAtMost(text, year, 5, token.IsDigit)
	if month == i || month-i == 2 && text[i:month] > "12" || end-year != 2 && end-year != 4 {
		return Secret{}, false
	}
	return securityCodeAt(text, token.SkipAtMost(text, end, 6, gap))
}

// codeAfterCard reads the security code that follows the card number that ends
// at i, where a weaker label than "CVV", or none, is enough.
func codeAfterCard(text string, i int) (Secret, bool) {
	if s, ok := codeAfterExpiry(text, i); ok {
		return s, true
	}
	if s, ok := securityCodeAt(text, token.SkipAtMost(text, i, 2, token.IsBlank)); ok && s.End-s.Start == 3 && endsClause(text, s.End) {
		return s, true
	}
	for limit := min(len(text), i+48); i < limit; i++ {
		word := wordAt(text, i)
		i += len(word)
		if weakCodeLabels[word] && !token.HasSuffix(strings.ToLower(text[max(0, i-12):i]), "zip code", "postal code", "post code", "error code") {
			return labelledSecurityCode(text, i)
		}
	}
	return Secret{}, false
}

// securityCodeAt reads three or four digits that stand alone at i.
func securityCodeAt(text string, i int) (Secret, bool) {
	end := token.SkipAtMost(text, i, 5, token.IsDigit)
	next := token.ByteAt(text, end)
	alone := !token.IsAlnum(next) && (!token.OneOf(next, ".,-/") || !token.IsDigit(token.ByteAt(text, end+1)))
	return Secret{kindCardCode, i, end}, (end-i == 3 || end-i == 4) && alone && !countedNouns[wordAt(text, end+1)]
}

// labelledSecurityCode reads the code that a label such as "CVV", which ends at i, announces.
func labelledSecurityCode(text string, i int) (Secret, bool) {
	start := token.SkipAtMost(text, i, 60, func(c byte) bool { return !token.IsDigit(c) && !token.OneOf(c, ".?![") })
	s, ok := securityCodeAt(text, start)
	if !ok {
		return Secret{}, false
	}
	gap := strings.ReplaceAll(strings.ReplaceAll(text[i:start], `\n`, " "), "\n", " ")
	between := wordsBefore(nil, gap, len(gap))
	return s, announces(between) && !isDoorPIN(text, s)
}
