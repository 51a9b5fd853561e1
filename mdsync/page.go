package mdsync

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

// A page is a file of Hyphel's: one that is there, or was, or is to be.
type page struct {
	key    string
	record record

	file    *file // nil if there is none
	doc     document
	edition int // the file's, or 0 if it has no stamp of this folder's

	has     map[string]bool // the memories that it has a line for
	changed bool            // a change to this edition has a receipt
	damaged bool            // missing, emptied or cut short
	held    bool            // damaged, and waiting for an answer

	name  string
	parts []part // none if it has nothing to show
	goes  bool   // and nobody wrote in it either
}

func (p *pass) page(key string) *page {
	if p.pages[key] == nil {
		p.pages[key] = &page{key: key, record: p.records[key], has: map[string]bool{}}
	}
	return p.pages[key]
}

// sorted lists the pages with MEMORY.md first, and then by name.
func (p *pass) sorted() []*page {
	return slices.SortedFunc(maps.Values(p.pages), func(a, b *page) int {
		return cmp.Or(strings.Compare(a.path(), b.path()), strings.Compare(a.key, b.key))
	})
}

func (pg *page) path() string {
	if pg.file != nil {
		return pg.file.name
	}
	return pg.name
}

// listed returns the memories that a page is to have a line for. One may be in it twice.
func (pg *page) listed() (all []*entry) {
	for _, part := range pg.parts {
		all = append(all, part.memories...)
	}
	for _, b := range pg.doc.blocks {
		if b.stays != nil {
			all = append(all, b.stays)
		}
	}
	return all
}

// findPages tells Hyphel's files from the others, by their stamps or else by their
// names. It fails before anything has changed if the folder is not this graph's.
func (p *pass) findPages(files []*file) error {
	p.pages, p.names = map[string]*page{}, namer{}
	index, named := p.key.page("index"), map[string]string{}
	for key, rec := range p.records {
		if p.page(key); rec.Written > 0 {
			named[rec.Name] = key
		}
	}
	named[p.key.name(indexFile)] = index
	// Of a page and its copy, the page is the one with the known name.
	known := func(f *file) int { return min(1, len(named[p.key.name(f.name)])) }
	slices.SortStableFunc(files, func(a, b *file) int { return known(b) - known(a) })

	for _, f := range files {
		key, doc := "", document{}
		if f.isMarkdown() {
			if err := p.dir.read(f); err != nil && known(f) > 0 {
				return unusable(err)
			}
			if key = named[p.key.name(f.name)]; key != "" || strings.Contains(f.text, "<!-- hyphel page ") {
				var err error
				if doc, err = parse(f.text); err != nil {
					return unusable(fmt.Errorf("%s %w", f.name, err))
				}
			}
		}
		ours := doc.stamp.folder == p.folderID
		switch {
		case doc.stamp == stamp{}:
		case doc.stamp.owner != p.key.owner():
			return graph.Errorf(graph.ErrConflict, "dir: %s was written for another user or another store, so nothing was synced; choose another folder, or name that user", f.name)
		case ours && doc.stamp.edition > p.edition:
			return graph.Errorf(graph.ErrConflict, "dir: %s is newer than the store, as after restoring a backup, so nothing was synced; import the folder, and sync to another", f.name)
		case f.name != indexFile:
			key = doc.stamp.page
		}
		if key != "" && (p.page(key).file != nil || key == index && f.name != indexFile) {
			p.notice(f.name, 0, "it is a copy of another page, and is not kept in step")
			key = ""
		}
		if p.names.note(f.name, key); key != "" {
			pg := p.page(key)
			if pg.file, pg.doc = f, doc; ours && doc.stamp.page == key {
				pg.edition = doc.stamp.edition
			}
		}
	}
	return nil
}
