package manifest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"mochi/assets/plain"
	"mochi/behavior/species"
)

const nameRule = "use up to 64 of a-z, 0-9, _ and -"

// Parse reads a manifest and lists every fault that needs no image to be seen.
// The manifest is nil if it cannot be read at all.
func Parse(data []byte) (*Manifest, []Fault) {
	if bytes.Count(data, []byte("="))+bytes.Count(data, []byte("["))+bytes.Count(data, []byte(".")) > maxMarks {
		return nil, []Fault{{File: FileName, Cause: fmt.Sprintf("more than the limit of %d keys and tables", maxMarks)}}
	}
	text := plain.UTF8(data)
	values, unreadable := decode(FileName, text)
	if unreadable != nil {
		return nil, unreadable
	}

	var faults []Fault
	top := newTable("", values, &faults)
	if !top.has("format") {
		top.fail("format is missing; begin the file with format = %d", Format)
	}
	// A newer format may mean anything by the other keys, so say only this.
	format := top.whole("format", 1, math.MaxInt32)
	if format > Format {
		cause := fmt.Sprintf("format %d is newer than this version of Mochi reads (%d); update Mochi", format, Format)
		return nil, []Fault{{File: FileName, Cause: cause}}
	}
	m := &Manifest{
		Format:      cmp.Or(format, Format),
		Name:        plain.Line(top.text("name"), MaxName),
		Description: plain.Line(top.text("description"), maxDescription),
		Author:      plain.Line(top.text("author"), maxDescription),
		License:     plain.Line(top.text("license"), maxDescription),
		Canvas:      parseCanvas(top),
		Smooth:      choice(top, "art", []string{"pixel", "smooth"}) == "smooth",
		Faces:       choice(top, "faces", []species.Facing{species.FacesFront, species.FacesLeft, species.FacesRight}),
		Gravity:     top.flag("gravity"),
		Bond:        top.flag("bond"),
	}
	if top.since(2, m.Format, "stature") {
		m.Stature = top.whole("stature", 1, MaxCanvas)
	}
	m.Clips = parseClips(top, m.Format)
	m.Moves = parseMoves(top, m)
	top.finish()
	m.upgradeCodex(text)
	return m, faults
}

// decode reads a TOML file, or says on which line it cannot.
func decode(file string, text []byte) (values map[string]any, faults []Fault) {
	err := toml.Unmarshal(text, &values)
	if err == nil {
		return values, nil
	}
	fault := Fault{File: file, Cause: strings.TrimPrefix(err.Error(), "toml: ")}
	if syntax := (*toml.DecodeError)(nil); errors.As(err, &syntax) {
		line, column := syntax.Position()
		fault.Subject = fmt.Sprintf("line %d", line)
		lines := bytes.SplitAfterN(text, []byte("\n"), line)
		fault.Cause = cmp.Or(Stray(lines[len(lines)-1], column-1), fault.Cause)
	}
	return nil, []Fault{fault}
}

// Stray names the character at offset if it is not ASCII, as when the text was
// copied from a web page. Parsers name only its first byte.
func Stray(text []byte, offset int) string {
	r, _ := utf8.DecodeRune(text[min(max(offset, 0), len(text)):])
	switch {
	case r < utf8.RuneSelf || r == utf8.RuneError:
		return ""
	case r == '\u00a0' || r == '\u202f':
		return fmt.Sprintf("a no-break space (%U); type a plain space instead", r)
	case unicode.IsSpace(r) || !unicode.IsGraphic(r):
		return fmt.Sprintf("an invisible character (%U); delete it", r)
	case unicode.Is(unicode.Quotation_Mark, r):
		return fmt.Sprintf(`a curly quote (%#U); type a straight " instead`, r)
	}
	return fmt.Sprintf("%#U does not belong here", r)
}

func parseCanvas(top *table) image.Point {
	before := len(*top.faults)
	size := top.wholes("canvas", 1, MaxCanvas)
	if len(size) == 2 {
		return image.Pt(size[0], size[1])
	}
	if len(*top.faults) == before {
		top.fail("canvas must give a cell's width and height, such as canvas = [64, 64]")
	}
	return image.Point{}
}

func parseClips(top *table, format int) []Clip {
	all := newTable("clips", take[map[string]any](top, "clips", "tables such as [clips.idle]"), top.faults)
	if len(all.unread) > MaxClips {
		top.fail("%d clips are more than the limit of %d", len(all.unread), MaxClips)
		return nil
	}
	if !all.has(species.ClipIdle) {
		top.fail("the clip idle is missing; add a [clips.idle] table")
	}
	var clips []Clip
	for _, name := range slices.SortedFunc(maps.Keys(all.unread), CompareClips) {
		t := newTable("clip "+name, take[map[string]any](all, name, "a table"), top.faults)
		if !ValidName(name) {
			t.fail("not a valid name; " + nameRule)
			continue
		}
		clips = append(clips, parseClip(name, t, format))
	}
	return clips
}

func parseClip(name string, t *table, format int) Clip {
	given := cmp.Or(strings.TrimSpace(t.text("image")), name+".png")
	file, err := plain.Local(given)
	if err != nil {
		t.fail("image %q %v", given, err)
	}
	clip := Clip{
		Name:    name,
		Image:   file,
		Frames:  t.wholes("frames", 0, maxImagePixels),
		MS:      t.wholes("ms", 1, MaxMS),
		Loop:    t.wholes("loop", 0, MaxFrames-1),
		Step:    t.wholes("step", 0, MaxCanvas),
		Contact: t.wholes("contact", 0, MaxFrames-1),
		Poses:   t.whole("poses", 1, MaxFrames),
		Emote:   species.IsEmote(name, format),
		Speed:   t.number("speed", MaxSpeed),
	}
	if t.since(2, format, "emote") {
		clip.Emote = t.flag("emote")
	}
	if t.since(2, format, "shift") {
		clip.Shift = t.pairs("shift", MaxCanvas)
	}
	if t.since(3, format, "sounds") {
		clip.Sounds = t.files("sounds")
	}
	t.finish()
	return clip
}

func parseMoves(top *table, m *Manifest) []species.Move {
	items := take[[]any](top, "moves", "a list of [[moves]] tables")
	if len(items) > maxMoves {
		top.fail("%d moves are more than the limit of %d", len(items), maxMoves)
		return nil
	}
	var moves []species.Move
	var tables []*table
	for i, item := range items {
		values, ok := item.(map[string]any)
		if !ok {
			top.fail("moves must be a list of [[moves]] tables")
			return nil
		}
		t := newTable(fmt.Sprintf("move number %d", i+1), values, top.faults)
		move := parseMove(t, m)
		if move.ID != "" && slices.ContainsFunc(moves, func(other species.Move) bool { return other.ID == move.ID }) {
			t.fail("another move has this id")
		}
		moves, tables = append(moves, move), append(tables, t)
	}
	for i, move := range moves {
		precedes := func(other species.Move) bool { return other.ID == move.After && other.Trigger == move.Trigger }
		if move.After != "" && !slices.ContainsFunc(moves, precedes) {
			tables[i].fail("after names %q, which is not a move of the same trigger", move.After)
		}
	}
	return moves
}

func parseMove(t *table, m *Manifest) species.Move {
	id := fold(t.text("id"))
	if ValidName(id) {
		t.subject = "move " + id
	} else {
		t.fail("id is missing or not valid; " + nameRule)
	}
	before := len(*t.faults)
	move := species.Move{
		ID:       id,
		Trigger:  choice(t, "trigger", species.Triggers()),
		Action:   cmp.Or(choice(t, "action", species.Actions()), species.PlayAnimation),
		Clip:     fold(t.text("clip")),
		Via:      fold(t.text("via")),
		Cooldown: time.Duration(t.number("cooldown", maxCooldown) * float64(time.Second)),
		Bond:     t.whole("bond", 0, species.MaxBond),
		Asleep:   t.flag("asleep"),
		After:    fold(t.text("after")),
	}
	if t.since(3, m.Format, "variant") {
		move.Variant = fold(t.text("variant"))
	}
	switch {
	case len(*t.faults) > before: // the rest would only echo that fault
	case move.Trigger == "":
		t.fail("trigger is missing; use one of %s", join(species.Triggers()))
	case move.Action == species.ChangeState:
		if !slices.Contains(species.StateClips(), move.Clip) {
			t.fail("change_state needs a clip that names a state: %s", join(species.StateClips()))
		}
	case move.Clip == "" && move.Action == species.PlayAnimation:
		t.fail("clip is missing")
	case move.Clip != "" && !m.HasClip(move.Clip):
		t.fail("the pack has no clip %q", move.Clip)
	}
	if move.Variant != "" && !m.HasClip(move.Variant) {
		t.fail("variant: the pack has no clip %q", move.Variant)
	}
	if move.Via != "" && !m.HasClip(move.Via) {
		t.fail("via: the pack has no clip %q", move.Via)
	}
	t.finish()
	return move
}
