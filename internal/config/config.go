// Package config reads what is fixed when a server starts: from flags, then
// HYPHEL_* variables, then hyphel.yaml in the data directory.
package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"
)

// DefaultAddr is where a server listens unless told otherwise.
const DefaultAddr = "127.0.0.1:7450"

// A Config is one process's configuration.
type Config struct {
	Data, Addr, Timezone string
	Idle                 time.Duration

	Store, LogFormat string
	IndexMB          int

	TLSCert, TLSKey, AllowedHosts string
	BehindProxy                   bool

	Models  string
	Offline bool

	EmbedURL, EmbedModel, EmbedKey string

	RerankModel              string
	RerankTimeout            time.Duration
	LLMURL, LLMModel, LLMKey string
	LLMTimeout               time.Duration

	// Flags are for the command line. Keys are not among them, since any user of
	// the machine can read a process's arguments.
	Flags *pflag.FlagSet
	keys  *pflag.FlagSet
}

// New returns the defaults. Parse its Flags, and then call [Config.Load].
func New() *Config {
	c := &Config{Flags: pflag.NewFlagSet("", pflag.ContinueOnError), keys: pflag.NewFlagSet("", pflag.ContinueOnError)}
	c.Flags.StringVar(&c.Data, "data", "", "the data directory (default ~/.hyphel)")
	c.Flags.StringVar(&c.Addr, "addr", DefaultAddr, "the address to serve on; port 0 picks a free one")
	c.Flags.StringVar(&c.Store, "store", "", "a postgres:// address to store in (default the data directory)")
	c.Flags.IntVar(&c.IndexMB, "index-mb", 1024, "the most memory for users' indexes, in MiB")
	c.Flags.StringVar(&c.TLSCert, "tls-cert", "", "serve HTTPS with this certificate file")
	c.Flags.StringVar(&c.TLSKey, "tls-key", "", "the certificate's key file")
	c.Flags.BoolVar(&c.BehindProxy, "behind-proxy", false, "a proxy in front does TLS, so plain HTTP may leave loopback")
	c.Flags.StringVar(&c.AllowedHosts, "allowed-hosts", "", "the host names that clients use, with commas between")
	c.Flags.StringVar(&c.LogFormat, "log-format", "text", "text, or json, which also logs each audit entry")
	c.Flags.StringVar(&c.Timezone, "timezone", "", "the time zone that dates are read in (default this machine's)")
	c.Flags.DurationVar(&c.Idle, "idle", 15*time.Minute, "how long a background server outlives its last client")
	c.Flags.StringVar(&c.Models, "models", "", "read models from this folder, and fetch none")
	c.Flags.BoolVar(&c.Offline, "offline", false, "fetch no model")
	c.Flags.StringVar(&c.EmbedURL, "embed-url", "", "an OpenAI-compatible endpoint to embed with")
	c.Flags.StringVar(&c.EmbedModel, "embed-model", "", "the embedding model's name")
	c.Flags.StringVar(&c.RerankModel, "rerank-model", "", "the reranker's name, or none")
	c.Flags.DurationVar(&c.RerankTimeout, "rerank-timeout", 3*time.Second, "how long a deep recall gives the reranker")
	c.Flags.StringVar(&c.LLMURL, "llm-url", "", "an OpenAI-compatible endpoint to chat and learn with")
	c.Flags.StringVar(&c.LLMModel, "llm-model", "", "the LLM's name")
	c.Flags.DurationVar(&c.LLMTimeout, "llm-timeout", time.Minute, "the longest that the LLM may stay silent")
	c.keys.StringVar(&c.LLMKey, "llm-key", "", "")
	c.keys.StringVar(&c.EmbedKey, "embed-key", "", "")
	return c
}

// Variable is the environment variable of a flag.
func Variable(flag string) string {
	return "HYPHEL_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// Load fills in what no flag set.
func (c *Config) Load() (err error) {
	if c.Data, err = absolute(cmp.Or(c.Data, os.Getenv(Variable("data")), "~/.hyphel"), "."); err != nil {
		return fmt.Errorf("find the data directory: %w; name one with --data", err)
	}
	if info, err := os.Stat(c.Data); err == nil && !info.IsDir() {
		return fmt.Errorf("--data: %s is a file, and must be a directory", c.Data)
	}
	path := filepath.Join(c.Data, "hyphel.yaml")
	file, err := readFile(path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if models := file["models"]; models != "" {
		if file["models"], err = absolute(models, c.Data); err != nil {
			return err
		}
	}
	var known []string
	fill := func(flag *pflag.Flag) {
		key := strings.ReplaceAll(flag.Name, "-", "_")
		if flag.Name == "data" {
			return
		}
		known = append(known, key)
		value, source := os.Getenv(Variable(flag.Name)), Variable(flag.Name)
		if value == "" {
			value, source = file[key], path+": "+key
		}
		if err == nil && !flag.Changed && value != "" {
			err = set(flag, value, source)
		}
	}
	c.Flags.VisitAll(fill)
	c.keys.VisitAll(fill)
	for _, key := range slices.Sorted(maps.Keys(file)) {
		if !slices.Contains(known, key) {
			err = cmp.Or(err, fmt.Errorf("%s: %s is not known; the keys are %s", path, key, strings.Join(known, ", ")))
		}
	}
	if err == nil && c.Models != "" {
		c.Models, err = absolute(c.Models, ".")
	}
	switch {
	case err != nil:
	case c.Store != "" && !strings.HasPrefix(c.Store, "postgres://") && !strings.HasPrefix(c.Store, "postgresql://"):
		err = errors.New("--store: must start with postgres://; for a folder, use --data")
	case c.LogFormat != "text" && c.LogFormat != "json":
		err = errors.New("--log-format: must be text or json")
	case c.IndexMB < 1:
		err = errors.New("--index-mb: must be at least 1")
	}
	return cmp.Or(err, checkEndpoint("embed", c.EmbedURL, c.EmbedModel), checkEndpoint("llm", c.LLMURL, c.LLMModel))
}

// Hosts lists the allowed hosts, without any ports.
func (c *Config) Hosts() (hosts []string) {
	for host := range strings.FieldsSeq(strings.ReplaceAll(c.AllowedHosts, ",", " ")) {
		hosts = append(hosts, (&url.URL{Host: host}).Hostname())
	}
	return hosts
}

// set reads a value as people write it in YAML and in the environment.
func set(flag *pflag.Flag, value, source string) error {
	want := "a " + flag.Value.Type()
	switch flag.Value.Type() {
	case "bool":
		value = strings.ToLower(strings.TrimSpace(value))
		value, want = cmp.Or(map[string]string{"yes": "true", "on": "true", "no": "false", "off": "false"}[value], value), "true or false"
	case "int":
		want = "a whole number"
	case "duration":
		want = "a duration with its unit, such as 15m"
	}
	if flag.Value.Set(value) != nil {
		return fmt.Errorf("%s: must be %s", source, want)
	}
	return nil
}

func checkEndpoint(prefix, address, model string) error {
	u, err := url.Parse(address)
	switch {
	case address == "":
		return nil
	case err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "":
		return fmt.Errorf("--%s-url: must be an http or https address, such as http://localhost:11434/v1", prefix)
	case model == "":
		return fmt.Errorf("--%s-model: name the model that the endpoint should run", prefix)
	}
	return nil
}

func readFile(path string) (map[string]string, error) {
	raw, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var written map[string]string
	err = yaml.Unmarshal(bytes.TrimPrefix(raw, []byte("\ufeff")), &written)
	file := map[string]string{}
	for key, value := range written {
		file[strings.ToLower(strings.ReplaceAll(strings.TrimSpace(key), "-", "_"))] = strings.TrimSpace(value)
	}
	return file, err
}

// absolute reads a path from a folder, or after ~ from the home directory.
func absolute(path, from string) (string, error) {
	if path == "~" || strings.HasPrefix(path, "~/") {
		home, err := os.UserHomeDir()
		return filepath.Join(home, path[1:]), err
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(from, path)
	}
	return filepath.Abs(path)
}

// Args returns the flags that give another process this configuration, in the
// same environment but from any working directory. --timezone is left out: it is
// for one command, and a background server goes on to serve others.
func (c *Config) Args() []string {
	var args []string
	c.Flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && flag.Name != "timezone" || flag.Name == "data" || flag.Name == "models" {
			args = append(args, "--"+flag.Name+"="+flag.Value.String())
		}
	})
	return args
}
