package secrets

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// A language holds the words with which its speakers give a password.
type language struct {
	labels string // "password", parted by commas; a short ending may follow
	links  string // "is"
	// ambiguous marks labels that have other meanings. A plain word is never taken for their value.
	ambiguous bool
}

var languages = []language{
	{labels: "passwort,kennwort,passwörter,wlan-schlüssel", links: "ist lautet war heißt heisst"},
	{labels: "mot de passe,mdp ", links: "est c'est c’est était sera"},
	{labels: "contraseña,contrasena,contrasenya", links: "es era será és"},
	{labels: "clave", links: "es era será", ambiguous: true},
	{labels: "senha,palavra-passe,palavra passe", links: "é eh era será"},
	{labels: "parola d'ordine,parola d’ordine,parola d'accesso", links: "è e' é era"},
	{labels: "wachtwoord,paswoord", links: "is was luidt wordt"},
	{labels: "lösenord,losenord,passord,adgangskode,kodeord,lykilorð", links: "är er var"},
	{labels: "salasana", links: "on oli"},
	{labels: "hasło,haslo", links: "to jest brzmi"},
	{labels: "heslo", links: "je zní bylo"},
	{labels: "пароль,парол", links: "это це є был був будет такой такий"},
	{labels: "şifre,sifre,parolam,parolası", links: "şu şudur", ambiguous: true},
	{labels: "كلمة المرور,كلمة السر,كلمة مرور,كلمة سر,الرقم السري,باسورد", links: "هي هو"},
	{labels: "पासवर्ड", links: "है"},
	{labels: "kata sandi,sandi saya,sandiku,sandinya,passwordnya,passwordku,password saya", links: "adalah ialah yaitu"},
	{labels: "mật khẩu,mat khau", links: "là la"},
	{labels: "密码,密碼,口令,パスワード,暗証番号,비밀번호,비번,패스워드,암호"},
	{labels: borrowedLabel, links: "è e' é ist lautet est es là adalah hai"},
}

// borrowedLabel is English, so only a foreign word for "is" ties it to a value here.
const borrowedLabel = "password"

var (
	// foreignHedges may come between "is" and the password: "now", "simply".
	foreignHedges = token.NewSet(`jetzt nun übrigens einfach immer noch maintenant désormais toujours ahora agora ora adesso
		nu nå nyt teraz teď nyní теперь тепер сейчас sekarang`)
	// foreignPrepositions come before the name of what a password is for.
	foreignPrepositions = token.NewSet(`für von vom bei in im zum zur de du pour sur dans para del en do da no di per su voor
		van op för for til till på i dla w pro k v от для к в від до у untuk của cho`)
	// changeWords come before a new password: "auf … geändert".
	changeWords = token.NewSet(`auf naar на`)
	// possessives make a password the speaker's own.
	possessives = token.NewSet(`mein unser mon notre mi nuestra minha nossa mia nostra mijn ons mitt mit min vårt moje nasze naše`)
	// foreignCopulas tie "PIN", which most languages use, to its digits.
	foreignCopulas = token.NewSet(`ist lautet est es é è är er je adalah là`)
	// describingStarts and describingEnds mark what is said about a password: "expired", "wrong", "too short".
	describingStarts = strings.Fields(`abgel verg falsch richtig sicher unsicher schwach stark geheim kaputt korrekt
		gesp geae gesetzt gehackt geleakt bekannt unbek schlecht schwer kompl pflicht optional anders egal weg
		requis inconnu expir incorr correct faible simple compl perdu invalid valid mauvais oubli bloq diff robust oblig secret
		segur insegur debil fuerte facil dificil nuev correta fraca forte fragil errad antig mesma misma
		scadut sbagl debole sicur sempl nuov vecchi corrett lung segret uguale
		opge verl verk verge onjuist onveilig veilig geheim sterk zwak gewijz verander ongeld geldig hetzelf moeil
		utg utl udl glem svag svak stark sterk felakt forkert hemlig hemmel ugyld ogilt enkel ander
		vanhen heikko vahva unoht salai niepr popraw slab siln trudn proste tajn bezpe nespr spatn neplat stejn
		kedal kadal salah lemah benar rahasia terlalu berbeda panjang pendek`)
	describingEnds = strings.Fields(`ig lich isch bar iert los ado ada ido ida ato ata uto uta ito ita able ible ibile
		ivel ente ante ique aire ario aria orio oria ivo iva oso osa erd lijk baar ligt igt eret rat ane wne lne tne zne dne bne nie ttu tty`)
)

// A spelling is one way of writing a language's label.
type spelling struct {
	text      string
	links     token.Set
	ambiguous bool
}

// spellingsByHash holds the labels in lower case, with a capital and in
// capitals, under the hash of their first four bytes.
var spellingsByHash = func() (index [1 << spellingHashBits][]spelling) {
	for _, l := range languages {
		links := token.NewSet(l.links)
		for lower := range strings.SplitSeq(l.labels, ",") {
			first, size := utf8.DecodeRuneInString(lower)
			for text := range (token.Set{lower: true, string(unicode.ToUpper(first)) + lower[size:]: true, strings.ToUpper(lower): true}) {
				h := spellingHash(text)
				index[h] = append(index[h], spelling{text, links, l.ambiguous})
			}
		}
	}
	return index
}()

const spellingHashBits = 11

// spellingHash hashes the first four bytes of s.
func spellingHash(s string) uint32 {
	return (uint32(s[3])<<24 | uint32(s[2])<<16 | uint32(s[1])<<8 | uint32(s[0])) * 0x9e3779b1 >> (32 - spellingHashBits)
}
