package badgerstore

import (
	"crypto/sha256"
	"encoding/binary"
	"strings"
)

// The key layout. #x is 16 bytes of x's SHA-256, so that no key holds a name or
// a text. An id ends in a zero byte, and a number is 8 bytes, big-endian.
//
//	!purge            a purge is due
//	u #user           the user's name
//	g #user TABLE …   the user's graph, in the tables below
const (
	purgeDueKey = "!purge"
	usersPrefix = "u"
	graphPrefix = "g"

	memories       = "m" // id                    → JSON
	versions       = "v" // id, version           → JSON
	memoryKeys     = "M" // #key, id
	mentions       = "n" // entity id, memory id
	links          = "l" // id                    → JSON
	linkEnds       = "L" // memory id, id
	entities       = "e" // id                    → JSON
	entityKeys     = "E" // #key, id
	relations      = "r" // id                    → JSON
	relationEnds   = "R" // entity or memory id, id
	conversations  = "c" // #id                   → JSON
	turns          = "t" // #conversation, position → JSON
	turnPlaces     = "T" // id                    → the turn's key in the table above
	turnQuotes     = "q" // memory id, turn id
	items          = "i" // kind, a space, id     → JSON
	itemNeeds      = "I" // needed id, kind, a space, id
	vectors        = "x" // id, text digest       → model, a zero byte, the values
	states         = "s" // #key                  → the key, a zero byte, the value
	changes        = "g" // seq                   → type, a space, id
	changeHead     = "G" //                       → the newest seq
	maxIDKeyLength = 64
)

func hashed(text string) string {
	sum := sha256.Sum256([]byte(text))
	return string(sum[:16])
}

// idKey makes any string safe to look up as an id.
func idKey(id string) string {
	if len(id) > maxIDKeyLength || strings.Contains(id, "\x00") {
		return "\xff" + hashed(id) + "\x00"
	}
	return id + "\x00"
}

func numberKey[N int | uint64](n N) string {
	return string(binary.BigEndian.AppendUint64(nil, uint64(n)))
}
