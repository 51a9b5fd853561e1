package encoder

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A tinyModel is the files of a BERT with random weights and awkward sizes.
type tinyModel map[string]string

func tinyVocabulary() []string {
	return strings.Fields("[PAD] [UNK] [CLS] [SEP] a b c ##a ##b ##c ab [ ] sep A é 中")
}

func newTinyModel(seed uint64) tinyModel {
	const hidden, intermediate, positions = 21, 37, 48
	r := rand.New(rand.NewPCG(seed, 0))
	entries := map[string]tensorEntry{}
	var data []byte
	add := func(name string, shape ...int) {
		from, count := len(data), 1
		for _, n := range shape {
			count *= n
		}
		for _, x := range randomValues(r, count, 0.5) {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
		}
		entries[name] = tensorEntry{"F32", shape, [2]int64{int64(from), int64(len(data))}}
	}
	addWithBias := func(name string, shape ...int) {
		add(name+".weight", shape...)
		add(name+".bias", shape[0])
	}
	add("embeddings.word_embeddings.weight", len(tinyVocabulary()), hidden)
	add("embeddings.position_embeddings.weight", positions, hidden)
	add("embeddings.token_type_embeddings.weight", 2, hidden)
	addWithBias("embeddings.LayerNorm", hidden)
	for i := range 2 {
		layer := fmt.Sprintf("encoder.layer.%d.", i)
		for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			addWithBias(layer+"attention."+name, hidden, hidden)
		}
		addWithBias(layer+"attention.output.LayerNorm", hidden)
		addWithBias(layer+"intermediate.dense", intermediate, hidden)
		addWithBias(layer+"output.dense", hidden, intermediate)
		addWithBias(layer+"output.LayerNorm", hidden)
	}
	header, _ := json.Marshal(entries) // plain data always encodes
	return tinyModel{
		"model.safetensors": safetensors(string(header), string(data)),
		"vocab.txt":         strings.Join(tinyVocabulary(), "\n") + "\n",
		"config.json": `{"model_type":"bert","hidden_act":"gelu","vocab_size":17,"max_position_embeddings":48,` +
			`"hidden_size":21,"intermediate_size":37,"num_attention_heads":3,"num_hidden_layers":2}`,
	}
}

func safetensors(header, data string) string {
	return string(binary.LittleEndian.AppendUint64(nil, uint64(len(header)))) + header + data
}

func (m tinyModel) write(t *testing.T) string {
	dir := t.TempDir()
	for name, content := range m {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.WriteFile(path, []byte(content), 0o644))
	}
	return dir
}

func TestDamagedModelGivesAClearError(t *testing.T) {
	const weights, config, vocab = "model.safetensors", "config.json", "vocab.txt"
	swap := func(from, to string) func(string) string {
		return func(s string) string { return strings.Replace(s, from, to, 1) }
	}
	set := func(to string) func(string) string { return func(string) string { return to } }
	for _, c := range []struct {
		file   string
		damage func(string) string // nil removes the file
		want   string
	}{
		{weights, nil, weights},
		{weights, set(""), "cut short"},
		{weights, func(s string) string { return s[:100] }, "header is cut short"},
		{weights, func(s string) string { return s[:len(s)-1] }, "cut short"},
		{weights, func(s string) string { return s[:len(s)-4] + "\xff\xff\xff\xff" }, "not finite"},
		{weights, set("version https://git-lfs.github.com/spec/v1"), "Git LFS"},
		{weights, set(safetensors(`{"a":{"data_offsets":[0,4]},"b":{"data_offsets":[0,4]}}`, "1234")), "overlap"},
		{weights, swap(`":{`, `"?{`), "header is damaged"},
		{weights, swap("F32", "F16"), "only F32"},
		{weights, swap("[0,1428]", "[4,1428]"), "1424 bytes"},
		{weights, swap("query", "quern"), "no tensor"},
		{config, nil, config},
		{config, set("{"), config},
		{config, set("{}"), "must be from 1"},
		{config, swap(`"bert"`, `"mpnet"`), "model_type"},
		{config, swap(`"gelu"`, `"relu"`), "hidden_act"},
		{config, swap(":21", ":24"), "calls for [17 24]"},
		{config, swap(":21", ":-21"), "hidden_size"},
		{config, swap(`heads":3`, `heads":4`), "among 4 heads"},
		{config, swap(`layers":2`, `layers":1`), "more layers"},
		{config, swap(`layers":2`, `layers":1000000`), "no tensor encoder.layer.2"},
		{vocab, nil, vocab},
		{vocab, swap("ab\n", ""), "16 pieces"},
		{vocab, swap("ab\n", "ab\nba\n"), "18 pieces"},
		{vocab, swap("[UNK]", "<unk>"), "no [UNK]"},
		{"tokenizer_config.json", set("["), "tokenizer_config.json"},
		{"sentence_bert_config.json", set(`{"max_seq_length":0}`), "no room"},
		{"1_Pooling/config.json", set(`{"pooling_mode_mean_tokens":false}`), "pooling"},
	} {
		m := newTinyModel(1)
		if c.damage == nil {
			delete(m, c.file)
		} else {
			m[c.file] = c.damage(m[c.file])
		}
		if _, err := Load(m.write(t)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want an error with %q", c.file, err, c.want)
		}
	}
}

func TestFingerprintFollowsWeightsAndVocabulary(t *testing.T) {
	fingerprint := func(seed uint64, from, to string) string {
		m := newTinyModel(seed)
		m["vocab.txt"] = strings.ReplaceAll(m["vocab.txt"], from, to)
		return mustLoad(t, m.write(t)).Fingerprint()
	}
	first := fingerprint(1, "", "")
	if fingerprint(1, "\n", "\r\n") != first {
		t.Error("line endings changed the fingerprint")
	}
	if fingerprint(2, "", "") == first || fingerprint(1, "ab", "ba") == first {
		t.Error("another model has the same fingerprint")
	}
}

func TestNetworkLoadsFromACheckpointWithAHead(t *testing.T) {
	m := newTinyModel(1)
	want := mustLoad(t, m.write(t)).Fingerprint()
	file := m["model.safetensors"]
	end := 8 + binary.LittleEndian.Uint64([]byte(file))
	rename := strings.NewReplacer(`"e`, `"bert.e`, "Norm.weight", "Norm.gamma", "Norm.bias", "Norm.beta")
	m["model.safetensors"] = safetensors(rename.Replace(file[8:end]), file[end:])
	if got := mustLoad(t, m.write(t)).Fingerprint(); got != want {
		t.Error("other weights were loaded")
	}
}

func TestOptionalFilesAreObeyed(t *testing.T) {
	m := newTinyModel(1)
	m["sentence_bert_config.json"] = `{"max_seq_length":4}`
	m["tokenizer_config.json"] = `{"do_lower_case":false}`
	mean := mustEmbed(t, mustLoad(t, m.write(t)), "a b", "a b c", "A b")
	if !slices.Equal(mean[0], mean[1]) {
		t.Error("a token past max_seq_length counted")
	}
	if slices.Equal(mean[0], mean[2]) {
		t.Error("a cased model ignored case")
	}
	m["1_Pooling/config.json"] = `{"pooling_mode_mean_tokens":false,"pooling_mode_cls_token":true}`
	if first := mustEmbed(t, mustLoad(t, m.write(t)), "a b"); slices.Equal(first[0], mean[0]) {
		t.Error("[CLS] pooling gave the mean")
	}
}

func FuzzSafetensorsHeader(f *testing.F) {
	f.Add([]byte(safetensors(`{"__metadata__":{"format":"pt"},"w":{"dtype":"F32","shape":[1,2],"data_offsets":[0,8]}}`, "12345678")))
	f.Add([]byte(safetensors(`{"w":{"dtype":"F32","shape":[1,2],"data_offsets":[-9223372036854775808,8]}}`, "12345678")))
	f.Add([]byte(safetensors(`null`, "")))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := openTensors(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return
		}
		for name, entry := range file.tensors {
			if from, to := entry.Offsets[0], entry.Offsets[1]; from < 0 || to < from || to > int64(len(data)) {
				t.Fatalf("accepted offsets %v in a file of %d bytes", entry.Offsets, len(data))
			}
			if values, err := file.read(name, 1, 2); err == nil && (len(values) != 2 || !finite(values)) {
				t.Fatalf("read %v as two finite values", values)
			}
		}
	})
}
