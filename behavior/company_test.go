package behavior_test

import (
	"fmt"
	"testing"
	"time"

	. "mochi/behavior"
)

func TestRestingCompanionsShareWakeUps(t *testing.T) {
	wakeUps := func(companions int) (count int) {
		d := newDesk(t, quiet, 1, screen)
		for i := range companions {
			species := *mochi
			species.ID = fmt.Sprint("mochi", i)
			d.summon(&species, Memory{})
			d.pass(137 * ms)
		}
		d.pass(time.Minute)
		for end := d.now + time.Minute; d.now < end; count++ {
			d.pass(d.next(end) - d.now)
		}
		return count
	}
	// Each on its own beat, ten wake eight times as often as one.
	if one, ten := wakeUps(1), wakeUps(10); ten > 5*one {
		t.Errorf("ten wake %d times a minute, and one %d times", ten, one)
	}
}
