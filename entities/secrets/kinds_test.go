package secrets

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

// wantMarked checks that the secrets of each text are those between « and ».
func wantMarked(t *testing.T, kind string, texts ...string) {
	t.Helper()
	for _, marked := range texts {
		text, want := unmark(marked, kind)
		if found := Find(text); !slices.Equal(found, want) {
			t.Errorf("FindSecrets(%q) = %v, want %v", text, found, want)
		}
		checkSecrets(t, text)
	}
}

// wantMarkedInJSON is wantMarked for the texts both as they are and inside a JSON string.
func wantMarkedInJSON(t *testing.T, kind string, texts ...string) {
	t.Helper()
	wantMarked(t, kind, texts...)
	for _, text := range texts {
		var b strings.Builder
		encoder := json.NewEncoder(&b)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(map[string]string{"input": text, "status": "failed"}); err != nil {
			t.Fatal(err)
		}
		wantMarked(t, kind, b.String())
	}
}

func TestAPasswordOnTheLineBelowItsLabel(t *testing.T) {
	wantMarkedInJSON(t, kindPassword,
		"Password:\n«hunter2x»", "wifi password\n\n«BlueSky-42»", "Password:\r\n«hunter2x»\r\nThanks", "**Password:**\n«hunter2x»",
		"**Password**:\n`«hunter2x»`", "Password:\n```\n«hunter2x»\n```", "Password:\n```text\n«hunter2x»\n```",
		"## Password\n«Tr0ub4dor&3»", "The password for the NAS is:\n  «swordfish»", "my password is\n«hunter2x»",
		"User:\nines\nPassword:\n«hunter2x» (do not share)", "Passphrase:\n«correct horse battery staple»", "Card PIN:\n«4821»",
		"Password:\n«#Summer:2024»", "wifi password\n«12345678»", "The password is on the next line:\n«hunter2x»",
		"Password (guest):\n- «hunter2x»", "Passwort:\n«hunter2x»", "密码：\n«hunter2x»", "Mein Passwort ist:\n«hunter2x»",

		"Password:\nSorry, try again.", "Username:\nPassword:\nSubmit", "Forgot password\nRegister", "Password:\nEmail:",
		"password:\n  type: string", "password:\n  secretKeyRef:", "if not password:\n    return", "Password:\n********",
		"Password:\n<your password>", "Reset your password\n\n2024-05-01", "Password:\n8-20 characters", "PASSWORD=\nPORT=8080",
		"I forgot my password.\nWindows11", "Password:\nsu: Authentication failure", "Change password\nWindows11 asks for it",
	)
	wantMarked(t, kindKey, "API key:\n«"+fake(24)+"»")
}

func TestPasswordsInCommandLines(t *testing.T) {
	wantMarkedInJSON(t, kindPassword,
		"mysql -u root -p«hunter2x» shop", "mysql -p«SECRET»", "mysqldump -uroot -p'«two words»' shop > out.sql",
		`mariadb -e "use a; select 1;" -p"«letmein»"`, "/usr/bin/mysql -h db \\\n  -p«letmein»", "cd /srv\nmysql -p«letmein»\nls",
		"docker exec db mysql -p«letmein» -P3306", "sshpass -p «letmein» ssh -p 2222 host", "redis-cli -h cache -a «letmein» ping",
		"mongosh -u ines -p «letmein»", "docker login -u ines -p «letmein» ghcr.io", "curl -s -u ines:«letmein» localhost",
		"curl --user 'ines:«let me in»' localhost", "sqlcmd -S db -U sa -P «Str0ng!pw»", "ldapsearch -x -D cn=admin -w «letmein»",
		"openssl rsa -in k.pem -passin pass:«letmein»", "htpasswd -b .htpasswd ines «letmein»", "htpasswd -nb ines «letmein»",
		"zip -r -P «letmein» a.zip a", "unzip -P «letmein» a.zip", "7z x -p«letmein» a.7z", "smbclient //nas/a -U ines%«letmein»",
		"echo «letmein» | sudo -S apt update", `echo "«let me in»" | sudo -S ls`, `printf '%s\n' '«letmein»' | sudo -S ls`,
		"sudo -S ls <<< «letmein»", "echo «letmein» | docker login --password-stdin", "echo 'ines:«letmein»' | sudo chpasswd",
		"sshpass -p«abc123» ssh host", "curl -sSu ines:«letmein» localhost", "zip -rP «letmein» a.zip a", "redis-cli AUTH «letmein1»",
		"mysql --password «letmein» shop", "net user ines «letmein1» /add", "nmcli dev wifi connect Home password «letmein»",
		"keytool -list -storepass «changeit»", "sqlplus scott/«tiger»@orcl", "CREATE USER ines IDENTIFIED BY '«letmein»';",
		"Command 'mysql -uroot -p«letmein»' returned 1", "Command '['sshpass', '-p', '«letmein»', 'ssh']' failed",
		`["mysql","-uroot","-p«letmein»"]`, "I ran `mysql -p«letmein»` and it failed", "SSHPASS=«letmein» sshpass -e ssh host",

		"mkdir -p dir", "ssh -p 22 host", "docker run -p 80:80 nginx", "mysql -p dbname", "mysql -P3306", "mysql -p$VAR",
		`mysql -p"$DB_PASS"`, "mysql -p<password>", "mysql -u root -p", "sshpass -p ${PASS} ssh host", "mysql -pYOUR_PASSWORD",
		"docker run --name mongo -p 27017:27017 mongo", "docker run --name mysql -p3306:3306 mysql", "ssh ines@mongo -p 2222",
		"install mongo, then mkdir -p data", "mysql -V && cp -pr a b", "find / -name mysql -print", "the sshpass -p option",
		"use redis-cli -a to log in", "openssl rsa -passin env:KEY_PASS", "echo $PASS | sudo -S ls", "echo yes | sudo apt install a",
		"htpasswd -c .htpasswd ines", "curl -u ines localhost", "unzip -p a.zip notes", "curl -u $USER:$PASS localhost",
		"after login run tool -p 8080", "docker run -d mongo -p 27017", "the net user growth is low",
		"birds are identified by 'song'", "mysql -h db\ntar -pxf a.tar", "echo done; cat pw | sudo -S ls",
	)
}

func TestPasswordsInOtherLanguages(t *testing.T) {
	wantMarkedInJSON(t, kindPassword,
		"Mein Passwort ist «hunter2x».", "Das WLAN-Passwort für Server01 lautet jetzt «Sonnenblume»", "Kennwort: „«blauer Mond»“",
		"Mon mot de passe est «hunter2x»", "mot de passe : «soleil»", "Mi contraseña es «hunter2x», no la compartas",
		"la clave del wifi es «hunter2x»", "Minha senha é «hunter2x»", "La mia password è «hunter2x»", "Mijn wachtwoord is «zonnebloem»",
		"Mitt lösenord är «hunter2x»", "Passordet mitt er «hunter2x»", "Min adgangskode er «hunter2x»", "Salasanani on «hunter2x»",
		"Moje hasło to «hunter2x»", "Moje heslo je «hunter2x»", "Мой пароль — «hunter2x»", "Пароль от почты: «солнце123»",
		"Мій пароль «hunter2x»", "мой пароль «sunshine»", "Şifrem «hunter2x»", "كلمة المرور الخاصة بي هي «hunter2x»",
		"मेरा पासवर्ड «hunter2x» है", "Kata sandi saya adalah «hunter2x»", "password saya «hunter2x»", "Mật khẩu của tôi là «hunter2x»",
		"Ich habe mein Passwort auf «Sommer2024» geändert", "Meine PIN ist «4821»",
		"我的密码是«hunter2x»。", "wifi密码：«12345678»", "パスワードは«hunter2x»です", "パスワードは「«sakura»」です", "제 비밀번호는 «hunter2x»입니다",

		"Mein Passwort ist abgelaufen", "Mein Passwort ist zu kurz.", "Das Passwort ist 12-stellig", "Das Passwort ist 12 Zeichen lang",
		"Mein Passwort-Manager ist Keeper", "Das Passwort für Office365 ist falsch", "Mein Passwort ist in 1Password",
		"Mon mot de passe est expiré", "Mon mot de passe est incorrect.", "Mi contraseña es segura", "la clave es paciencia",
		"Le mot de passe est requis.", "Minha senha é fraca", "La mia password è scaduta", "Mijn wachtwoord is verlopen", "Mitt lösenord är hemligt",
		"Moje hasło jest nieprawidłowe", "Moje heslo je slabé", "Мой пароль истёк", "Пароль от Office365 не работает",
		"Şifremi unuttum", "كلمة المرور خاطئة", "मेरा पासवर्ड गलत है", "Kata sandi saya salah", "Mật khẩu của tôi đã hết hạn",
		"我的密码过期了", "密码是8位", "パスワードは1Passwordに保存", "パスワードは2024年に変更", "비밀번호는 8자 이상", "autoclave 121C15min",
	)
}

func TestPaymentCards(t *testing.T) {
	wantMarkedInJSON(t, kindCard,
		"«4111111111111111»", "My card is «4111 1111 1111 1111».", "pay with «5555-5555-5555-4444», please", "«3782 822463 10005»",
		"«378282246310005»", "card:\n«6011111111111117»", "Visa «4222222222222»", "«2223003122003222» exp 12/27", "卡号«6200000000000005»",
		"card_number=«4242424242424242»", "I paid the order with «4111111111111111»",

		"4111 1111 1111 1112", "card ending 4242", "**** **** **** 4242", "at 1700000000000004", "20230524120000",
		"order 4111111111111111", "tracking number: 4111111111111111", `{"userId": 4111111111111111}`, "0.4111111111111111",
		"ISBN 978-0-306-40615-7", "+49 4111 1111 1111 1111 22", "9400 4111 1111 1111 1111 00", "DE89 4111 1111 1111 1111 00",
		"example.com/a/4111111111111111", "4222222222222", "IMEI 490154203237518",
	)
	wantMarkedInJSON(t, kindCardCode,
		"CVV «123»", "cvc: «1234»", "The security code on the back is «123».", "CVV2=«123»", "CVV:\n«123»", "card_cvv «123»",

		"The CVV is 3 digits", "never share your CVV. 100 people did", "the alarm security code is 4821", "CVC words for 2024",
	)
	for _, text := range []string{"4111 1111 1111 1111 12/27 123", "4111111111111111|12|2027|123", "4111111111111111, exp 12/27, 123",
		"3782-822463-10005, CID 1234"} {
		if got := Redact(text); !strings.HasPrefix(got, "[redacted card number]") || !strings.HasSuffix(got, "[redacted card security code]") {
			t.Errorf("Redact(%q) = %q", text, got)
		}
	}
}

func TestRecoveryPhrases(t *testing.T) {
	const phrase = "ripple oyster garlic tunnel velvet hamster canyon marble puzzle orbit lizard walnut"
	numbered := "ripple\n2. oyster\n3. garlic\n4. tunnel\n5. velvet\n6. hamster\n7. canyon\n8. marble\n9. puzzle\n10. orbit\n11. lizard\n12. walnut"
	mistyped := strings.NewReplacer("garlic", "garlick", "orbit", "orbits").Replace(phrase)
	wantMarkedInJSON(t, kindSeed,
		"«"+phrase+"»", "Keep this: «"+phrase+" "+phrase+"». Thanks", "«"+strings.ReplaceAll(phrase, " ", ", ")+"»",
		"1. «"+numbered+"»", "«"+strings.ToUpper(phrase)+"»", "My seed phrase is «"+mistyped+"» and it is old",
		"Recovery phrase for the Ledger:\n«"+mistyped+"»", `MNEMONIC="«`+mistyped+`»"`,

		"My seed phrase is written on paper and kept in the safe at my parents' house in Porto",
		"apples, bananas, milk, bread, eggs, cheese, butter, rice, pasta, onions, garlic, salt", "ripple oyster garlic tunnel",
		strings.Repeat("very ", 14), "A recovery phrase is twelve random words generated when you first open your new wallet",
	)
}

func TestNamesOfMethodsAreNoSecrets(t *testing.T) {
	wantMarked(t, kindToken,
		"Auth token: JWT/RS256", "The access token is JWT-HS256", "API key: HMAC-SHA256", "signing key: RSA-4096", "token: OAuth2.0",
		"encryption key: AES-256-GCM", "Password: PBKDF2-HMAC-SHA256", "private key: secp256k1", `"auth_token": "UUIDv4/base64url"`,
		"wifi password: WPA2-PSK", "Password: Kerberos", "client secret: Auth0/OIDC", "Auth token: «JWT/"+fake(12)+"»",
	)
	wantMarked(t, kindPassword, "password: «cookie1»", "password: «Okta2024»", "DB_PASSWORD=«keycloak»")
}

var secretPieces = strings.Split(`password|Passwort|пароль|密码|是|パスワードは|ist|is|:|=|"|'|\"|\n|`+"\n|```|"+
	`mysql|-p|sshpass|curl|-u|echo|sudo -S|<<<|htpasswd -b|sqlplus|/|@|,|.|-|hunter2x|letmein|4821|12/27|123|CVV|PIN|door|code|`+
	`4111 1111 1111 1111|passport|AB|seed phrase|ripple oyster garlic tunnel velvet hamster|[redacted password]|[|]|«|»|İ|Ⱥ|*|#`, "|")

func TestJumbledSecretsKeepThePromises(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30000 {
		var text strings.Builder
		for range 1 + random.IntN(10) {
			text.WriteString(secretPieces[random.IntN(len(secretPieces))])
			text.WriteString([]string{" ", " ", " ", "", " | "}[random.IntN(5)])
		}
		checkSecrets(t, text.String())
	}
}

func TestRepeatedPiecesOfSecretsAreQuick(t *testing.T) {
	for _, piece := range secretPieces {
		for _, gap := range []string{"", " "} {
			text := strings.Repeat(piece+gap, 16<<10/len(piece+gap))
			start := time.Now()
			Redact(text)
			FindSensitive(text)
			if took := time.Since(start); took > 2*time.Second {
				t.Errorf("16 KiB of %q took %v", piece+gap, took)
			}
		}
	}
}
