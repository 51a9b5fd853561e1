package secrets

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

var (
	// identityWords name an identity number by themselves.
	identityWords = token.NewSet(`ssn ssns passport nino itin bsn burgerservicenummer sofinummer dni nie nif aadhaar aadhar
		adhaar cpf personnummer samordningsnummer fødselsnummer cpr henkilötunnus hetu pesel curp nric tfn utr ppsn pps
		cnic nin rijksregisternummer steuernummer steueridentifikationsnummer sozialversicherungsnummer ahv
		personalausweis personalausweisnummer ausweisnummer reisepass reisepassnummer passnummer führerscheinnummer
		paspoort paspoortnummer passeport pasaporte passaporte passaporto паспорт паспорта снилс инн oib cnp
		passportnumber passportno taxid nationalid socialsecuritynumber`)
	// identityAcronyms are also ordinary words, unless they are in capitals or "number" follows.
	identityAcronyms = token.NewSet(`sin tin ein pan ni dl rut rg nik`)
	// identityPairs holds, for the last word of a name, the words that may come before it.
	identityPairs = map[string]token.Set{
		"security":       token.NewSet(`social`),
		"social":         token.NewSet(`my his her`),
		"insurance":      token.NewSet(`national social`),
		"licence":        licenceHolders,
		"license":        licenceHolders,
		"id":             identityIssuers,
		"identity":       identityIssuers,
		"identification": identityIssuers,
		"number":         token.NewSet(`tax identity nhs medicare taxpayer`),
		"card":           token.NewSet(`id identity green`),
		"file":           token.NewSet(`tax`),
		"fiscale":        token.NewSet(`codice`),
		"sociale":        token.NewSet(`sécurité securite`),
		"permit":         token.NewSet(`residence`),
	}
	licenceHolders  = token.NewSet(`driver drivers driving s`)
	identityIssuers = token.NewSet(`national tax taxpayer steuer state government citizen personal voter emirates resident employer`)
)

// isIdentity reports whether the number identifies a person to a government.
func (n writtenNumber) isIdentity() bool {
	if n.digits < 4 || n.digits > 20 || n.end-n.start < 6 || n.end-n.start > 30 || n.isAmountOrDate() {
		return false
	}
	words := wordsBefore(make([]string, 0, leadWords), n.text, n.start)
	for at := range words {
		if n.namesIdentity(words, at) && announces(words[:at]) {
			return true
		}
	}
	if after := wordsAfter(n.text, n.end); len(after) > 2 && after[0] == "is" {
		slices.Reverse(after) // "123456789 is my passport number"
		if n.namesIdentity(after, 0) || after[0] == "number" && n.namesIdentity(after, 1) {
			return true
		}
	}
	other := slices.ContainsFunc(words[:min(3, len(words))], func(w string) bool { return otherNumbers[w] })
	return !other && hasIdentityShape(n.value())
}

// namesIdentity reports whether the name of an identity number ends with words[at].
func (n writtenNumber) namesIdentity(words []string, at int) bool {
	w := words[at]
	if identityAcronyms[w] {
		return at > 0 && fillerWords[words[at-1]] || strings.Contains(n.text[max(0, n.start-160):n.start], strings.ToUpper(w))
	}
	if at+1 == len(words) || !identityPairs[w][words[at+1]] {
		return identityWords[w]
	}
	// The "s" is that of "driver's".
	return words[at+1] != "s" || at+2 < len(words) && words[at+2] == "driver"
}

// isAmountOrDate reports whether the number is money, a count or a date with its year.
func (n writtenNumber) isAmountOrDate() bool {
	if token.HasSuffix(n.text[:n.start], "$", "€", "£") || token.ByteAt(n.text, n.end) == '%' || countedNouns[wordAt(n.text, n.end+1)] {
		return true
	}
	v := n.value()
	for _, date := range []string{"9999-99-99", "99/99/9999", "99.99.9999", "9/99/9999", "99/9/9999", "9/9/9999", "99/9999"} {
		if fits(v, date) {
			return true
		}
	}
	return fits(v, "9999-9999") && token.HasPrefix(v, "19", "20") && token.HasPrefix(v[5:], "19", "20")
}

// fits reports whether v has the pattern, in which 9 is any digit and A any capital.
func fits(v, pattern string) bool {
	if len(v) != len(pattern) {
		return false
	}
	for i := range len(v) {
		if c, p := v[i], pattern[i]; c != p && (p != '9' || !token.IsDigit(c)) && (p != 'A' || !token.IsUpper(c)) {
			return false
		}
	}
	return true
}

// hasIdentityShape reports whether v is written as only an identity number is.
func hasIdentityShape(v string) bool {
	switch {
	case fits(v, "999-99-9999"): // United States
		return !token.HasPrefix(v, "000", "666") && v[4:6] != "00" && v[7:] != "0000"
	case fits(v, "AA999999A"), fits(v, "AA 99 99 99 A"): // United Kingdom
		return v[len(v)-1] <= 'D'
	case fits(v, "99999999A"), fits(v, "99999999-A"): // Spain
		remainder := 0
		for _, c := range []byte(v[:8]) {
			remainder = (remainder*10 + int(c-'0')) % 23
		}
		return v[len(v)-1] == "TRWAGMYFPDXBNJZSQVHLCKE"[remainder]
	case fits(v, "19999999-9999"): // Sweden
		return v[1] == '9' && passesLuhn(v[2:8]+v[9:])
	}
	return fits(v, "999.999.999-99") || fits(v, "AAAAAA99A99A999A") // Brazil, Italy
}

// passesLuhn reports whether the last of the digits is their Luhn check digit.
func passesLuhn(digits string) bool {
	sum := 0
	for i := range len(digits) {
		d := int(digits[len(digits)-1-i] - '0')
		if i%2 == 1 {
			d = d*2%10 + d*2/10
		}
		sum += d
	}
	return sum%10 == 0
}
