package entities

import "time"

// A Span is the time that a phrase names.
type Span struct {
	From, To        time.Time
	Start, End      int
	Clock, Deadline bool
}

// Times returns every time phrase. It finds none yet.
func Times(string, time.Time) []Span { return nil }

// About returns the span that a text is about.
func About(string, time.Time) (Span, bool) { return Span{}, false }

// Asked returns the span that a query is about.
func Asked(string, time.Time) (Span, bool) { return Span{}, false }

// A Repeat is a recurring time.
type Repeat struct {
	Rule       string
	Start, End int
}

// Repeats returns the recurring time in a text. It finds none yet.
func Repeats(string) (Repeat, bool) { return Repeat{}, false }
