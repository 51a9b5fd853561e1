package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
)

func (a *app) exportGraphML(ctx context.Context, flags exportFlags) error {
	if flags.allUsers {
		return misuse("GraphML holds one user's graph; give --user in place of --all-users")
	}
	body, err := a.server.Send(ctx, http.MethodGet, withQuery("/v1/export/graphml", fields{"user": a.scope.Owner()}), "", func() io.Reader { return nil })
	if err != nil {
		return err
	}
	defer body.Close()
	if err := os.MkdirAll(flags.out, 0o700); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(flags.out, ".memory_graph_")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	a.readClock(ctx)
	name := "memory_graph_" + folderOf(a.scope.Owner()) + "_" + a.clock.now.Format("2006-01-02") + ".graphml"
	if err := save(filepath.Join(draft, name), body); err != nil {
		return fmt.Errorf("the export was cut short, and nothing was written: %w", err)
	}
	path, err := filepath.Abs(filepath.Join(flags.out, name))
	if err != nil {
		return err
	}
	if err := os.Rename(filepath.Join(draft, name), path); err != nil {
		return err
	}
	return a.say(fields{"path": path}, "%s", path)
}
