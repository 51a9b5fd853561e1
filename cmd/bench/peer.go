package main

import (
	"bufio"
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

//go:embed peers/*.py peers/*.txt
var peerFiles embed.FS

// A peer is another program, behind its adapter in the folder peers.
type peer struct {
	about string
	cmd   *exec.Cmd
	in    io.WriteCloser
	out   *json.Decoder
}

type peerReply struct {
	About, Error string
	Seconds      float64
	IDs          []string
	Vectors      [][]float32
	Scores       []float32
	Resident     int64 `json:"resident_bytes"`
}

func (r peerReply) took() time.Duration { return time.Duration(r.Seconds * float64(time.Second)) }

// cachePath is for what takes long to make, and is kept from one run to the next.
func cachePath(parts ...string) (string, error) {
	cache, err := os.UserCacheDir()
	path := filepath.Join(append([]string{cache, "hyphel"}, parts...)...)
	return path, errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755))
}

// installPeer returns the Python of a peer's own environment.
func installPeer(ctx context.Context, name string) (string, error) {
	wanted, err := peerFiles.ReadFile("peers/" + name + ".txt")
	if err != nil {
		return "", fmt.Errorf("there is no peer %q", name)
	}
	venv, err := cachePath("peers", name)
	python, done, list := filepath.Join(venv, "bin", "python"), filepath.Join(venv, "installed.txt"), venv+".txt"
	if have, _ := os.ReadFile(done); err != nil || bytes.Equal(have, wanted) {
		return python, err
	}
	err = os.WriteFile(list, wanted, 0o644)
	for _, step := range [][]string{{"python3", "-m", "venv", venv}, {python, "-m", "pip", "install", "-r", list}} {
		if err == nil {
			var out []byte
			if out, err = exec.CommandContext(ctx, step[0], step[1:]...).CombinedOutput(); err != nil {
				return "", fmt.Errorf("install %s: %w\n%s", name, err, out)
			}
		}
	}
	return python, errors.Join(err, os.Rename(list, done))
}

// startPeer opens a peer on a folder, which may hold its data from before.
func startPeer(ctx context.Context, name, dir string, env ...string) (*peer, error) {
	python, err := installPeer(ctx, name)
	code, data := filepath.Join(dir, "code"), filepath.Join(dir, "data")
	if err = errors.Join(err, os.RemoveAll(code), os.MkdirAll(data, 0o755), os.CopyFS(code, peerFiles)); err != nil {
		return nil, err
	}
	p := &peer{cmd: exec.Command(python, filepath.Join(code, "peers", "main.py"), name, data)} // it ends with its input
	p.cmd.Env, p.cmd.Stderr = append(os.Environ(), env...), os.Stderr
	in, inErr := p.cmd.StdinPipe()
	out, outErr := p.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, p.cmd.Start()); err != nil {
		return nil, err
	}
	p.in, p.out = in, json.NewDecoder(bufio.NewReader(out))
	greeting, err := p.reply()
	if p.about = greeting.About; err != nil {
		return nil, errors.Join(err, p.close())
	}
	return p, nil
}

func (p *peer) reply() (r peerReply, err error) {
	if err = p.out.Decode(&r); err == nil && r.Error != "" {
		err = errors.New(r.Error)
	}
	return r, err
}

func (p *peer) ask(op string, request fields) (peerReply, error) {
	request["op"] = op
	if err := json.NewEncoder(p.in).Encode(request); err != nil {
		return peerReply{}, err
	}
	return p.reply()
}

func (p *peer) close() error { return errors.Join(p.in.Close(), p.cmd.Wait()) }
