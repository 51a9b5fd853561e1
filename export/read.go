package export

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hyphel-memory/hyphel/graph"
)

// maxManifest is far more than a manifest needs.
const maxManifest = 1 << 20

func damaged(file, format string, args ...any) error {
	return graph.Errorf(graph.ErrInvalid, "%s: %s", file, fmt.Sprintf(format, args...))
}

// withText reads a file as UTF-8, whether or not an editor gave it a byte-order
// mark or saved it as UTF-16.
func withText(files fs.FS, name string, fn func(io.Reader) error) error {
	f, err := files.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return damaged(name, "is missing from the export")
	}
	if err != nil {
		return damaged(name, "cannot be read: %v", err)
	}
	defer f.Close()
	in := bufio.NewReader(f)
	unmarked := encoding.UTF8Validator
	if start, _ := in.Peek(2); len(start) == 2 && start[1] == 0 {
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	} else if len(start) == 2 && start[0] == 0 {
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	err = fn(transform.NewReader(in, unicode.BOMOverride(unmarked)))
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		return damaged(name, "is not UTF-8 or UTF-16 text; save it as UTF-8")
	}
	return err
}

func readManifest(files fs.FS) (m manifest, err error) {
	err = withText(files, ManifestFile, func(text io.Reader) error {
		return malformed(ManifestFile, "", json.NewDecoder(io.LimitReader(text, maxManifest)).Decode(&m))
	})
	switch {
	case err != nil:
		return m, err
	case m.Format != formatName || m.FormatVersion < 1:
		return m, damaged(ManifestFile, "is not the manifest of a Hyphel export")
	case m.FormatVersion > Format:
		return m, damaged(ManifestFile, "the export has format version %d, and this Hyphel reads up to %d; upgrade Hyphel", m.FormatVersion, Format)
	}
	return m, nil
}

// verify checks a file's text, so that other line endings and white space at
// its end do not count as damage.
func verify(files fs.FS, name string, want checksum) error {
	return withText(files, name, func(text io.Reader) error {
		sum, lines := sha256.New(), bufio.NewScanner(text)
		lines.Buffer(nil, 32*graph.MaxTurnBytes)
		for lines.Scan() {
			if line := bytes.TrimRight(lines.Bytes(), " \t\r"); len(line) > 0 {
				sum.Write(line)
				sum.Write([]byte{'\n'})
			}
		}
		if err := malformed(name, "", lines.Err()); err != nil {
			return err
		}
		if !strings.EqualFold(hex.EncodeToString(sum.Sum(nil)), want.SHA256) {
			return damaged(name, "does not match its checksum, so it was changed or damaged; if you edited it, import with --ignore-checksums")
		}
		return nil
	})
}

// embedded matches the Go types that encoding/json puts in a field's path.
var embedded = regexp.MustCompile(`[A-Z]\w*\.`)

// malformed blames a file for an error in reading it.
func malformed(file, where string, err error) error {
	var wrongType *json.UnmarshalTypeError
	switch {
	case err == nil || errors.Is(err, encoding.ErrInvalidUTF8):
		return err
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return damaged(file, "%sends too soon", where)
	case errors.As(err, &wrongType):
		return damaged(file, "%s%s has the wrong type", where, embedded.ReplaceAllString(wrongType.Field, ""))
	case errors.As(err, new(*time.ParseError)):
		return damaged(file, "%sa time must be in RFC 3339, such as 2026-03-01T09:00:00Z", where)
	case errors.As(err, new(*json.SyntaxError)):
		return damaged(file, "%sis not valid JSON: %v", where, err)
	}
	return damaged(file, "%s%v", where, err)
}

// each calls fn for the records of one list of a file, holding one at a time.
func each[T any](files fs.FS, name, key string, fn func(T) error) error {
	return withText(files, name, func(text io.Reader) error {
		in := json.NewDecoder(text)
		if err := seek(in, key); err != nil {
			return malformed(name, "", err)
		}
		for n := 0; in.More(); n++ {
			where := fmt.Sprintf("%s[%d]: ", key, n)
			var record T
			if err := in.Decode(&record); err != nil {
				return malformed(name, where, err)
			}
			if err := fn(record); err != nil {
				return fmt.Errorf("%s: %s%w", name, where, err)
			}
		}
		return malformed(name, "", finish(in))
	})
}

// finish reads the end of a list, and if that is the file's last, the end of the
// file. Whatever was pasted after it would otherwise be passed over in silence.
func finish(in *json.Decoder) error {
	if _, err := in.Token(); err != nil || in.More() {
		return err
	}
	if _, err := in.Token(); err != nil {
		return err
	}
	_, err := in.Token()
	if errors.Is(err, io.EOF) {
		return nil
	}
	return cmp.Or(err, errors.New("goes on after its closing brace; put all the records in one list"))
}

// seek reads up to the first item of the list under a top-level key.
func seek(in *json.Decoder, key string) error {
	for depth, isKey := 0, false; ; {
		token, err := in.Token()
		switch {
		case err != nil:
			return err
		case isKey && token == json.Delim('['):
			return nil
		case token == json.Delim('{') || token == json.Delim('['):
			depth++
		case token == json.Delim('}') || token == json.Delim(']'):
			depth--
		}
		if depth == 0 {
			return fmt.Errorf("has no list called %q", key)
		}
		isKey = depth == 1 && token == key
	}
}

func eachMemory(files fs.FS, fn func(memory) error) error {
	for _, name := range memoryFiles() {
		if err := each(files, name, "memories", fn); err != nil {
			return err
		}
	}
	return nil
}
