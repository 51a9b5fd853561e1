package compare

import "strings"

// A scale is a list of values, of which a thing has one at a time. A slash joins
// words for the same value.
type scale []string

// states exclude each other when said of one subject.
var states = scalesOf(`
	open/reopened/unresolved closed/resolved/fixed/done/merged/solved/filled
	enabled/on/activated disabled/off/deactivated
	online/restored/operational/running/live offline/down/unavailable
	broken/faulty/leaking fixed/repaired/working/mended
	passing/green failing/red
	active/ongoing/resumed/underway/unblocked paused/suspended/frozen/blocked/stalled cancelled/abandoned finished/completed/done/shipped archived/inactive/deprecated
	pending/draft approved/accepted/signed/confirmed/published rejected/denied/declined
	alpha beta stable/released
	public private
	required/mandatory/compulsory optional
	locked unlocked
	paid unpaid/overdue/outstanding
	valid/renewed expired
	available/vacant soldout/occupied/booked/unavailable
	empty full
	true false
	healthy/recovered sick/ill/injured/unwell
	alive dead
	vegetarian vegan pescatarian omnivore/carnivore
	keto paleo vegan
	beginner/novice intermediate advanced/expert/fluent
	nightowl earlybird
	fulltime parttime
	remote/remotely onsite/office hybrid
	employed unemployed retired
	junior senior principal
	freshman sophomore junior senior
	dark light
	tabs spaces
	short long
	formal casual/informal
	metric imperial
	celsius fahrenheit
	window aisle
	morning afternoon evening/night
	hourly daily/nightly weekly fortnightly monthly quarterly yearly/annual
	low medium high critical
	small medium large
	debug info warn/warning error
	free paid/premium
	manual/manually automatic/automatically/automated
	early late
	lefthanded righthanded
	renter/rent owner/homeowner
	red orange yellow green blue purple pink brown black white grey/gray blonde/blond silver teal`)

// rivals are things of one kind. A person may have several, but prefers one, and
// switches from one to another.
var rivals = scalesOf(`
	vim neovim emacs helix zed vscode/code sublime intellij pycharm cursor nano
	windows linux macos/mac ubuntu fedora debian arch nixos
	iphone/ios android pixel samsung/galaxy
	macbook/mac thinkpad dell chromebook surface pc
	chrome firefox safari edge brave
	bash zsh fish powershell
	postgres mysql sqlite mongodb mariadb oracle dynamodb cassandra
	python go/golang rust java kotlin javascript typescript ruby php swift scala elixir c# c++
	react vue angular svelte
	npm yarn pnpm bun
	pip poetry uv conda
	jest vitest mocha
	aws azure gcp heroku vercel netlify digitalocean hetzner cloudflare
	jenkins circleci github gitlab bitbucket travis buildkite
	jira linear trello asana
	notion obsidian evernote onenote logseq
	slack teams discord zoom email phone/call text/sms whatsapp signal telegram
	spotify tidal deezer
	tea coffee/espresso/latte matcha
	beer wine cider
	oat soy almond dairy
	bus train/rail bike/cycle car/drive tram subway/metro/tube foot/walk plane/fly scooter
	cash card cheque
	cat dog
	english spanish french german portuguese italian dutch japanese chinese/mandarin korean russian polish arabic hindi`)

// families maps the name of a kind to some things of that kind.
var families = map[string]set{
	"linux":   stems(`ubuntu fedora debian arch nixos mint alpine centos rhel`),
	"android": stems(`pixel samsung galaxy oneplus`),
	"pc":      stems(`thinkpad dell surface windows`),
	"sql":     stems(`postgres mysql sqlite mariadb oracle`),
	"nosql":   stems(`mongodb dynamodb cassandra redis`),
}

// scales maps a term to its place on each scale that has it.
type scales map[string][]step

type step struct {
	scale *scale
	value int
}

func scalesOf(table string) scales {
	all := scales{}
	for line := range strings.Lines(table) {
		s := scale(strings.Fields(line))
		for i, value := range s {
			for w := range strings.SplitSeq(value, "/") {
				all[termOf(w)] = append(all[termOf(w)], step{&s, i})
			}
		}
	}
	return all
}

// relate reports whether two terms are on one scale, and whether at one value of it.
func (s scales) relate(a, b string) (related, equal bool) {
	for _, x := range s[a] {
		for _, y := range s[b] {
			if x.scale == y.scale {
				related, equal = true, equal || x.value == y.value
			}
		}
	}
	return related, equal
}

// oppose reports whether two terms are different values of one scale.
func (s scales) oppose(a, b string) bool {
	related, equal := s.relate(a, b)
	return related && !equal
}

// divide reports whether a word of one phrase opposes a word of the other.
func (s scales) divide(p, q phrase) bool {
	return p.some(func(a word) bool { return q.some(func(b word) bool { return s.oppose(a.term, b.term) }) })
}

// others returns the words for the values that a term excludes.
func (s scales) others(term string) []string {
	var words []string
	for _, at := range s[term] {
		for i, value := range *at.scale {
			if i != at.value {
				words = append(words, strings.Split(value, "/")...)
			}
		}
	}
	return words
}
