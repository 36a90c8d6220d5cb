package assets

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"mochi/assets/internal/manifest"
)

func TestImportedCodexPetsIdleSlowly(t *testing.T) {
	imported, err := os.ReadFile("testdata/codex-format1/pack.toml")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		format, lastMS int
		want           []int
	}{
		{1, 320, []int{1680, 660, 660, 840, 840, 1920}},
		{2, 320, []int{1680, 660, 660, 840, 840, 1920}},
		{2, 500, []int{280, 110, 110, 140, 140, 500}}, // the user's own
		{3, 320, []int{280, 110, 110, 140, 140, 320}},
	} {
		text := strings.NewReplacer("format = 1", fmt.Sprint("format = ", c.format), "140, 320]", fmt.Sprintf("140, %d]", c.lastMS)).Replace(string(imported))
		m, faults := manifest.Parse([]byte(text))
		if len(faults) > 0 || !slices.Equal(m.Clips[0].MS, c.want) {
			t.Errorf("%+v: idle is %+v; faults: %v", c, m.Clips[0], faults)
		}
	}
}
