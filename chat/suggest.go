package chat

import "strings"

// suggestion names the command that was probably meant, if there is one.
func suggestion(typed string, commands []Command) string {
	if c, ok := nearest(strings.TrimPrefix(typed, "/"), commands, 2); ok {
		return "Did you mean " + c.Name + "? "
	}
	for _, c := range commands {
		if len(typed) > 2 && strings.HasPrefix(lastWord(c.Name), typed[1:]) {
			return "Did you mean " + c.Name + "? "
		}
	}
	return ""
}

func lastWord(name string) string { return name[strings.LastIndexAny(name, "/ ")+1:] }

// nearest returns the command whose last word is the fewest edits from a word.
func nearest(word string, commands []Command, most int) (best Command, found bool) {
	if len(word) > 40 {
		return best, false
	}
	most = min(most, len(word)/3)
	for _, c := range commands {
		if n := editDistance(word, lastWord(c.Name)); n <= most {
			best, found, most = c, true, n-1
		}
	}
	return best, found
}

// editDistance counts the letters to add, drop, change or swap to make one word another.
func editDistance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			if a[i-1] == b[j-1] {
				d[i][j] = d[i-1][j-1]
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}
