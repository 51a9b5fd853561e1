package embedder

import (
	"testing"

	"github.com/hyphel-memory/hyphel/internal/encoder"
	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/internal/modeltest"
)

func TestTheDefaultModelsAreKnownByTheirFingerprints(t *testing.T) {
	for name, dir := range map[string]string{hub.DefaultEmbedder: modeltest.Dir(t), hub.DefaultReranker: modeltest.RerankerDir(t)} {
		m, err := encoder.Load(dir)
		if err != nil {
			t.Fatal(err)
		}
		if isAltered(name, m) {
			t.Errorf("%s now has the fingerprint %s", name, m.Fingerprint())
		}
	}
}
