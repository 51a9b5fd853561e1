package encoder

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	// maxSmallFile bounds the files that are read whole: all but the weights.
	maxSmallFile = 16 << 20

	// maxSize bounds each size in config.json, so that products cannot overflow.
	maxSize = 1 << 20

	// maxSequence bounds a text's tokens, since attention needs their square.
	maxSequence = 2048
)

// A config is a model's shape, from config.json, and the way it reads a text,
// from the optional files beside it.
type config struct {
	Type         string  `json:"model_type"`
	Activation   string  `json:"hidden_act"`
	PositionType string  `json:"position_embedding_type"`
	Vocabulary   int     `json:"vocab_size"`
	Positions    int     `json:"max_position_embeddings"`
	Segments     int     `json:"type_vocab_size"`
	Hidden       int     `json:"hidden_size"`
	Intermediate int     `json:"intermediate_size"`
	Heads        int     `json:"num_attention_heads"`
	Layers       int     `json:"num_hidden_layers"`
	Epsilon      float32 `json:"layer_norm_eps"`

	text       textRules
	maxTokens  int  // with [CLS] and [SEP]
	firstToken bool // pool by taking [CLS], not the mean
}

func readConfig(dir string) (config, error) {
	c := config{Type: "bert", Activation: "gelu", PositionType: "absolute", Segments: 2, Epsilon: 1e-12}
	if err := readJSON(dir, "config.json", &c); err != nil {
		return c, err
	}
	if err := c.check(); err != nil {
		return c, fmt.Errorf("config.json: %w", err)
	}

	text := struct {
		Lower        bool  `json:"do_lower_case"`
		StripAccents *bool `json:"strip_accents"`
		SplitCJK     bool  `json:"tokenize_chinese_chars"`
	}{Lower: true, SplitCJK: true}
	sentence := struct {
		MaxTokens int `json:"max_seq_length"`
	}{c.Positions}
	pooling := struct {
		Mean  bool `json:"pooling_mode_mean_tokens"`
		First bool `json:"pooling_mode_cls_token"`
	}{Mean: true}
	for name, into := range map[string]any{
		"tokenizer_config.json":     &text,
		"sentence_bert_config.json": &sentence,
		"1_Pooling/config.json":     &pooling,
	} {
		if err := readJSON(dir, name, into); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return c, err
		}
	}

	c.text = textRules{lower: text.Lower, stripAccents: text.Lower, splitCJK: text.SplitCJK}
	if text.StripAccents != nil {
		c.text.stripAccents = *text.StripAccents
	}
	c.maxTokens, c.firstToken = min(sentence.MaxTokens, c.Positions-c.firstPosition(), maxSequence), pooling.First
	if c.maxTokens < 3 {
		return c, fmt.Errorf("a max_seq_length or max_position_embeddings of %d leaves no room for text", c.maxTokens)
	}
	if pooling.Mean == pooling.First {
		return c, errors.New("1_Pooling/config.json: only mean pooling or [CLS] pooling is supported")
	}
	return c, nil
}

// RoBERTa is BERT with other names for its tensors, two unused positions, and two [SEP] within a pair.
const roberta = "roberta"

func (c config) firstPosition() int {
	if c.Type == roberta {
		return 2
	}
	return 0
}

func (c config) check() error {
	switch {
	case c.Type != "bert" && c.Type != roberta:
		return fmt.Errorf("model_type is %q, and only \"bert\" and %q are supported", c.Type, roberta)
	case c.Activation != "gelu":
		return fmt.Errorf("hidden_act is %q, and only \"gelu\" is supported", c.Activation)
	case c.PositionType != "absolute":
		return fmt.Errorf("position_embedding_type is %q, and only \"absolute\" is supported", c.PositionType)
	case c.Epsilon <= 0:
		return errors.New("layer_norm_eps must be above 0")
	}
	for name, size := range map[string]int{
		"vocab_size": c.Vocabulary, "max_position_embeddings": c.Positions, "type_vocab_size": c.Segments,
		"hidden_size": c.Hidden, "intermediate_size": c.Intermediate,
		"num_attention_heads": c.Heads, "num_hidden_layers": c.Layers,
	} {
		if size < 1 || size > maxSize {
			return fmt.Errorf("%s is %d, and must be from 1 to %d", name, size, maxSize)
		}
	}
	if c.Hidden%c.Heads != 0 {
		return fmt.Errorf("hidden_size %d cannot be shared among %d heads", c.Hidden, c.Heads)
	}
	return nil
}

func readJSON(dir, name string, into any) error {
	data, err := readSmallFile(filepath.Join(dir, name))
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func readSmallFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxSmallFile+1))
	if len(data) > maxSmallFile {
		return nil, fmt.Errorf("the file is larger than %d MiB", maxSmallFile>>20)
	}
	return data, err
}
