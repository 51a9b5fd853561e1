package importer

import (
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/learn/conversation"
)

const (
	whatsApp = "whatsapp"
	// systemMark starts, on an iPhone, what WhatsApp itself put in a chat.
	systemMark = "\u200e"
)

var (
	// whatsAppLine matches the start of a message: "14/03/2024, 15:30 - " from Android, and
	// "[14/03/2024, 15:30:12] " from an iPhone.
	whatsAppLine = regexp.MustCompile(`(?i)^[\x{200e}\x{200f}]*\[?(\d{1,4}[./-]\d{1,2}[./-]\d{1,4}),?\s(\d{1,2})[:.](\d\d)(?:[:.](\d\d))?` +
		`(?:[\s\x{202f}\x{a0}]?([ap])\.?[\s\x{202f}\x{a0}]?m\.?)?(?:\] | [-–] )`)
	whatsAppSpeaker = regexp.MustCompile(`^([^:"“]{1,60}):(?: |$)`)
	notTyped        = regexp.MustCompile(`^(?:<[^<>]{1,40}>|null|This message was deleted\.?|You deleted this message\.?|\S+\.\w{3,4} \(file attached\))$`)
	editedNote      = regexp.MustCompile(`\s*\x{200e}?<This message was edited>$`)
)

// isWhatsApp reports whether a text is a chat that WhatsApp exported: it starts as one and someone
// speaks, or people speak on a third of its lines.
func isWhatsApp(head string) bool {
	head = strings.TrimSpace(strings.ReplaceAll(head, "\u00a0", " "))
	lines, spoken := 0, 0
	for line := range strings.Lines(head) {
		lines++
		if start := whatsAppLine.FindString(line); start != "" && whatsAppSpeaker.MatchString(line[len(start):]) {
			spoken++
		}
	}
	return spoken > 0 && whatsAppLine.MatchString(head) || spoken > 1 && 3*spoken >= lines
}

// A whatsAppMessage is a line that starts with a time, and the lines up to the next.
type whatsAppMessage struct {
	line       int
	sent, text string
}

func (r *reader) readWhatsApp() error {
	dates, days, speakers := r.calendar(), map[string]bool{}, []string{}
	err := r.open(false, func(text io.Reader) error {
		return eachWhatsAppMessage(text, func(int, error) {}, func(m whatsAppMessage) {
			date, _, _ := strings.Cut(m.sent, " ")
			if !days[date] {
				days[date] = true
				dates.notice(date)
			}
			if u, ok := m.utterance(); ok && len(speakers) < 4 && !slices.Contains(speakers, u.Speaker) {
				speakers = append(speakers, u.Speaker)
			}
		})
	})
	if err != nil {
		return err
	}
	for date := range days { // half of a chat is worse than a question
		if _, problem := dates.parse(date); problem == ambiguousDate {
			return errors.New("has dates that " + problem)
		}
	}
	title := strings.TrimSuffix(path.Base(r.file.Name), ".txt")
	if strings.Contains(strings.ToLower(title), "chat") {
		r.withoutMemories[tail(r.file.Name)] = true
	}
	if !strings.Contains(title, "WhatsApp") {
		title = "WhatsApp chat of " + strings.Join(speakers, ", ")
	}
	var all chats
	defer r.endChats(&all)
	r.sink.Reading(whatsApp)
	return r.open(true, func(text io.Reader) error {
		return eachWhatsAppMessage(text, r.skip, func(m whatsAppMessage) {
			u, ok := m.utterance()
			if !ok {
				return
			}
			if u.SaidAt, err = dates.read("date", m.sent); err != nil {
				r.skip(m.line, err)
				return
			}
			r.addTurn(&all, "", m.line, u, func() intake.ImportedConversation { return intake.ImportedConversation{Title: title, Agent: whatsApp} })
		})
	})
}

// utterance is not ok for a notice of WhatsApp's, an attachment, or a deleted message.
func (m whatsAppMessage) utterance() (u conversation.Utterance, ok bool) {
	who := whatsAppSpeaker.FindStringSubmatch(m.text)
	if who == nil {
		return u, false
	}
	text := editedNote.ReplaceAllString(strings.TrimSpace(m.text[len(who[0]):]), "")
	if first, caption, _ := strings.Cut(text, "\n"); strings.HasPrefix(first, systemMark) || notTyped.MatchString(first) {
		text = caption
	}
	text, _, _ = strings.Cut(text, " "+systemMark+"<attached: ")
	speaker := strings.Trim(who[1], "~ \u00a0\u202f\u200e\u202a\u202c")
	return conversation.Utterance{Role: graph.RoleUser, Speaker: speaker, Content: text}, strings.TrimSpace(text) != ""
}

func eachWhatsAppMessage(text io.Reader, skip func(int, error), fn func(whatsAppMessage)) error {
	var m whatsAppMessage
	var body strings.Builder
	for in := newLines(text); ; {
		line, err := in.next()
		if errors.Is(err, errLongLine) {
			skip(in.number, err)
			continue
		}
		line = strings.TrimRight(strings.ReplaceAll(line, "\u00a0", " "), " ")
		start := whatsAppLine.FindStringSubmatch(line)
		if start == nil && err == nil {
			if m.sent == "" && hasWords(line) {
				skip(in.number, errors.New("comes before the first message of the chat"))
			}
			body.WriteString("\n" + line)
			continue
		}
		if m.text = body.String(); m.sent != "" {
			fn(m)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		m = whatsAppMessage{line: in.number, sent: strings.TrimSuffix(start[1]+" "+start[2]+":"+start[3]+":"+start[4], ":")}
		if start[5] != "" {
			m.sent += " " + start[5] + "m"
		}
		body.Reset()
		body.WriteString(line[len(start[0]):])
	}
}
