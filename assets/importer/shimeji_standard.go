package importer

import (
	"fmt"
	"slices"
	"strings"
)

// standardActions is what the numbered images mean where there is no XML.
func standardActions() []*action {
	// numbered takes an image's number and its ticks for each pose.
	numbered := func(velocity float64, list ...int) variant {
		var v variant
		for p := range slices.Chunk(list, 2) {
			v.poses = append(v.poses, pose{image: fmt.Sprintf("shime%d.png", p[0]), velocity: velocity, ticks: p[1]})
		}
		return v
	}
	named := func(name string, variants ...variant) *action {
		return &action{name: name, key: strings.ToLower(name), variants: variants}
	}
	var pinched []variant
	for i, number := range []int{9, 7, 1, 8, 10} {
		v := numbered(0, number, 5)
		v.condition = fmt.Sprintf("FootX < cursor.x%+d", [...]int{-50, -30, 30, 50, 70}[i])
		pinched = append(pinched, v)
	}
	return []*action{
		named("Stand", numbered(0, 1, 250)),
		named("Walk", numbered(-2, 1, 6, 2, 6, 1, 6, 3, 6)),
		named("Falling", numbered(0, 4, 250)),
		named("Pinched", pinched...),
		named("Resisting", numbered(0, 5, 5, 6, 5, 5, 5, 6, 5)),
		named("Bouncing", numbered(0, 18, 4, 19, 4)),
		named("Tripping", numbered(0, 19, 8, 18, 4, 20, 14, 19, 4)),
		named("Sit", numbered(0, 11, 250)),
		named("SitAndLookUp", numbered(0, 26, 250)),
		named("SitAndSpinHeadAction", numbered(0, 26, 5, 15, 5, 27, 5, 16, 5, 28, 5, 17, 5, 29, 5, 11, 5)),
		named("SitAndDangleLegs", numbered(0, 31, 5, 32, 15, 31, 5, 33, 15)),
		named("Sprawl", numbered(0, 21, 250)),
		named("Jumping", numbered(0, 22, 250)),
	}
}
