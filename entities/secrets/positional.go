package secrets

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// positionalSecret reads the password that the program text[start:end] takes with no flag before it.
func positionalSecret(text string, start, end int) (Secret, bool) {
	switch text[start:end] {
	case "htpasswd":
		flags, args := readArguments(text, end)
		letters := strings.Join(flags, "")
		place := 2 // after the file and the user
		if strings.Contains(letters, "n") {
			place--
		}
		if strings.Contains(letters, "C") {
			place++ // the cost
		}
		if strings.Contains(letters, "b") && place < len(args) {
			return args[place].password("")
		}
	case "add_user", "change_password":
		if _, args := readArguments(text, end); len(args) > 1 && strings.HasSuffix(text[:start], "rabbitmqctl ") {
			return args[1].password("")
		}
	case "sqlplus", "expdp", "impdp":
		if _, args := readArguments(text, end); len(args) > 0 {
			return args[0].before("@").password("/")
		}
	case "ConvertTo-SecureString":
		if flags, args := readArguments(text, end); len(args) > 0 && slices.Contains(flags, "-AsPlainText") {
			return args[0].password("")
		}
	case "IDENTIFIED", "identified":
		if _, args := readArguments(text, end); len(args) > 1 {
			by := slices.IndexFunc(args[:len(args)-1], func(a argument) bool { return strings.EqualFold(a.value(), "by") })
			if (by == 0 || by == 2) && args[by+1].quoted && followsProgram(text, start, sqlGrants) {
				return args[by+1].password("")
			}
		}
	case "net":
		// net user NAME PASSWORD, net use … /user:NAME PASSWORD
		_, args := readArguments(text, end)
		for n := 1; n+1 < len(args) && args[n+1].value()[0] != '/'; n++ {
			named := args[0].value() == "user" && n == 1 || strings.HasPrefix(args[n].value(), "/user:")
			if named && token.AnyByte(args[n+1].value(), token.IsDigit) {
				return args[n+1].password("")
			}
		}
	case "AUTH", "auth":
		if _, args := readArguments(text, end); len(args) > 0 && followsProgram(text, start, redisClients) && token.AnyByte(args[0].value(), token.IsDigit) {
			return args[0].password("")
		}
	case "nmcli":
		_, args := readArguments(text, end)
		if n := slices.IndexFunc(args, func(a argument) bool { return a.value() == "password" }); n >= 0 && n+1 < len(args) {
			return args[n+1].password("")
		}
	case "chpasswd":
		return pipedPassword(text, start, ":")
	}
	return Secret{}, false
}

var (
	sqlGrants    = token.NewSet(`create alter grant`)
	redisClients = token.NewSet(`redis-cli valkey-cli`)
)

// pipedPassword reads what echo or a here-string sends to the command around i.
func pipedPassword(text string, i int, after string) (Secret, bool) {
	if n := strings.Index(restOfLine(text, i, 120), "<<<"); n >= 0 {
		if a, ok := readArgument(text, nextArgument(text, i+n+len("<<<"))); ok {
			return a.password(after)
		}
	}
	from := max(0, i-commandReach)
	pipe := strings.LastIndexByte(text[from:i], '|')
	if pipe < 0 || strings.ContainsAny(text[from+pipe:i], "\n;&") {
		return Secret{}, false
	}
	sender := text[from : from+pipe]
	echo := max(strings.LastIndex(sender, "echo "), strings.LastIndex(sender, "printf "))
	if echo < 0 {
		return Secret{}, false
	}
	text = strings.TrimRight(text[:from+pipe], " ")
	_, args := readArguments(text, token.Skip(text, from+echo, token.IsLetter))
	if len(args) == 0 || len(args) > 2 || args[len(args)-1].next != len(text) {
		return Secret{}, false
	}
	a := args[len(args)-1]
	if len(args) == 2 && !strings.HasPrefix(args[0].value(), "%s") {
		return Secret{}, false
	}
	return a.before(`\`).password(after)
}
