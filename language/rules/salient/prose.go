package salient

import (
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
)

var (
	// prompt starts a message that was written for a model, not by its user.
	prompt = lazy.Compile(`(?i)^(?:you are (?:an?|the|now) |you're an? \w+ (?:assistant|expert)|act as |your (?:task|role|job) is|system(?: prompt)?:|` +
		`#+ *(?:instructions?|system|role|task|rules|context)\b|this session is being continued|caveat:)`)
	// pasted starts a line from which on the words are someone else's.
	pasted = lazy.Compile(`(?i)^(?:dear \w[^.!?]{0,40},$|(?:from|subject|user|assistant|human): |-+ ?(?:original|forwarded) message|on .{5,80} wrote:|traceback \(|diff --git)`)
	// handover ends the user's own words, and announces a text to work on.
	handover = lazy.Compile(`(?i)\b(?:(?:translate|proofread|summari[sz]e|rewrite|rephrase|paraphrase|reword)\b[^.:!?]{0,60}(?::|[.?]?$)|` +
		`(?:fix|edit|check|review|improve|correct|polish|shorten|analy[sz]e|explain|read|reply to|respond to|think of|look at) (?:this|these|the following|my)\b[^.:!?]{0,40}:|` +
		`(?:here(?:'s|’s| is| are)|this is|below is) (?:the|an?|my|his|her|their|some|what)\b[^.:!?]{0,30}\b` +
		`(?:e-?mail|message|text|draft|letter|essay|article|post|review|story|log|output|transcript|paragraph|code|error|file|bio|prompt)s?\b[^.:!?]{0,30}:|` +
		`(?:wrote|writes|said|says|replied|reads):)`)
	// machine matches a line of code, data or a log, a heading, or a quotation.
	machine = lazy.Compile(`^(?:[>#$|{}\[<@+]|//|/\*|-- |\d{4}-\d\d-\d\d[T ]\d\d:|\d\d:\d\d:\d\d|(?:ERROR|WARN|WARNING|INFO|DEBUG|FATAL)\b)|[{}]$|\);$| := | => | == `)
	tag     = lazy.Compile(`^<([a-zA-Z][\w-]*)[^>]*>`)
	bullet  = lazy.Compile(`^(?:[-*•–]|\d{1,2}[.)]) +(?:\[ \] )?`)
)

// prose returns the lines that are the user's own words, trimmed.
func prose(text string) (lines []string) {
	if start := strings.TrimSpace(text); prompt.MatchString(start[:min(len(start), 100)]) {
		return nil
	}
	closer, room := "", maxProse
	for raw := range strings.Lines(text) {
		line := strings.TrimSpace(raw)
		if closer != "" {
			if strings.Contains(line, closer) {
				closer = ""
			}
			continue
		}
		if len(line) > room {
			line = strings.ToValidUTF8(line[:strings.LastIndexAny(line[:room], ".!?")+1], "")
			room = 0
		}
		room -= len(line)
		line, closer = beforeBlock(line)
		indented := (strings.HasPrefix(raw, "    ") || raw[0] == '\t') && !bullet.MatchString(line)
		if line != "" && !indented && !machine.MatchString(line) {
			if pasted.MatchString(line) {
				break
			}
			if at := handover.FindStringIndex(line); at != nil && !isTask(line[:at[0]]) {
				return append(lines, line[:at[0]]+"…?") // what led up to it is a request
			}
			lines = append(lines, line)
		}
		if room <= 0 {
			break
		}
	}
	return lines
}

// isTask reports whether the verb that follows is the user's to do, as in "I have
// to proofread the thesis".
func isTask(before string) bool {
	return strings.HasSuffix(before, " to ") && !strings.HasSuffix(before, "you to ")
}

// beforeBlock returns what precedes a fenced or tagged block that starts in a line,
// and the text that closes the block if the line does not.
func beforeBlock(line string) (before, closer string) {
	if m := tag.FindStringSubmatch(line); m != nil {
		if closer = "</" + m[1] + ">"; strings.Contains(line, closer) || strings.HasSuffix(m[0], "/>") {
			closer = ""
		}
		return "", closer
	}
	for _, fence := range []string{"```", "~~~", `"""`} {
		if before, _, found := strings.Cut(line, fence); found {
			if strings.Count(line, fence)%2 == 1 {
				closer = fence
			}
			return strings.TrimSpace(before), closer
		}
	}
	return line, ""
}
