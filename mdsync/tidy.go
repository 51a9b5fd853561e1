package mdsync

import (
	"context"
	"maps"
	"os"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn/erase"
	"github.com/hyphel-memory/hyphel/settings"
)

// lastSyncs hold how each folder was last synced, so that a delete can reach it.
const lastSyncs graph.ItemKind[lastSync] = "sync-folder"

type lastSync struct {
	Request
	Project string `json:"project,omitempty"`
	Agent   string `json:"agent,omitempty"`
}

func (p *pass) noteSync(ctx context.Context) error {
	this := lastSync{Request{Dir: p.dir.path, MaxLines: p.request.MaxLines, Sensitive: p.request.Sensitive, Trust: p.request.Trust}, p.frame.Project, p.frame.Agent}
	if this == p.last {
		return nil
	}
	return p.store.Update(ctx, p.frame.User, func(w graph.Writer) error { return lastSyncs.Put(w, graph.Digest(p.folderID), this) })
}

// listing returns the last syncs of the folders that list a memory for which gone is true.
func (s *Syncer) listing(ctx context.Context, user string, gone func(graph.Reader, string) (bool, error)) (found []lastSync, err error) {
	err = s.store.View(ctx, user, func(r graph.Reader) error {
		folders := map[string]bool{}
		err := graph.Each(records.All(r), func(rec record) (err error) {
			for id := range rec.Lines {
				if folders[rec.Folder] || err != nil {
					break
				}
				folders[rec.Folder], err = gone(r, id)
			}
			return err
		})
		if err != nil {
			return err
		}
		for _, folder := range slices.Sorted(maps.Keys(folders)) {
			if !folders[folder] {
				continue
			}
			last, _, err := lastSyncs.Get(r, graph.Digest(folder))
			if err != nil {
				return err
			}
			found = append(found, last)
		}
		return nil
	})
	return found, err
}

// whyUnreachable is empty if the folder is where it was.
func (last lastSync) whyUnreachable() string {
	if last.Dir == "" {
		return "its path is not on record, since it was last synced by an earlier version; run hyphel sync on it"
	}
	if _, err := os.Stat(last.Dir); err != nil {
		return "it is not there; if it was moved, run hyphel sync on it"
	}
	return ""
}

// Listing returns the folders that list any of some memories.
func (s *Syncer) Listing(ctx context.Context, f settings.Frame, doomed func(memory string) bool) (folders []erase.Folder, err error) {
	syncs, err := s.listing(ctx, f.User, func(_ graph.Reader, id string) (bool, error) { return doomed(id), nil })
	for _, last := range syncs {
		folders = append(folders, erase.Folder{Dir: last.Dir, Problem: last.whyUnreachable()})
	}
	return folders, err
}

// Tidy syncs each folder that still lists a deleted memory, as it was last synced.
func (s *Syncer) Tidy(ctx context.Context, f settings.Frame) (folders []erase.Folder, err error) {
	syncs, err := s.listing(ctx, f.User, func(r graph.Reader, id string) (bool, error) {
		_, found, err := graph.Lookup(r.Memory(id))
		return !found, err
	})
	for _, last := range syncs {
		folders = append(folders, erase.Folder{Dir: last.Dir, Problem: s.syncAgain(ctx, f, last)})
	}
	return folders, err
}

// syncAgain returns what kept a folder from being brought in step, or nothing.
func (s *Syncer) syncAgain(ctx context.Context, f settings.Frame, last lastSync) (problem string) {
	if problem := last.whyUnreachable(); problem != "" {
		return problem
	}
	f.Project, f.Agent = last.Project, last.Agent
	report, err := s.Sync(ctx, f, last.Request)
	if err != nil {
		return err.Error()
	}
	if i := slices.IndexFunc(report.Refused, func(r Remark) bool { return r.Line == 0 }); i >= 0 {
		return report.Refused[i].File + ": " + report.Refused[i].Reason
	}
	return ""
}
