package secrets

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// A cardRange is the numbers of one issuer, by their first four digits.
type cardRange struct {
	from, to          string
	usual             int // the length that is taken for a card with no word to say so
	shortest, longest int
}

var cardRanges = []cardRange{
	{"4000", "4999", 16, 13, 19}, // Visa
	{"5100", "5599", 16, 16, 16}, // Mastercard
	{"2221", "2720", 16, 16, 16}, // Mastercard
	{"3400", "3499", 15, 15, 15}, // American Express
	{"3700", "3799", 15, 15, 15}, // American Express
	{"6011", "6011", 16, 16, 19}, // Discover
	{"6440", "6599", 16, 16, 19}, // Discover
	{"6200", "6299", 16, 16, 19}, // UnionPay
	{"3528", "3589", 16, 16, 19}, // JCB
	{"2200", "2204", 16, 16, 19}, // Mir
	{"3000", "3059", 0, 14, 19},  // Diners Club
	{"3600", "3699", 0, 14, 19},  // Diners Club
	{"3800", "3999", 0, 14, 19},  // Diners Club
	{"5000", "6999", 0, 13, 19},  // Maestro, RuPay and others
}

var (
	cardWords = token.NewSet(`card cards creditcard cardnumber cc visa mastercard amex discover diners jcb maestro unionpay
		debit credit karte kreditkarte carte tarjeta cartão carta kaart kort karta карта карты`)
	// cardGroupings are the lengths of the groups in which card numbers are written.
	cardGroupings = []string{"4444", "44443", "465", "464", "4443", "4441", "4333", "88"}
)

// cardSecrets finds the numbers of payment cards, and the security codes that follow them.
func cardSecrets(text string) []Secret {
	var found []Secret
	for i := 0; i < len(text); i++ {
		if !token.IsDigit(text[i]) {
			continue
		}
		end, ok := cardEnd(text, i)
		if !ok {
			i = token.Skip(text, i, token.IsDigit)
			continue
		}
		found = append(found, Secret{kindCard, i, end})
		if code, ok := codeAfterCard(text, end); ok {
			found = append(found, code)
		}
		i = end
	}
	return found
}

// cardEnd returns the end of the card number that starts at i.
func cardEnd(text string, i int) (int, bool) {
	if text[i] < '2' || text[i] > '6' || continuesNumber(text, i) {
		return 0, false
	}
	var digits, groups []byte
	for at := i; len(groups) < 5; {
		end := token.SkipAtMost(text, at, 20, token.IsDigit)
		if end == at || len(groups) == 0 && end-at < 4 {
			break
		}
		digits, groups = append(digits, text[at:end]...), append(groups, byte('0'+end-at))
		grouped := slices.Contains(cardGroupings, string(groups))
		if (grouped || len(groups) == 1) && isCard(text, i, end, string(digits), grouped) {
			return end, true
		}
		if at = end + cardSeparator(text, end); at == end {
			break
		}
	}
	return 0, false
}

// cardSeparator returns the length of what may separate two groups of digits at i, or 0.
func cardSeparator(text string, i int) int {
	for _, separator := range []string{" - ", "  ", " ", "-", ".", "\u00a0", "\u202f", "–"} {
		if strings.HasPrefix(text[i:], separator) {
			return len(separator)
		}
	}
	return 0
}

// continuesNumber reports whether the digit at i is in the middle of a name, a
// path, a fraction or a longer row of groups, such as an IBAN.
func continuesNumber(text string, i int) bool {
	before, earlier := token.ByteAt(text, i-1), token.ByteAt(text, i-2)
	switch {
	case lineBreak(text, i-2) == 2:
		return false
	case token.IsLetter(before), token.OneOf(before, "_/+"):
		return true
	case before == ' ' && token.IsDigit(earlier) && strings.Contains(text[max(0, i-5):i], "+"):
		return true // after a country's dialling code
	case before == '-' || before == '.':
		return token.IsDigit(earlier) || before == '-' && token.IsLetter(earlier)
	}
	return before == ' ' && i >= 5 && token.AllBytes(text[i-3:i-1], token.IsDigit) && token.AllBytes(text[i-5:i-1], isBase32) &&
		!token.IsAlnum(token.ByteAt(text, i-6)) && !token.OneOf(token.ByteAt(text, i-6), "/-") && token.ByteAt(text, i+4) == ' '
}

// isCard reports whether text[start:end], which has the digits, is a card's number.
func isCard(text string, start, end int, digits string, grouped bool) bool {
	next := token.ByteAt(text, end)
	if len(digits) < 13 || token.IsAlnum(next) || token.OneOf(next, "-_.") && token.IsDigit(token.ByteAt(text, end+1)) || !passesLuhn(digits) {
		return false
	}
	at := slices.IndexFunc(cardRanges, func(r cardRange) bool {
		return r.from <= digits[:4] && digits[:4] <= r.to && r.shortest <= len(digits) && len(digits) <= r.longest
	})
	if at < 0 || (writtenNumber{text, start, end, len(digits)}).isIdentity() {
		return false
	}
	words := wordsBefore(nil, text, start)
	for n, w := range words {
		switch {
		case cardWords[w]:
			return true
		case n < 4 && (otherNumbers[w] || w == "id" || w == "ids" || w == "account" || w == "iban") && announces(words[:n]),
			n < 2 && token.HasSuffix(text[:skipBack(text, start, func(c byte) bool { return token.OneOf(c, `\"': =`) })], "Id", "ID"):
			return false
		}
	}
	if _, ok := codeAfterExpiry(text, end); ok {
		return true
	}
	goesOn := grouped && next == ' ' && token.SkipAtMost(text, end+1, 5, token.IsDigit) == end+5
	return !goesOn && (len(digits) == cardRanges[at].usual || len(digits) == 14 && end-start == 16)
}
