package encoder

import (
	"math"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/internal/modeltest"
)

func TestScoresMatchTheReference(t *testing.T) {
	m := mustLoad(t, modeltest.RerankerDir(t))
	passages := []string{"Ines moved from Porto to Oslo in June.", "Ines lives in Oslo.", "The kettle is broken.", "", strings.Repeat("Ines likes jazz. ", 100)}
	want := []float64{4.88, 9.05, -11.26, -9.80, -3.26} // from ONNX Runtime in float32, by the adapter in cmd/bench/peers
	got, err := m.Score(t.Context(), "Where does Ines live?", passages, 64)
	check(t, err)
	for i, passage := range passages {
		alone, err := m.Score(t.Context(), "Where does Ines live?", []string{passage}, 64)
		if check(t, err); math.Abs(float64(got[i])-want[i]) > 0.3 || alone[0] != got[i] {
			t.Errorf("%.40q scores %v, and %v alone, want %v", passage, got[i], alone[0], want[i])
		}
	}
	if _, err := mustLoad(t, newTinyModel(1).write(t)).Score(t.Context(), "a", passages, 64); err == nil {
		t.Error("a model with no classifier gave scores")
	}
}
