package graph

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/oklog/ulid/v2"
)

// NewID returns an opaque id. Ids made later by one process sort later.
func NewID() string {
	return strings.ToLower(ulid.Make().String())
}

// ValidID reports whether id has the form that [NewID] gives.
func ValidID(id string) bool {
	_, err := ulid.ParseStrict(id)
	return err == nil && id == strings.ToLower(id)
}

// DeriveID returns the id that a copy of a record has for another user. It is
// the same every time, and sorts like the original to the millisecond.
func DeriveID(id, user string) string {
	parsed, err := ulid.ParseStrict(id)
	if err != nil {
		return id
	}
	// The last bytes stay, since they order the ids of one millisecond.
	mask := sha256.Sum256([]byte(user))
	for i := 6; i < 10; i++ {
		parsed[i] ^= mask[i]
	}
	return strings.ToLower(parsed.String())
}

// Digest names a text without holding it.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}
