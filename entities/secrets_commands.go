package entities

import "strings"

// A passwordFlag is how some programs take a password on their command line.
type passwordFlag struct {
	programs, flags set
	// attached is true if the password must touch the flag: "mysql -p shop" names a database.
	attached bool
	// grouped is true if the flag may end a group of short flags, as in "curl -sSu".
	grouped bool
	// after is what parts the user's name from the password, if one argument holds both.
	after string
}

var passwordFlags = []passwordFlag{
	{programs: setOf(`mysql mysqldump mysqladmin mysqlimport mysqlshow mysqlcheck mysqlpump mysqlbinlog mysqlsh mysqlslap
		mariadb mariadb-dump mariadb-admin mariadb-import mariadb-check mycli 7z 7za 7zr 7zz rar unrar`),
		flags: setOf(`-p`), attached: true},
	{programs: setOf(`sshpass mongo mongosh mongodump mongorestore mongoexport mongoimport mongostat mongotop mongofiles
		cqlsh cypher-shell rdesktop useradd usermod beeline rabbitmqadmin`), flags: setOf(`-p`)},
	{programs: setOf(`sqlcmd bcp osql isql tsql mssql-cli ipmitool`), flags: setOf(`-P`)},
	{programs: setOf(`mosquitto_pub mosquitto_sub`), flags: setOf(`-P`)}, //nolint:misspell // the broker's name
	{programs: setOf(`zip unzip`), flags: setOf(`-P`), grouped: true},
	{programs: setOf(`login`), flags: setOf(`-p --password`)},
	{programs: setOf(`mysql mysqldump mariadb mongo mongosh mongodump mongorestore wget clickhouse-client influx`),
		flags: setOf(`--password -password`)},
	{programs: setOf(`redis-cli redis-benchmark valkey-cli keydb-cli`), flags: setOf(`-a --pass`)},
	{programs: setOf(`redis-server valkey-server`), flags: setOf(`--requirepass --masterauth`)},
	{programs: setOf(`ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd ldapcompare ldapmodrdn
		add-generic-password add-internet-password`), flags: setOf(`-w`)},
	{programs: setOf(`ldappasswd slappasswd`), flags: setOf(`-s`)},
	{programs: setOf(`keytool jarsigner`), flags: setOf(`-storepass -keypass -srcstorepass -deststorepass`)},
	{programs: setOf(`ssh-keygen`), flags: setOf(`-N -P`)},
	{programs: setOf(`plink pscp psftp putty`), flags: setOf(`-pw`)},
	{programs: setOf(`openssl`), flags: setOf(`-k`)},
	{programs: setOf(`openssl`), flags: setOf(`-pass -passin -passout -password`), after: "pass:"},
	{programs: setOf(`curl`), flags: setOf(`-u -U --user --proxy-user`), grouped: true, after: ":"},
	{programs: setOf(`http https xh`), flags: setOf(`-a --auth`), after: ":"},
	{programs: setOf(`lftp`), flags: setOf(`-u`), after: ","},
	{programs: setOf(`smbclient rpcclient smbcacls smbget net`), flags: setOf(`-U --user`), after: "%"},
}

var (
	// otherPrograms have flags such as -p that take no password.
	otherPrograms = setOf(`mkdir ssh scp sftp cp rsync ps nc nmap netstat lsof psql docker podman docker-compose kubectl`)
	// notBeforePrograms come before a host, a container or a file that is named after a program.
	notBeforePrograms = []string{"@", "--name ", "--name=", "-name ", " -h ", " -u ", "--host ", "ssh "}
	// loginPrograms have a subcommand "login".
	loginPrograms = []string{"docker ", "podman ", "nerdctl ", "buildah ", "skopeo ", "registry ", "oras ", "az ", "oc ", "cf "}
	// longFlags start like "-p" with a password attached.
	longFlags = setOf(`-port -print -prune -path -perm -pass -password -profile -project`)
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
		if !oneOf(byteAt(text, i-1), " \t\"'") || !isNameByte(byteAt(text, i+1)) {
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
	flag := text[i:skipAtMost(text, i, 32, isNameByte)]
	switch flag {
	case "-S", "-kS", "-Sk", "--stdin", "--password-stdin":
		if flag[1] == '-' || strings.Contains(text[max(0, i-24):i], "sudo ") {
			return pipedPassword(text, i, "")
		}
	}
	for _, f := range passwordFlags {
		end := i + len(flag)
		endsGroup := f.grouped && len(flag) <= 6 && allBytes(flag[1:], isLetter) && isBlank(byteAt(text, end)) &&
			f.flags["-"+flag[len(flag)-1:]]
		if !f.flags[flag] && !endsGroup {
			end = i + len("-p")
			if !f.flags[text[i:end]] || longFlags[flag] {
				continue
			}
		}
		start := nextArgument(text, end)
		if start == end && len(flag) > 2 && f.flags[flag] && byteAt(text, end) == '=' {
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
func followsProgram(text string, i int, programs set) bool {
	quoted := false
	for from := max(0, i-commandReach); i > from; {
		start := from + skipBack(text[from:], i-from, isNameByte)
		if start == i {
			i--
			quoted = quoted != oneOf(text[i], `"'`)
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
		case byteAt(text, i) == ':' || byteAt(text, i) == '/', hasSuffix(before, notBeforePrograms...):
		case word == "login" && !hasSuffix(before, loginPrograms...):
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

// endsCommand reports whether the byte at i parts two commands.
func endsCommand(text string, i int, quoted bool) bool {
	if lineBreak(text, i) > 0 {
		return !hasSuffix(text[:i], `\`, "\\\r", `\\r`, " `", " ^")
	}
	return !quoted && (oneOf(text[i], ";|") || strings.HasPrefix(text[i:], "&&"))
}
