package main

import (
	"cmp"

	"github.com/hyphel-memory/hyphel/learn/erase"
)

// mostExcerpts is how many passages a list shows. --json has more.
const mostExcerpts = 20

// printCopies says what a delete will take with it, or once done, what it took and what it left.
func (a *app) printCopies(c erase.Copies, done bool) {
	verb := "Also to remove:"
	if done {
		verb = "Also removed:"
	}
	if n := len(c.Removed); n > 0 {
		a.printf("%s %s of conversations\n", verb, count(n, "passage", "passages"))
	}
	if len(c.Removed) > 0 && !done { // afterwards, printing them would make one more copy
		a.printExcerpts(c.Removed)
		a.printf("    (--keep-turns keeps them)\n")
	}
	if c.Proposals+c.Notes > 0 {
		a.printf("%s %s and %s\n", verb, count(c.Proposals, "proposal", "proposals"), count(c.Notes, "note", "notes"))
	}
	for _, folder := range c.Folders {
		if folder.Problem == "" {
			a.printf("%s its lines in %s\n", verb, folder.Dir)
		} else {
			a.printf("Out of reach: %s: %s\n", cmp.Or(folder.Dir, "a synced folder"), folder.Problem)
		}
	}
	if len(c.Withheld) > 0 {
		a.printf("Kept, and withheld from assistants, since it may say the same:\n")
		a.printExcerpts(c.Withheld)
		a.printf("    (to delete a whole turn: hyphel forget --turn ID)\n")
	}
}

func (a *app) printExcerpts(excerpts []erase.Excerpt) {
	for _, e := range excerpts[:min(len(excerpts), mostExcerpts)] {
		a.printf("  %s: %s\n    %s · in %s\n", e.Role, excerpt(e.Text), e.Turn, e.Conversation)
	}
	if more := len(excerpts) - mostExcerpts; more > 0 {
		a.printf("  and %d more\n", more)
	}
}
