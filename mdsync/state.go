package mdsync

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// What a sync keeps in the store is the folder's path, and ids, numbers and keyed hashes.
// It holds no memory's text or name, so a delete has nothing to take from it.
const (
	keyState = "sync-key"

	editions graph.ItemKind[int]     = "sync-edition" // a folder's newest
	records  graph.ItemKind[record]  = "sync-page"
	receipts graph.ItemKind[receipt] = "sync-receipt"

	receiptLife = 90 * 24 * time.Hour
)

// A record says what a page lists. It is stored before the file is written, and a
// file names its edition, so a line that a file never had is not taken for removed:
// not after a kill, nor when an editor saves an older copy.
type record struct {
	Folder  string            `json:"folder"`
	Page    string            `json:"page"`
	Name    string            `json:"name"` // the hash of the file's
	Edition int               `json:"edition"`
	Written int               `json:"written"` // the newest edition known to have reached the file
	Lines   map[string]listed `json:"lines"`
}

func (r record) id() string { return graph.Digest(r.Folder + r.Page) }

type listed struct {
	Since   int    `json:"s"` // the edition from which the page has had this wording
	Wording string `json:"w"`
}

// A receipt says what came of a change to one edition of a page. It is stored with
// that change's effect, so that the change counts once, however often it is read.
type receipt struct {
	ID      string    `json:"id"`
	Memory  string    `json:"memory"`
	Version int       `json:"version"`
	Wording string    `json:"wording"`
	At      time.Time `json:"at"`
}

// A key is a user's own, and makes every hash.
type key []byte

func (k key) hash(length int, of ...string) string {
	mac := hmac.New(sha256.New, k)
	mac.Write([]byte(strings.Join(of, "\x00")))
	return hex.EncodeToString(mac.Sum(nil))[:length]
}

func (k key) owner() string              { return k.hash(8, "owner") }
func (k key) wording(text string) string { return k.hash(8, "wording", words(text)) }
func (k key) page(of ...string) string   { return k.hash(16, of...) }
func (k key) part(of ...string) string   { return k.hash(8, of...) }
func (k key) name(file string) string    { return k.hash(16, "name", fold(file)) }

// seal shows that Hyphel wrote a marker. So a marker whose memory does not exist is
// known to be a deleted one's, and none can be made for a memory that was left out.
func (k key) seal(id string) string { return k.hash(6, "seal", id) }

func keyOf(ctx context.Context, store graph.Store, user string) (k key, err error) {
	err = store.View(ctx, user, func(r graph.Reader) (err error) {
		k, _, err = graph.Lookup(r.State(keyState))
		return err
	})
	if err != nil || len(k) > 0 {
		return k, err
	}
	k = key(rand.Text())
	return k, store.Update(ctx, user, func(w graph.Writer) error { return w.PutState(keyState, k) })
}

// A ledger is what the store knows of a folder.
type ledger struct {
	last     lastSync
	edition  int
	records  map[string]record
	receipts map[string]receipt // of every folder
}

func readLedger(r graph.Reader, folder string) (l ledger, err error) {
	l.records, l.receipts = map[string]record{}, map[string]receipt{}
	if l.last, _, err = lastSyncs.Get(r, graph.Digest(folder)); err != nil {
		return l, err
	}
	if l.edition, _, err = editions.Get(r, graph.Digest(folder)); err != nil {
		return l, err
	}
	err = records.Each(r, func(_ string, rec record) {
		if rec.Folder == folder {
			l.records[rec.Page] = rec
		}
	})
	if err != nil {
		return l, err
	}
	return l, receipts.Each(r, func(id string, rec receipt) { l.receipts[id] = rec })
}

// receiptID names a change to the edition of a page that its file has.
func (p *pass) receiptID(pg *page, change ...string) string {
	return p.key.hash(32, append(change, p.folderID, pg.key, strconv.Itoa(pg.edition))...)
}

func (p *pass) receipt(id, wording string) func(graph.Writer, graph.Memory) error {
	return func(w graph.Writer, m graph.Memory) error {
		return receipts.Put(w, id, receipt{id, m.ID, m.Version, wording, p.frame.Clock})
	}
}
