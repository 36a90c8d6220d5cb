package shimeji

import (
	"fmt"
	"testing"
	"time"

	"mochi/behavior"
	"mochi/behavior/mind"
)

// A routine that is dropped for its work brings a warning, and any warning fails the day.
func TestACrowdOfShimejiStaysWithinTheBudgetOfWork(t *testing.T) {
	eachShimeji(t, func(t *testing.T, d dyed, _ bool) {
		day := newTiledDay(t, d.Species, mind.Lively)
		for n := 2; n <= behavior.MaxCompanions; n++ {
			day.Summon(fmt.Sprint(day.id, ":", n), d.Species, behavior.Choices{Size: behavior.DefaultSize, Gravity: true}, behavior.Memory{})
		}
		day.pass(time.Minute)
		if len(day.ran) < 15 {
			t.Errorf("they ran only %v", day.ran)
		}
	})
}
