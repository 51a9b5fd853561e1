package hub

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A manifest lists the files of a model.
type manifest struct {
	model    string
	revision string
	files    []file
}

// A file is pinned if it has a sha256, and then its size is known too.
type file struct {
	name     string
	optional bool // the encoder can do without it
	size     int64
	sha256   string
}

// modelName matches "name" and "org/name". It keeps a name from leaving the
// cache's folder, or changing the meaning of a URL.
var modelName = regexp.MustCompile(`^(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}$`)

func manifestOf(model string) (manifest, error) {
	if model == DefaultEmbedder {
		return manifest{model, "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", []file{
			{"config.json", false, 612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"},
			{"vocab.txt", false, 231508, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"},
			{"tokenizer_config.json", true, 350, "acb92769e8195aabd29b7b2137a9e6d6e25c476a4f15aa4355c233426c61576b"},
			{"sentence_bert_config.json", true, 53, "fc1993fde0a95c24ec6c022539d41cf6e2f7c9721e5415d6fb6897472a9cd4b7"},
			{"model.safetensors", false, 90868376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"},
		}}, nil
	}
	if model == DefaultReranker {
		return manifest{model, "233902d25c440f23af6f7d6e94d2946bac0bee0a", []file{
			{"config.json", false, 794, "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc"},
			{"vocab.txt", false, 231508, "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"},
			{"model.safetensors", false, 90870598, "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"},
		}}, nil
	}
	if model == Judge {
		return manifest{model, "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d", []file{
			{"config.json", false, 875, "8b0e41caff7567c0f53e6983f35591c3dec59507c9173ab125c5823394fb57f3"},
			{"tokenizer.json", false, 1356048, "82139106e603ee4e1d5bc99d056ccbed5a92bc24848b1b5a7137c26e00d0dbf6"},
			{"model.safetensors", false, 328499560, "ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35"},
		}}, nil
	}
	if !modelName.MatchString(model) || strings.Contains(model, "--") {
		return manifest{}, fmt.Errorf("%q is not a model's name, such as %s", model, DefaultEmbedder)
	}
	// The weights come last, so that a model of the wrong kind fails early.
	return manifest{model, "main", []file{
		{name: "config.json"},
		{name: "vocab.txt", optional: true},
		{name: "tokenizer.json", optional: true},
		{name: "tokenizer_config.json", optional: true},
		{name: "sentence_bert_config.json", optional: true},
		{name: "1_Pooling/config.json", optional: true},
		{name: "model.safetensors"},
	}}, nil
}

// presentIn reports whether dir has every file that the encoder needs.
func (m manifest) presentIn(dir string) bool {
	for _, f := range m.files {
		if info, err := os.Stat(filepath.Join(dir, f.name)); !f.optional && (err != nil || !info.Mode().IsRegular()) {
			return false
		}
	}
	return hasVocabulary(dir)
}

func hasVocabulary(dir string) bool {
	return sizeOf(filepath.Join(dir, "vocab.txt"))+sizeOf(filepath.Join(dir, "tokenizer.json")) > 0
}

// intactIn reports whether the model is present in dir and matches its pins.
func (m manifest) intactIn(dir string) bool {
	for _, f := range m.files {
		if f.sha256 != "" && !hasChecksum(filepath.Join(dir, f.name), f.sha256) {
			return false
		}
	}
	return m.presentIn(dir)
}

// hasChecksum reports whether a file can be read and has the given SHA-256.
func hasChecksum(path, want string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, f)
	return err == nil && hex.EncodeToString(sum.Sum(nil)) == want
}
