package secrets

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/entities/internal/texttest"
)

// fake returns n characters that look generated. Keys are put together at run
// time so that no scanner finds one in the source.
func fake(n int) string { return strings.Repeat("q7Zx3Lm9Vb2Kd8Rt", n/16+1)[:n] }

func pemLine(edge, kind string) string { return "-----" + edge + " " + kind + "-----" }

func wantSecret(t *testing.T, text, kind, value string) {
	t.Helper()
	found := Find(text)
	if len(found) != 1 || found[0].Kind != kind || text[found[0].Start:found[0].End] != value {
		t.Errorf("FindSecrets(%q) = %v, want one %s %q", text, found, kind, value)
		return
	}
	if got, want := Redact(text), text[:found[0].Start]+"[redacted "+kind+"]"+text[found[0].End:]; got != want {
		t.Errorf("Redact = %q, want %q", got, want)
	}
}

func TestKeysAreKnownByTheirShape(t *testing.T) {
	for kind, keys := range map[string][]string{
		kindKey: {
			"sk-" + fake(48), "sk-" + strings.Repeat("a", 48), "sk-proj-" + fake(90), "sk-ant-api03-" + fake(95),
			"AKIA" + strings.ToUpper(fake(16)), "sk_live_" + fake(24), "AIza" + fake(35), "SG." + fake(22) + "." + fake(43),
		},
		kindToken: {
			"hyp_" + fake(20) + "-_" + fake(21), "ghp_" + fake(36), "github_pat_" + fake(82), "glpat-" + fake(20),
			"xoxb-" + "1234567890-" + fake(24), "hf_" + fake(34), "npm_" + fake(36), "pypi-" + fake(150),
			"eyJ" + fake(20) + ".eyJ" + fake(40) + "." + fake(43), "123456789:AA" + fake(33),
		},
	} {
		for _, key := range keys {
			for _, frame := range []string{"%", "Use % for that.", "It is %.", `{"note":"one\n%"}`, "鍵は%です"} {
				wantSecret(t, strings.Replace(frame, "%", key, 1), kind, key)
			}
		}
	}
}

func TestLabelsAndSpeechAnnounceSecrets(t *testing.T) {
	login := base64.StdEncoding.EncodeToString([]byte("ines:open5esame"))
	for _, c := range []struct{ frame, kind, value string }{
		{"my wifi password is %", kindPassword, "hunter2"},
		{"the password for staging is %.", kindPassword, "Tr0ub4dor&3"},
		{"password: %", kindPassword, "swordfish"},
		{"My password is % and I hate it", kindPassword, "swordfish"},
		{"The router password is now '%'", kindPassword, "blue moon rising"},
		{"my passphrase is %", kindPassword, "correct horse battery staple"},
		{"I changed my password to % today", kindPassword, "Gr33nTea!"},
		{"log in as ines with password %", kindPassword, "open5esame"},
		{"% is my wifi password", kindPassword, "open5esame"},
		{"The card's PIN is %", kindPassword, "4821"},
		{"**Password:** %", kindPassword, "open5esame"},
		{"DB_PASSWORD=% make run", kindPassword, "letmein"},
		{"PGPASSWORD=% psql", kindPassword, "letmein"},
		{"Server=db;Password=%;Database=shop", kindPassword, "a1b2c3"},
		{"mysql --password % -h db", kindPassword, "open5esame"},
		{"<password>%</password>", kindPassword, "letmein"},
		{"curl -u ines:% localhost", kindPassword, "letmein"},
		{"api_key=%", kindKey, fake(20)},
		{`{"secret": "%"}`, kindKey, "wobblyteapot"},
		{`{\"clientSecret\":\"%\"}`, kindKey, fake(20)},
		{"My API key for the weather service is %", kindKey, fake(32)},
		{"the aws one is %", kindKey, fake(20) + "/" + fake(19)},
		{"export CI_TOKEN=%", kindToken, fake(400)},
		{"Authorization: Bearer %", kindToken, fake(12)},
		{"send Basic % with it", kindToken, login},
		{"postgres://app:%@db.example:5432/shop", kindURL, "p@ss/w0rd"},
		{"redis://:%@cache", kindURL, "secret"},
		{"https://example.com/feed?page=2&token=%&x=1", kindURL, fake(12)},
		{"https://hooks.slack.com/services/%", kindURL, "T0123/B0456/" + fake(24)},
	} {
		wantSecret(t, strings.Replace(c.frame, "%", c.value, 1), c.kind, c.value)
	}
}

func TestPrivateKeysAreFoundWholeOrCutOff(t *testing.T) {
	body := fake(64) + "\n" + fake(64) + "\nQw=="
	for _, kind := range []string{"PRIVATE KEY", "RSA PRIVATE KEY", "OPENSSH PRIVATE KEY", "PGP PRIVATE KEY BLOCK"} {
		begin, end := pemLine("BEGIN", kind), pemLine("END", kind)
		whole := begin + "\n" + body + "\n" + end
		for _, key := range []string{
			whole, strings.ReplaceAll(whole, "\n", `\n`), strings.ReplaceAll(whole, "\n", " "),
			begin + "\nProc-Type: 4,ENCRYPTED\n\n" + body + "\n" + end, begin + "\n" + body, body + "\n" + end,
		} {
			wantSecret(t, "Here:\n"+key+"\nKeep it safe.", kindPrivateKey, key)
		}
	}
}

func TestOrdinaryTextHoldsNoSecret(t *testing.T) {
	for _, text := range []string{
		"", "I forgot my password", "the password is stored in 1Password", "the password is too short",
		"My password is weak.", "The password is case-sensitive", "the password is 12 characters", "The password was changed.",
		"1Password is my password manager", "my password manager is 1Password", "I forgot my password again", "Password: ask Ines", "the password is the same as before",
		"The password for the NAS is in the drawer", "the password isn't working", "What is the password policy for 2024?",
		"the secret is patience", "The token is valid for 3600 seconds", "max_tokens=4096", "the key is consistency",
		"token=$TOKEN", "api_key=<your-key>", "password: ${DB_PASSWORD}", "API_KEY=your_api_key_here", "password=****",
		`password = os.Getenv("DB_PASSWORD")`, "password: string", "token = lexer.next()", "password=new_password",
		"The API key is in OPENAI_API_KEY", "primary key: customer_id2", "PWD=/home/ines", "next_page_token=" + fake(20),
		"git@github.com:ines/notes.git", "ssh://git@host:22/repo", "http://localhost:8080/@ines", "postgres://app:$PASS@db/shop",
		"commit 9fceb02d0ae598e95dc970b74767f19372d61af8 in the aws module", "id 123e4567-e89b-12d3-a456-426614174000",
		"01ARZ3NDEKTSV4RRFFQ69G5FAV", "sha256:" + strings.Repeat("9f86d081", 8), "sk-learn-pipelines-for-text-classification",
		"task-" + fake(30), "/srv/aws/deployments/production/eu-west-1/service/config", "the bearer of bad news",
		"Basic authentication is off", "sk-ant-your-api-key-goes-right-here", "pin the version to 2024", "ASIA is large",
		"It starts with " + pemLine("BEGIN", "PRIVATE KEY") + " and ends with " + pemLine("END", "PRIVATE KEY"),
		pemLine("BEGIN", "PUBLIC KEY") + "\n" + fake(64) + "\n" + pemLine("END", "PUBLIC KEY"),
	} {
		if found := Find(text); found != nil {
			t.Errorf("FindSecrets(%q) = %v", text, found)
		}
	}
}

func FuzzSecrets(f *testing.F) {
	for _, seed := range append(texttest.AwkwardTexts(), "password is a1b2c3 token="+fake(20), "x://u:p4ss@h?key="+fake(20),
		pemLine("BEGIN", "PRIVATE KEY")+"\n"+fake(64), `pw: "[redacted password]" is my pw`, "curl -u a:b Bearer "+fake(20)) {
		f.Add(seed)
	}
	f.Fuzz(checkSecrets)
}

// checkSecrets fails unless the spans are in order and Redact leaves no secret.
func checkSecrets(t *testing.T, text string) {
	t.Helper()
	for _, found := range [][]Secret{Find(text), FindSensitive(text)} {
		at := 0
		for _, s := range found {
			at = texttest.CheckBounds(t, text, at, s.Start, s.End)
		}
	}
	if clean := Redact(text); Find(clean) != nil || Redact(clean) != clean {
		t.Errorf("Redact left a secret in %q", clean)
	}
}
