// Package look judges pictures: how far apart two poses are, and whether the
// art carries traces of the background that it was exported on.
package look

import (
	"image"
	"image/color"
	"slices"
	"strings"

	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
)

// Jump is the Distance above which a clip's end does not join its neighbour.
// The clips that exist to lead from one pose to another must meet both closely;
// a reaction may begin and end one lively step away.
func Jump(clip string) float64 {
	switch clip {
	case species.ClipPickup, species.ClipPutDown, species.ClipDoze, species.ClipWake:
		return 0.1
	}
	return 0.3
}

// Distance is the share of two poses' pixels that differ: 0 for the same
// picture, 1 for two that have nothing in common. A change of colour alone,
// such as a new expression, counts for less than a change of outline.
func Distance(a, b *image.NRGBA) float64 {
	const recoloured = 0.35
	var covered, changed float64
	area := a.Rect.Union(b.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p, q := a.NRGBAAt(x, y), b.NRGBAAt(x, y)
			switch {
			case !solid(p) && !solid(q):
				continue
			case solid(p) != solid(q):
				changed++
			case Contrast(p, q) > 64:
				changed += recoloured
			}
			covered++
		}
	}
	return changed / max(covered, 1)
}

func solid(c color.NRGBA) bool { return c.A >= 128 }

// Contrast is the largest difference in any colour channel.
func Contrast(a, b color.NRGBA) int {
	gap := func(p, q uint8) int { return int(max(p, q) - min(p, q)) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B))
}

// Edge is the kind of surface that a clip is drawn against.
type Edge int

// The edges. A wall is at the side of the canvas, and a ceiling at its top.
const (
	Floor Edge = iota
	Wall
	Ceiling
)

// EdgeOf says what the known clip of that name touches.
func EdgeOf(clip string) Edge {
	if !slices.Contains(species.KnownClips(manifest.Format), strings.TrimSuffix(clip, species.LeftSuffix)) {
		return Floor
	}
	switch posture, _, _ := strings.Cut(clip, "_"); posture {
	case species.ClipCling, species.ClipClimb:
		return Wall
	case species.ClipHang, species.ClipCorner:
		return Ceiling
	}
	return Floor
}

// Joins names the clips whose poses a clip must start from and end on. Either
// is empty where nothing must match, as for loops.
func Joins(clip string) (from, to string) {
	const idle = species.ClipIdle
	switch strings.TrimSuffix(clip, species.LeftSuffix) {
	case idle, species.ClipPress, species.ClipGaze, species.ClipWalk, species.ClipHeld, species.ClipHeldRight,
		species.ClipFall, species.ClipCry, species.ClipSleep, species.ClipPuff,
		species.ClipClimb, species.ClipClimbDown, species.ClipHangWalk, species.ClipBallRun, species.ClipBallCarry:
		return "", ""
	case "peek_rise":
		return species.ClipPeek, idle
	case "cling_peek_rise":
		return strings.Replace(clip, "_rise", "", 1), strings.Replace(clip, "_peek_rise", "", 1)
	case "hang_peek_rise":
		return species.ClipHangPeek, species.ClipHang
	case species.ClipSleepPickup:
		return species.ClipSleep, species.ClipHeld
	case species.ClipCorner:
		return species.ClipCling + strings.TrimPrefix(clip, species.ClipCorner), species.ClipHang
	case species.ClipPickup:
		return idle, species.ClipHeld
	case species.ClipPutDown:
		return species.ClipHeld, idle
	case species.ClipDoze:
		return idle, species.ClipSleep
	case species.ClipWake:
		return species.ClipSleep, idle
	case species.ClipLand, species.ClipRekindle, species.ClipArrive:
		return "", idle
	case species.ClipGoodbye:
		return idle, ""
	}
	return postureJoins(clip)
}

// postureJoins gives the joins of a posture's clips. Any other clip leaves the idle pose and returns to it.
func postureJoins(clip string) (from, to string) {
	name := strings.TrimSuffix(clip, species.LeftSuffix)
	for _, posture := range species.Postures() {
		pose := posture + clip[len(name):] // a twin joins the posture's twin
		switch role, ok := strings.CutPrefix(name, posture+"_"); {
		case name == posture, ok && role == species.ClipGaze:
			return "", ""
		case !ok:
		case role == species.RoleIn:
			return species.ClipIdle, pose
		case role == species.ClipPutDown:
			return species.ClipHeld, pose
		case slices.Contains(species.PostureRoles(), role), role == species.RoleFidget, role == species.RolePonder:
			return pose, pose
		}
	}
	return species.ClipIdle, species.ClipIdle
}
