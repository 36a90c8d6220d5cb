package shimeji

import (
	"slices"
	"strings"
	"testing"
)

func TestTrailsReadConditions(t *testing.T) {
	for conditions, want := range map[string][]float64{
		"<-50|<-30|<+30|<+50|>=+30":      {-125, -40, 0, 40, 125},
		"<-30|<|>-10 && FootX <+10|<+30": {-115, -15, 0, 15},
		">+40|<-40|":                     {120, -120, 0},
	} {
		var variants []variant
		for c := range strings.SplitSeq(conditions, "|") {
			c = strings.NewReplacer(">=", ">= env.cursor.x", ">", "> env.cursor.x", "<", "< env.cursor.x").Replace(c)
			variants = append(variants, variant{condition: "#{FootX " + c + "}"})
		}
		if got := trails(variants); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", conditions, got, want)
		}
	}
}
