package item

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/markdown"
)

// maxLabelWords is the most words of a line that only names what follows it.
const maxLabelWords = 4

var (
	emphasised = lazy.Compile(`^(?:[^\pL\pN\s*_>|-]+ )?(?:\*{1,3}[^*\s][^*]*\*{1,3}|_{1,2}[^_\s][^_]*_{1,2}|<u>[^<]+</u>|<b>[^<]+</b>|(?:<details>)?<summary>.+</summary>):?$`)
	// sectionTag matches a line such as <style_guide> or </style_guide>, which prompts use for a heading.
	sectionTag = lazy.Compile(`^<(/?)([a-z]+(?:[_-][a-z]+)+|rules|instructions|constraints|guidelines|context|examples?|never|always|avoid|forbidden)>$`)
	// announces matches a sentence that is about the list below it.
	announces   = lazy.Compile(`(?i)[:：][*_]*$|\b(?:the following|as follows|below|these)\b[^.!?]*[.!]?$`)
	day         = lazy.Compile(`^\d{4}-\d\d(?:-\d\d)?$`)
	sentenceEnd = lazy.Compile(`[.!?。][*_]*$`)
)

// at returns a block, or past the end, a rule under no heading.
func at(blocks []*markdown.Block, i int) *markdown.Block {
	if i < len(blocks) {
		return blocks[i]
	}
	return &markdown.Block{Kind: markdown.Rule}
}

func isList(b *markdown.Block) bool { return b.Kind == markdown.Item || b.Kind == markdown.TableHeader }

// isCaption reports whether a paragraph is a heading in all but its markup.
func isCaption(b, next, afterNext *markdown.Block) bool {
	if b.Line != b.End || len(b.Text) > maxLabelBytes {
		return false
	}
	words, isSentence := len(strings.Fields(b.Text)), sentenceEnd.MatchString(b.Text) || namesOwner.MatchString(b.Text)
	switch {
	case next.Kind == markdown.Rule: // people also put "---" between paragraphs
		isUnderline := next.Line == b.End+1 && next.Text[0] == '-' && afterNext.Line > 0 && afterNext.Kind != markdown.Rule
		return isUnderline && !isSentence && words <= 2*maxLabelWords && (len(next.Text) > len("---") || isList(afterNext) || isBan(b.Text) && words <= maxLabelWords)
	case next.Kind == markdown.Heading || next.Kind == markdown.Comment:
		return false
	case isList(next):
		return !isSentence && (emphasised.MatchString(b.Text) || isShortLabel(b.Text))
	}
	return !isSentence && emphasised.MatchString(b.Text) && words <= maxLabelWords && !emphasised.MatchString(next.Text) && !strings.Contains(b.Text, ": ")
}

// isGroupCaption reports whether a line in bold is over other captions, if the next block is one:
// "**Don't:**" over "**Tests**", or "**Tests**" over "Unit tests:".
func isGroupCaption(b, next *markdown.Block) bool {
	return next.Kind == markdown.Paragraph && emphasised.MatchString(b.Text) && isShortLabel(b.Text) &&
		(endsInColon(b.Text) || isBan(b.Text) || !emphasised.MatchString(next.Text))
}

func endsInColon(text string) bool { return strings.HasSuffix(strings.TrimRight(text, "*_"), ":") }

// splitAtCaptions makes a block of its own of each section's tag in a paragraph. In a paragraph that
// opens with a short line in bold, it does so for such lines too.
func splitAtCaptions(blocks []*markdown.Block) (split []*markdown.Block) {
	for _, b := range blocks {
		if b.Kind != markdown.Paragraph || b.Parent != nil || b.Line == b.End {
			split = append(split, b)
			continue
		}
		lines := strings.Split(b.Source, "\n")
		isBold := func(line string) bool { return isShortLabel(line) && emphasised.MatchString(strings.TrimSpace(line)) }
		opensInBold := isBold(lines[0])
		isCaptionLine := func(line string) bool { return sectionTag.MatchString(line) || opensInBold && isBold(line) }
		if !opensInBold && !sectionTag.MatchString(lines[0]) && !sectionTag.MatchString(lines[len(lines)-1]) {
			split = append(split, b)
			continue
		}
		for start, end := 0, 1; start < len(lines); start, end = end, end+1 {
			for !isCaptionLine(lines[start]) && end < len(lines) && !isCaptionLine(lines[end]) {
				end++
			}
			source := strings.Join(lines[start:end], "\n")
			split = append(split, &markdown.Block{Line: b.Line + start, End: b.Line + end - 1, Source: source, Text: strings.TrimSpace(source), Headings: b.Headings})
		}
	}
	return split
}

// introduces reports whether a paragraph is about the block after it, which is a list or a table.
func introduces(b, next *markdown.Block) bool {
	if !isList(next) {
		return false
	}
	line := lastLine(b.Text)
	runsOn := !sentenceEnd.MatchString(line) && (next.Line == b.End+1 && next.Kind == markdown.Item || isBan(line))
	return runsOn || announces.MatchString(line) || emphasised.MatchString(line)
}

// isFooter reports whether the blocks that follow a rule are a document's last few paragraphs.
func isFooter(rest []*markdown.Block) bool {
	const mostParagraphs = 3
	return len(rest) <= mostParagraphs && !slices.ContainsFunc(rest, func(b *markdown.Block) bool { return b.Kind != markdown.Paragraph })
}

func isShortLabel(text string) bool {
	return len(text) <= maxLabelBytes && len(strings.Fields(text)) <= maxLabelWords && !sentenceEnd.MatchString(text) &&
		!namesOwner.MatchString(text) && !strings.Contains(strings.ReplaceAll(text, "*", ""), ": ")
}

// labelled returns an item's text, after its [label] if that dismisses it or is a date.
func labelled(b *markdown.Block) string {
	if isBan(b.Label) || day.MatchString(b.Label) {
		return "[" + b.Label + "] " + b.Text
	}
	return b.Text
}

func lastLine(text string) string {
	return strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:])
}

// lastSentence returns the end of a paragraph that introduces a list: all of it if that fits a label.
func lastSentence(text string) string {
	if line := lastLine(text); emphasised.MatchString(line) {
		return line
	}
	if i := strings.LastIndex(text, ". "); i >= 0 && len(text) > maxLabelBytes {
		return text[i+2:]
	}
	return text
}
