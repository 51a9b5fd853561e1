package secrets

import (
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// A keyShape is a credential that its issuer marks with a prefix.
type keyShape struct {
	prefixes string          // separated by spaces
	body     func(byte) bool // what may follow the prefix
	least    int             // the shortest body
	random   bool            // the prefix also starts ordinary words, so the body must look generated
	kind     string
}

func isHex(c byte) bool    { return token.IsDigit(c) || 'a' <= c && c <= 'f' || 'A' <= c && c <= 'F' }
func isBase32(c byte) bool { return token.IsUpper(c) || token.IsDigit(c) }
func isBase64(c byte) bool { return token.IsAlnum(c) || c == '+' || c == '/' || c == '=' }
func isDotted(c byte) bool { return isNameByte(c) || c == '.' }

var keyShapes = []keyShape{
	{"hyp_", isNameByte, 43, false, kindToken},                                                // Hyphel
	{"sk-ant- sk-proj- sk-svcacct- sk-admin- sk-or-v1-", isNameByte, 20, false, kindKey},      // Anthropic, OpenAI, OpenRouter
	{"sk- xai- pplx- nvapi- tvly- pcsk_ lsv2_", isNameByte, 20, true, kindKey},                // other model hosts
	{"gsk_ r8_", token.IsAlnum, 30, false, kindKey},                                           // Groq, Replicate
	{"AKIA ASIA ABIA ACCA", isBase32, 16, false, kindKey},                                     // AWS
	{"ghp_ gho_ ghu_ ghs_ ghr_", token.IsAlnum, 20, false, kindToken},                         // GitHub
	{"github_pat_", isNameByte, 22, false, kindToken},                                         // GitHub
	{"glpat- gldt- glrt- glptt- glcbt- gloas-", isDotted, 20, false, kindToken},               // GitLab
	{"xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xoxc- xapp-1-", isNameByte, 18, false, kindToken},   // Slack
	{"sk_live_ sk_test_ rk_live_ rk_test_ whsec_", token.IsAlnum, 16, false, kindKey},         // Stripe
	{"AIza", isNameByte, 30, false, kindKey},                                                  // Google
	{"GOCSPX- ya29.", isDotted, 20, false, kindToken},                                         // Google OAuth
	{"hf_ npm_", token.IsAlnum, 30, false, kindToken},                                         // Hugging Face, npm
	{"pypi-", isNameByte, 32, true, kindToken},                                                // PyPI
	{"SG.", isDotted, 40, false, kindKey},                                                     // SendGrid
	{"key- SK", isHex, 32, false, kindKey},                                                    // Mailgun, Twilio
	{"dop_v1_ doo_v1_ dapi shpat_ shpss_ shpca_ rubygems_ sbp_", isHex, 32, false, kindToken}, // DigitalOcean and others
	{"dckr_pat_ tskey- sntrys_ sntryu_ glsa_ figd_ sq0atp-", isNameByte, 24, true, kindToken}, // Docker, Tailscale and others
	{"lin_api_ ntn_ secret_ PMAK- xkeysib- sb_secret_ ATATT3", isNameByte, 32, true, kindKey}, // Linear, Notion and others
	{"hvs. hvb. dp.pt. dp.st.", isDotted, 24, true, kindToken},                                // Vault, Doppler
	{"AGE-SECRET-KEY-1", isBase32, 50, false, kindPrivateKey},                                 // age
}

// shapesByStart holds one shape for each prefix, under its first byte.
var shapesByStart = func() (index [256][]keyShape) {
	for _, shape := range keyShapes {
		for prefix := range strings.FieldsSeq(shape.prefixes) {
			shape.prefixes = prefix
			index[prefix[0]] = append(index[prefix[0]], shape)
		}
	}
	return index
}()

// shapeProbe is how much of a body is read to decide whether it is a key.
const shapeProbe = 96

// shortestShape is the length of the shortest credential with a shape. None has
// a space, so most prose is skipped.
const shortestShape = 19

// shapedSecrets finds the credentials that need no label to be recognised.
func shapedSecrets(text string) []Secret {
	var found []Secret
	for i := 0; i < len(text); i++ {
		if space := strings.LastIndexByte(text[i:min(len(text), i+shortestShape)], ' '); space >= 0 {
			i += space
			continue
		}
		// A letter before the prefix makes it part of a word, unless it is an escape such as \n.
		if !token.IsAlnum(text[i]) || token.IsAlnum(token.ByteAt(text, i-1)) && token.ByteAt(text, i-2) != '\\' {
			continue
		}
		if kind, end := shapeAt(text, i); end > 0 {
			found = append(found, Secret{kind, i, end})
			i = end
		}
	}
	return found
}

// shapeAt returns the kind and end of the credential that starts at i, or 0.
func shapeAt(text string, i int) (kind string, end int) {
	for _, shape := range shapesByStart[text[i]] {
		if !strings.HasPrefix(text[i:], shape.prefixes) {
			continue
		}
		start := i + len(shape.prefixes)
		body := strings.TrimRight(text[start:token.SkipAtMost(text, start, shapeProbe, shape.body)], ".")
		if len(body) < shape.least || shape.random && !looksRandom(body) || isWordy(body) {
			continue
		}
		if len(body) < shapeProbe && token.IsAlnum(token.ByteAt(text, start+len(body))) {
			continue
		}
		return shape.kind, start + len(strings.TrimRight(text[start:token.Skip(text, start, shape.body)], "."))
	}
	if end := jwtEnd(text, i); end > 0 {
		return kindToken, end
	}
	if end := telegramEnd(text, i); end > 0 {
		return kindToken, end
	}
	return kindKey, awsSecretEnd(text, i)
}

// isWordy reports whether body is short words with separators, as in
// "your-api-key-goes-here".
func isWordy(body string) bool {
	parts := 0
	for part := range strings.FieldsFuncSeq(body, func(r rune) bool { return r == '-' || r == '_' }) {
		if len(part) > 14 || !token.AllBytes(part, token.IsLower) && !token.AllBytes(part, token.IsUpper) {
			return false
		}
		parts++
	}
	return parts >= 3
}

// jwtEnd reads a JSON Web Token: base64url parts, of which the first is JSON.
func jwtEnd(text string, i int) int {
	if !strings.HasPrefix(text[i:], "eyJ") || token.ByteAt(text, i-1) == '-' || token.ByteAt(text, i-1) == '_' {
		return 0
	}
	dot := token.SkipAtMost(text, i, 4096, isNameByte)
	if dot-i < 10 || token.ByteAt(text, dot) != '.' || token.SkipAtMost(text, dot+1, 8, isNameByte) < dot+9 {
		return 0
	}
	return i + len(strings.TrimRight(text[i:token.Skip(text, dot, isDotted)], "."))
}

// telegramEnd reads a bot token: the bot's number, a colon and 35 characters.
func telegramEnd(text string, i int) int {
	colon := token.SkipAtMost(text, i, 11, token.IsDigit)
	if colon-i < 8 || !strings.HasPrefix(text[colon:], ":AA") {
		return 0
	}
	if end := token.SkipAtMost(text, colon+1, 40, isNameByte); end-colon == 36 {
		return end
	}
	return 0
}

// awsSecretEnd reads 40 characters of mixed-case base64 soon after a mention of
// AWS or a key id. Alone, they could be any checksum.
func awsSecretEnd(text string, i int) int {
	const length, reach = 40, 120
	end := i + length
	if end > len(text) || isBase64(token.ByteAt(text, end)) || token.OneOf(token.ByteAt(text, i-1), "/+-_.") ||
		!token.AllBytes(text[i:end], func(c byte) bool { return c != '=' && isBase64(c) }) {
		return 0
	}
	v, before := text[i:end], text[max(0, i-reach):i]
	if !token.AnyByte(v, token.IsUpper) || !token.AnyByte(v, token.IsLower) || !looksRandom(v) {
		return 0
	}
	if strings.Contains(before, "AKIA") || strings.Contains(strings.ToLower(before), "aws") {
		return end
	}
	return 0
}
