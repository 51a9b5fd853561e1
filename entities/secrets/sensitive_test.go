package secrets

import (
	"strings"
	"testing"
)

func TestIdentityNumbersAndDoorCodesAreSensitiveButNoSecrets(t *testing.T) {
	for kind, texts := range map[string][]string{
		kindIdentity: {
			"My SSN is «123-45-6789».", "ssn: «123456789»", "«219-09-9999»", "social security number «123 45 6789»",
			"my passport number is «X1234567»", "Passport no. «533380006», expires 2031", "Passport number:\n«C01X00T47»",
			"The passport number for my son is «533380006»", "«533380006» is my passport number", `{"passport_number":"«533380006»"}`,
			"National Insurance number: «QQ 12 34 56 C»", "my NI number is «QQ123456C»", "It says «AB123456C» on the letter",
			"Passport (UK): «533380006»", "driver's license «D1234567»", "My driving licence number is «MORGA657054SM9IJ»", "tax ID «12-3456789»",
			"our EIN is «12-3456789»", "Mijn BSN is «111222333»", "Mi DNI es «12345678Z»", "Aadhaar: «2345 6789 0123»",
			"meu CPF é «529.982.247-25»", "personnummer «811218-9876»", "Meine Steuer-ID lautet «12 345 678 901»",
			"my SIN is «046 454 286»", "PAN card «ABCDE1234F»", "national ID number «4801015009080»",
		},
		kindDoorCode: {
			"The door code is «4821».", "gate code «#4821»", "Garage door opener code: «0912»", "the alarm PIN is «4821»",
			"door PIN «4821»", "DOOR_PIN=«4821»", "The code for the front door is «4821#»", "the PIN for the gate is «4821»",
			"The combination to the safe is «12-34-56»", "bike lock combo is «482»", "the combination is «12, 34, 56»",
			"Building entry code: «A4821»", "I changed the garage code to «7731» today", "lockbox «4821»",
			"The code to get into the building is «4821»", "«4821» is the gate code", "«4821» opens the garage",
			"The door opens with «4821»", "Door code:\n«4821»", "the door passcode is «482193»", "**Door code:** «4821»",
			"Front door: «4821»", "Der Türcode ist «4821»", "The door code at 12 Elm Street is «4821»", "the door code is «4821» and rent is 1200",
		},
	} {
		for _, marked := range texts {
			text, want := unmark(marked, kind)
			if found := FindSensitive(text); len(found) != 1 || found[0] != want[0] {
				t.Errorf("FindSensitive(%q) = %v, want %v", text, found, want)
			}
			if found := Find(text); found != nil {
				t.Errorf("FindSecrets(%q) = %v", text, found)
			}
		}
	}
}

// unmark takes the « and » out of a text, and returns the spans that they enclosed.
func unmark(marked, kind string) (text string, spans []Secret) {
	for {
		before, rest, ok := strings.Cut(marked, "«")
		text += before
		if !ok {
			return text, spans
		}
		value, after, _ := strings.Cut(rest, "»")
		spans = append(spans, Secret{kind, len(text), len(text) + len(value)})
		text, marked = text+value, after
	}
}

func TestOrdinaryNumbersAreNotSensitive(t *testing.T) {
	for _, text := range []string{
		"", "I renewed my passport in 2023", "My passport expires 2031-05-04", "passport: 12/03/2031", "The passport fee is 13000",
		"My passport application number is 12345678", "Social security is $24000 a year", "Call social security at 800-772-1213",
		"order 123-45-6789", "555-123-4567", "ein 123456 Euro teures Haus", "the software license is 123456", "user id 1234567",
		"The zip code is 94110", "the door is 200 cm high", "Gate 123 closes at 1030", "exit code 137", "building code 2021 applies",
		"I forgot the door code in 2023", "The door code is 6 digits", "the alarm is set for 0630", "The code in the building is old. 1200 lines",
		"My card PIN is 4821", "The PIN for the bank card in the safe is 4821", "the lock screen PIN is 4821", "20230524-1234",
	} {
		if found := FindSensitive(text); found != nil {
			t.Errorf("FindSensitive(%q) = %v", text, found)
		}
	}
}

func TestACardsPINStaysASecretBesideADoorCode(t *testing.T) {
	wantSecret(t, "The door code is 1234 and my card PIN is 4821", kindPassword, "4821")
	wantSecret(t, "The PIN for the bank card in the safe is 4821", kindPassword, "4821")
}

func BenchmarkFindSensitive(b *testing.B) {
	for name, text := range map[string]string{
		"no digits": "Ines moved to Porto last spring and now works with Dana on the billing service, mostly from her home.",
		"a year":    "Ines moved to Porto in June 2023 and now works with Dana on the billing service, 3 days from her home.",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				FindSensitive(text)
			}
		})
	}
}
