package manifest

import (
	"bytes"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mochi/assets/plain"
	"mochi/behavior/species"
)

// Encode writes the manifest as an artist would, leaving the defaults out.
// notes holds a comment for some of the clips, by name.
func (m *Manifest) Encode(notes map[string]string) []byte {
	var w writer
	set(&w, "format", Format)
	w.text("name", m.Name)
	w.text("description", m.Description)
	w.text("author", m.Author)
	w.text("license", m.License)
	w.list("canvas", []int{m.Canvas.X, m.Canvas.Y})
	setUnlessZero(&w, "stature", m.Stature)
	if m.Smooth {
		w.text("art", "smooth")
	} else {
		w.text("art", "pixel")
	}
	w.text("faces", string(m.Faces))
	set(&w, "gravity", m.Gravity)
	setUnlessZero(&w, "bond", m.Bond)
	for _, clip := range m.Clips {
		w.clip(clip, notes[clip.Name])
	}
	for _, move := range m.Moves {
		w.move(move)
	}
	return w.Bytes()
}

type writer struct{ bytes.Buffer }

func (w *writer) clip(c Clip, note string) {
	w.WriteString("\n")
	if note != "" {
		fmt.Fprintf(w, "# %s\n", plain.Line(note, 200))
	}
	fmt.Fprintf(w, "[clips.%s]\n", c.Name)
	if c.Image != c.Name+".png" {
		w.text("image", c.Image)
	}
	w.list("frames", c.Frames)
	if len(c.MS) > 0 && slices.Min(c.MS) == slices.Max(c.MS) {
		set(w, "ms", c.MS[0])
	} else {
		w.list("ms", c.MS)
	}
	w.list("loop", c.Loop)
	setUnlessZero(w, "poses", c.Poses)
	w.list("step", c.Step)
	setUnlessZero(w, "speed", c.Speed)
	w.list("contact", c.Contact)
	w.pairs("shift", c.Shift)
	var sounds []string
	for _, position := range slices.Sorted(maps.Keys(c.Sounds)) {
		sounds = append(sounds, fmt.Sprintf("%d = %q", position, plain.Line(c.Sounds[position], maxDescription)))
	}
	if sounds != nil {
		set(w, "sounds", "{ "+strings.Join(sounds, ", ")+" }")
	}
	if c.Emote != species.IsEmote(c.Name, Format) {
		set(w, "emote", c.Emote)
	}
}

func (w *writer) pairs(key string, values []image.Point) {
	var pairs []string
	for _, p := range values {
		pairs = append(pairs, fmt.Sprintf("[%d, %d]", p.X, p.Y))
	}
	switch distinct := slices.Compact(slices.Clone(values)); {
	case len(distinct) > 1:
		set(w, key, "["+strings.Join(pairs, ", ")+"]")
	case len(distinct) == 1 && distinct[0] != image.Point{}:
		set(w, key, pairs[0])
	}
}

func (w *writer) move(m species.Move) {
	w.WriteString("\n[[moves]]\n")
	w.text("id", m.ID)
	w.text("trigger", string(m.Trigger))
	w.text("action", string(m.Action))
	w.text("clip", m.Clip)
	w.text("variant", m.Variant)
	w.text("via", m.Via)
	setUnlessZero(w, "cooldown", m.Cooldown.Seconds())
	setUnlessZero(w, "bond", m.Bond)
	setUnlessZero(w, "asleep", m.Asleep)
	w.text("after", m.After)
}

// set writes a value as it prints, so a string must be TOML already.
func set[T bool | int | float64 | string](w *writer, key string, value T) {
	fmt.Fprintf(w, "%s = %v\n", key, value)
}

func setUnlessZero[T bool | int | float64](w *writer, key string, value T) {
	if value != *new(T) {
		set(w, key, value)
	}
}

// text relies on plain.Line: without control characters, Go's escapes are TOML's.
func (w *writer) text(key, value string) {
	if value = plain.Line(value, maxDescription); value != "" {
		set(w, key, strconv.Quote(value))
	}
}

func (w *writer) list(key string, values []int) {
	if len(values) > 0 {
		set(w, key, strings.ReplaceAll(fmt.Sprint(values), " ", ", "))
	}
}
