package textfile_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/hyphel-memory/hyphel/internal/textfile"
)

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8": "Zoë\nb", "with a mark": "\xef\xbb\xbfZoë\r\nb", "old Mac": "Zoë\rb", "Windows-1252": "Zo\xeb\r\nb",
		"UTF-16LE": "\xff\xfeZ\x00o\x00\xeb\x00\n\x00b\x00", "UTF-16BE": "\xfe\xff\x00Z\x00o\x00\xeb\x00\n\x00b",
		"UTF-16LE, no mark": "Z\x00o\x00\xeb\x00\n\x00b\x00", "UTF-16BE, no mark": "\x00Z\x00o\x00\xeb\x00\n\x00b",
	} {
		if got := textfile.Decode([]byte(saved)); got != "Zoë\nb" {
			t.Errorf("%s: got %q", name, got)
		}
		r := textfile.NewReader(iotest.OneByteReader(strings.NewReader(saved)))
		if got, err := io.ReadAll(r); string(got) != "Zoë\nb" || err != nil || r.Guessed() != (name == "Windows-1252") {
			t.Errorf("%s, as a stream: got %q, %v, guessed %v", name, got, err, r.Guessed())
		}
	}
}
