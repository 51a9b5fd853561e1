package corpus

import "strings"

// CompleteLast returns a query's terms with the last taken as unfinished: if no text
// has it, the commonest term that starts with it stands in, or else the stem that
// it starts with, as "run" does for "runni".
func (c *Corpus) CompleteLast(terms []string) []string {
	if len(terms) == 0 || len(c.PostingsOf(terms[len(terms)-1])) > 0 {
		return terms
	}
	typed, best := terms[len(terms)-1], ""
	for term, list := range c.Postings {
		if n := len(c.PostingsOf(best)); strings.HasPrefix(term, typed) && (len(*list) > n || len(*list) == n && term < best) {
			best = term
		}
	}
	for end := len(typed) - 1; best == "" && end >= max(3, len(typed)-3); end-- {
		if len(c.PostingsOf(typed[:end])) > 0 {
			best = typed[:end]
		}
	}
	if best == "" {
		return terms
	}
	return append(terms[:len(terms)-1:len(terms)-1], best)
}
