package secrets

import (
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// A passwordFlag is how some programs take a password on their command line.
type passwordFlag struct {
	programs, flags token.Set
	// attached is true if the password must touch the flag: "mysql -p shop" names a database.
	attached bool
	// grouped is true if the flag may end a group of short flags, as in "curl -sSu".
	grouped bool
	// after is what separates the user's name from the password, if one argument holds both.
	after string
}

var passwordFlags = []passwordFlag{
	{programs: token.NewSet(`mysql mysqldump mysqladmin mysqlimport mysqlshow mysqlcheck mysqlpump mysqlbinlog mysqlsh mysqlslap
		mariadb mariadb-dump mariadb-admin mariadb-import mariadb-check mycli 7z 7za 7zr 7zz rar unrar`),
		flags: token.NewSet(`-p`), attached: true},
	{programs: token.NewSet(`sshpass mongo mongosh mongodump mongorestore mongoexport mongoimport mongostat mongotop mongofiles
		cqlsh cypher-shell rdesktop useradd usermod beeline rabbitmqadmin`), flags: token.NewSet(`-p`)},
	{programs: token.NewSet(`sqlcmd bcp osql isql tsql mssql-cli ipmitool`), flags: token.NewSet(`-P`)},
	{programs: token.NewSet(`mosquitto_pub mosquitto_sub`), flags: token.NewSet(`-P`)}, //nolint:misspell // the broker's name
	{programs: token.NewSet(`zip unzip`), flags: token.NewSet(`-P`), grouped: true},
	{programs: token.NewSet(`login`), flags: token.NewSet(`-p --password`)},
	{programs: token.NewSet(`mysql mysqldump mariadb mongo mongosh mongodump mongorestore wget clickhouse-client influx`),
		flags: token.NewSet(`--password -password`)},
	{programs: token.NewSet(`redis-cli redis-benchmark valkey-cli keydb-cli`), flags: token.NewSet(`-a --pass`)},
	{programs: token.NewSet(`redis-server valkey-server`), flags: token.NewSet(`--requirepass --masterauth`)},
	{programs: token.NewSet(`ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd ldapcompare ldapmodrdn
		add-generic-password add-internet-password`), flags: token.NewSet(`-w`)},
	{programs: token.NewSet(`ldappasswd slappasswd`), flags: token.NewSet(`-s`)},
	{programs: token.NewSet(`keytool jarsigner`), flags: token.NewSet(`-storepass -keypass -srcstorepass -deststorepass`)},
	{programs: token.NewSet(`ssh-keygen`), flags: token.NewSet(`-N -P`)},
	{programs: token.NewSet(`plink pscp psftp putty`), flags: token.NewSet(`-pw`)},
	{programs: token.NewSet(`openssl`), flags: token.NewSet(`-k`)},
	{programs: token.NewSet(`openssl`), flags: token.NewSet(`-pass -passin -passout -password`), after: "pass:"},
	{programs: token.NewSet(`curl`), flags: token.NewSet(`-u -U --user --proxy-user`), grouped: true, after: ":"},
	{programs: token.NewSet(`http https xh`), flags: token.NewSet(`-a --auth`), after: ":"},
	{programs: token.NewSet(`lftp`), flags: token.NewSet(`-u`), after: ","},
	{programs: token.NewSet(`smbclient rpcclient smbcacls smbget net`), flags: token.NewSet(`-U --user`), after: "%"},
}

var (
	// otherPrograms have flags such as -p that take no password.
	otherPrograms = token.NewSet(`mkdir ssh scp sftp cp rsync ps nc nmap netstat lsof psql docker podman docker-compose kubectl`)
	// notBeforePrograms come before a host, a container or a file that is named after a program.
	notBeforePrograms = []string{"@", "--name ", "--name=", "-name ", " -h ", " -u ", "--host ", "ssh "}
	// loginPrograms have a subcommand "login".
	loginPrograms = []string{"docker ", "podman ", "nerdctl ", "buildah ", "skopeo ", "registry ", "oras ", "az ", "oc ", "cf "}
	// longFlags start like "-p" with a password attached.
	longFlags = token.NewSet(`-port -print -prune -path -perm -pass -password -profile -project`)
)

// commandReach is how far before a flag its program may stand.
const commandReach = 400

// commandSecrets finds the passwords that are given to programs by flags. The
// command may be in a sentence, a JSON string or a list of arguments.
func commandSecrets(text string) []Secret {
	var found []Secret
	for i := 0; ; i++ {
		n := strings.IndexByte(text[i:], '-')
		if n < 0 {
			return found
		}
		i += n
		if !token.OneOf(token.ByteAt(text, i-1), " \t\"'") || !isNameByte(token.ByteAt(text, i+1)) {
			continue
		}
		if s, ok := flagSecret(text, i); ok {
			found = append(found, s)
			i = max(i, s.End-1) // a piped password comes before its flag
		}
	}
}

// flagSecret reads the password that the flag at i gives, if it gives one.
func flagSecret(text string, i int) (Secret, bool) {
	flag := text[i:token.SkipAtMost(text, i, 32, isNameByte)]
	switch flag {
	case "-S", "-kS", "-Sk", "--stdin", "--password-stdin":
		if flag[1] == '-' || strings.Contains(text[max(0, i-24):i], "sudo ") {
			return pipedPassword(text, i, "")
		}
	}
	for _, f := range passwordFlags {
		end := i + len(flag)
		endsGroup := f.grouped && len(flag) <= 6 && token.AllBytes(flag[1:], token.IsLetter) && token.IsBlank(token.ByteAt(text, end)) &&
			f.flags["-"+flag[len(flag)-1:]]
		if !f.flags[flag] && !endsGroup {
			end = i + len("-p")
			if !f.flags[text[i:end]] || longFlags[flag] {
				continue
			}
		}
		start := nextArgument(text, end)
		if start == end && len(flag) > 2 && f.flags[flag] && token.ByteAt(text, end) == '=' {
			start++
		}
		if f.attached && start > end || !followsProgram(text, i, f.programs) {
			continue
		}
		if a, ok := readArgument(text, start); ok {
			return a.password(f.after)
		}
	}
	return Secret{}, false
}

// followsProgram reports whether the flag at i belongs to one of the programs.
func followsProgram(text string, i int, programs token.Set) bool {
	quoted := false
	for from := max(0, i-commandReach); i > from; {
		start := from + skipBack(text[from:], i-from, isNameByte)
		if start == i {
			i--
			quoted = quoted != token.OneOf(text[i], `"'`)
			if endsCommand(text, i, quoted) {
				return false
			}
			continue
		}
		escaped := lineBreak(text, start-1) == 2
		if escaped {
			start++
		}
		word, before := strings.ToLower(text[start:i]), text[:start]
		switch {
		case token.ByteAt(text, i) == ':' || token.ByteAt(text, i) == '/', token.HasSuffix(before, notBeforePrograms...):
		case word == "login" && !token.HasSuffix(before, loginPrograms...):
		case programs[word]:
			return true
		case otherPrograms[word] && !quoted:
			return false
		}
		if i = start; escaped {
			i--
		}
	}
	return false
}

// endsCommand reports whether the byte at i separates two commands.
func endsCommand(text string, i int, quoted bool) bool {
	if lineBreak(text, i) > 0 {
		return !token.HasSuffix(text[:i], `\`, "\\\r", `\\r`, " `", " ^")
	}
	return !quoted && (token.OneOf(text[i], ";|") || strings.HasPrefix(text[i:], "&&"))
}
