package behavior

import (
	"time"

	"mochi/behavior/species"
)

const bondPerMove = 8

// bondRanks gives what each rank above the first needs; both must be met.
var bondRanks = [species.MaxBond - 1]struct {
	points   int
	onScreen time.Duration
}{
	{40, time.Minute},
	{120, 5 * time.Minute},
	{280, 15 * time.Minute},
	{500, 30 * time.Minute},
}

// kinship is the Bond of a species, which all its companions share.
type kinship struct {
	points   int
	onScreen time.Duration
	counted  time.Duration // up to when onScreen is reckoned
}

type bond struct {
	*kinship
	lastEarner string
	celebrated int // the highest rank that it has shown
}

func (b *bond) rank() int {
	rank := 1
	for _, need := range bondRanks {
		if b.points >= need.points && b.onScreen >= need.onScreen {
			rank++
		}
	}
	return rank
}

// earn rewards variety: the same move twice in a row counts once.
func (c *Companion) earn(m *move) {
	if !c.species.Bond || m.Trigger == species.Return || m.Trigger == species.CompanionNearby || m.ID == c.bond.lastEarner {
		return
	}
	c.bond.lastEarner = m.ID
	c.bond.points += bondPerMove
	c.world.revision++
}

// celebrateRank shows a new rank once, and reports whether there was one.
func (c *Companion) celebrateRank() bool {
	if c.bond.rank() == c.bond.celebrated {
		return false
	}
	c.bond.celebrated = c.bond.rank()
	c.world.revision++
	if !c.species.Has(species.ClipCelebrate) || !c.world.settings.Bond {
		return false
	}
	if !c.upright() {
		return c.react(species.ClipCheer, emotePriority)
	}
	return c.react(species.ClipCelebrate, emotePriority)
}
