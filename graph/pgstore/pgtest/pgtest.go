// Package pgtest runs a real PostgreSQL in a temporary directory, for tests and
// benchmarks. It is reached by a socket in that directory, and by no port.
package pgtest

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
)

// ErrMissing says that PostgreSQL's server programs are not installed.
var ErrMissing = errors.New("PostgreSQL's initdb is neither on the PATH nor where Debian puts it")

// A Server is a running PostgreSQL.
type Server struct {
	bin, dir  string
	databases atomic.Int32
}

// New starts one for a test. Without PostgreSQL the test skips, or under CI=true fails.
func New(t testing.TB) *Server {
	t.Helper()
	s, err := Start()
	if errors.Is(err, ErrMissing) && os.Getenv("CI") != "true" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// Start starts one, with its default settings. The caller must call [Server.Close].
func Start() (_ *Server, err error) {
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // the pattern is valid
	if path, err := exec.LookPath("initdb"); err == nil {
		found = append(found, path)
	}
	if len(found) == 0 {
		return nil, ErrMissing
	}
	s := &Server{bin: filepath.Dir(found[len(found)-1])}
	if s.dir, err = os.MkdirTemp("", "hyphel-pg-"); err != nil {
		return nil, err
	}
	if os.Geteuid() == 0 {
		nobody, err := user.Lookup("nobody")
		if err != nil {
			return nil, err
		}
		id, _ := strconv.Atoi(nobody.Uid)
		_ = os.Chown(s.dir, id, -1) // or initdb says what is wrong
	}
	if err = s.run("initdb", "--no-sync", "--auth=trust", "--username=hyphel", "--encoding=UTF8", "--locale=C"); err == nil {
		err = s.Resume()
	}
	if err != nil {
		s.Close()
	}
	return s, err
}

// run runs one of PostgreSQL's programs, which refuse to be root.
func (s *Server) run(program string, args ...string) error {
	args = append([]string{filepath.Join(s.bin, program), "-D", filepath.Join(s.dir, "data")}, args...)
	if os.Geteuid() == 0 {
		args = append([]string{"runuser", "-u", "nobody", "--"}, args...)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = s.dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w: %s", program, err, out)
	}
	return nil
}

// Crash stops it with no checkpoint, so that it has to recover.
func (s *Server) Crash() error { return s.run("pg_ctl", "stop", "--mode=immediate") }

// Resume starts it again.
func (s *Server) Resume() error {
	return s.run("pg_ctl", "start", "--log", filepath.Join(s.dir, "log"), "-o", "-c listen_addresses= -k "+s.dir)
}

// Close stops it, and removes its files.
func (s *Server) Close() {
	_ = s.Crash() // it may have been stopped
	_ = os.RemoveAll(s.dir)
}

// Database returns the address of a new, empty database.
func (s *Server) Database() (string, error) {
	address := func(name string) string { return "postgres://hyphel@/" + name + "?host=" + url.QueryEscape(s.dir) }
	ctx, name := context.Background(), fmt.Sprint("test", s.databases.Add(1))
	conn, err := pgx.Connect(ctx, address("postgres"))
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, "CREATE DATABASE "+name+" TEMPLATE template0")
	return address(name), err
}

// URL is [Server.Database] for a test.
func (s *Server) URL(t testing.TB) string {
	t.Helper()
	address, err := s.Database()
	if err != nil {
		t.Fatal(err)
	}
	return address
}
