package chat

import "strings"

const (
	thinkOpen  = "<think>"
	thinkClose = "</think>"
)

// A thoughtFilter passes a stream on without the reasoning that some models
// open it with, and without white space at either end.
type thoughtFilter struct {
	emit  func(string)
	held  string
	begun bool
}

func (f *thoughtFilter) write(piece string) {
	f.held += piece
	for !f.begun {
		f.held = strings.TrimLeft(f.held, " \t\r\n")
		if strings.HasPrefix(thinkOpen, f.held) {
			return
		}
		if f.begun = !strings.HasPrefix(f.held, thinkOpen); !f.begun {
			_, rest, closed := strings.Cut(f.held, thinkClose)
			if !closed { // only its end can still matter
				f.held = thinkOpen + f.held[max(len(thinkOpen), len(f.held)-len(thinkClose)):]
				return
			}
			f.held = rest
		}
	}
	if text := strings.TrimRight(f.held, " \t\r\n"); text != "" {
		f.emit(text)
		f.held = f.held[len(text):]
	}
}

// flush passes on a start that only looked like a tag.
func (f *thoughtFilter) flush() {
	if !f.begun && f.held != "" && !strings.HasPrefix(f.held, thinkOpen) {
		f.emit(f.held)
	}
}
