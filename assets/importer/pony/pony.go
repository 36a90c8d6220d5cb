// Package pony reads the ponies of Desktop Ponies.
package pony

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"mochi/assets/importer/internal/draft"
	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/pixel"
	"mochi/assets/importer/internal/source"
	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
	"mochi/behavior/species"
)

// behavior is one Behavior line, as techdoc.md of Desktop Ponies (March 2025) has it.
type behavior struct {
	name, movement string
	link           string  // the behavior that follows it
	chance         float64 // 0 if it never starts by itself
	seconds, speed float64
	right, left    sideImage
	playsOnce      bool
	group          int
}

type sideImage struct {
	file   string
	centre int // across the image; 0 for its middle
}

func Find(src *source.Source) []draft.Candidate {
	return draft.FindNamed(src, "Desktop Ponies", "pony.ini", fill, nil)
}

// splitLine parts a line at the commas outside quotes, and drops the quotes and the spaces around each field.
func splitLine(line string) (fields []string) {
	quoted, start := false, 0
	for i, r := range line + "," {
		if r == '"' {
			quoted = !quoted
		} else if r == ',' && !quoted || i == len(line) {
			fields = append(fields, strings.TrimSpace(strings.ReplaceAll(line[start:i], `"`, "")))
			start = i + 1
		}
	}
	return fields
}

func (p *pony) parse(data []byte) (behaviors []behavior) {
	for line := range strings.FieldsFuncSeq(string(plain.UTF8(data)), func(r rune) bool { return r == '\r' || r == '\n' }) {
		fields := splitLine(line)
		switch kind := strings.ToLower(fields[0]); {
		case kind == "name" && len(fields) > 1:
			p.Name = cmp.Or(fields[1], p.Name)
		case kind == "behavior" && len(fields) > 8:
			behaviors = append(behaviors, parseBehavior(fields))
		case naming.Among(kind, "effect speak interaction"):
			p.Skip("the %s lines: a pack holds only the creature", fields[0])
		case kind == "behavior" || len(fields) > 8 && !strings.HasPrefix(kind, "'") && kind != "categories": // ' begins a comment
			p.Warn("the line %.60q is not a whole Behavior", line)
		}
	}
	return behaviors
}

func parseBehavior(fields []string) behavior {
	const name, chance, shortest, speed, right, left, movement, skip, x, y, follow, rightCentre, leftCentre, once, group = 1, 2, 4, 5, 6, 7, 8, 12, 13, 14, 15, 19, 20, 21, 22
	const link = 9
	fields = append(fields, make([]string, group)...) // the later ones may be left out
	number := func(field int, most float64) float64 {
		text, _, _ := strings.Cut(fields[field], ",")
		if n, _ := strconv.ParseFloat(strings.TrimSpace(text), 64); math.Abs(n) <= most {
			return n
		}
		return 0
	}
	b := behavior{
		name: fields[name], link: fields[link], movement: strings.ToLower(fields[movement]),
		chance: max(number(chance, 1), 0), seconds: number(shortest, 300), speed: number(speed, 30) * 100 / 3,
		right: sideImage{fields[right], int(number(rightCentre, 1<<14))}, left: sideImage{fields[left], int(number(leftCentre, 1<<14))},
		playsOnce: strings.EqualFold(fields[once], "true"), group: int(number(group, 100)),
	}
	if strings.EqualFold(fields[skip], "true") || fields[follow] != "" || number(x, 1<<20) != 0 || number(y, 1<<20) != 0 {
		b.chance = 0
	}
	if naming.Among(b.movement, "none mouseover sleep dragged") {
		b.speed = 0
	}
	return b
}

func (b behavior) stands() bool { return b.speed <= 0 && !naming.Among(b.movement, "sleep dragged") }
func (b behavior) walks() bool  { return b.speed > 0 && b.movement != "vertical_only" }

// chain lists b and the behaviors that follow it, until one comes round again.
func (b behavior) chain(all []behavior) []behavior {
	const longest = 16
	chain := []behavior{b}
	for b.link != "" && len(chain) < longest {
		next := slices.IndexFunc(all, func(other behavior) bool { return strings.EqualFold(other.name, b.link) })
		if next < 0 || slices.Contains(chain, all[next]) {
			break
		}
		b, chain = all[next], append(chain, all[next])
	}
	return chain
}

// score says how well it suits a clip. A telling name weighs as much as a
// fourfold chance, since a pegasus flies more often than it walks.
func (b behavior) score(names string) float64 {
	score := b.chance + 1e-9
	if naming.PhraseOf(b.name).Has(names) {
		score *= 4
	}
	if b.link != "" { // it is the start of an act
		score /= 16
	}
	return score
}

// pony is a draft with the images that its clips have taken.
type pony struct {
	*draft.Draft
	dir  string
	used map[string]bool
}

func fill(d *draft.Draft, file string) error {
	data, err := d.Src.Read(file, source.MaxTextBytes)
	if err != nil {
		return err
	}
	p := pony{Draft: d, dir: path.Dir(file), used: map[string]bool{}}
	p.Faces = species.FacesRight
	all := slices.DeleteFunc(p.parse(data), func(b behavior) bool {
		_, err := d.Src.Resolve(p.dir, b.right.file)
		if err != nil {
			p.Warn("the behavior %s: %v", b.name, err)
		}
		return err != nil
	})
	if len(all) == 0 {
		return fmt.Errorf("%s: %s", file, cmp.Or(append(p.Warnings, "it has no Behavior line")...))
	}
	if len(all) > 4*manifest.MaxClips {
		return plain.OverLimit("%s: more than the limit of %d behaviors", file, 4*manifest.MaxClips)
	}
	p.cast(p.keepOneGroup(all))
	return nil
}

// keepOneGroup keeps the first group that it can stay in, since a group is a costume or a mode.
func (p *pony) keepOneGroup(all []behavior) []behavior {
	leaves := func(b behavior, group int) bool {
		return slices.ContainsFunc(b.chain(all), func(next behavior) bool { return next.group != 0 && next.group != group })
	}
	staying := slices.DeleteFunc(slices.Clone(all), func(b behavior) bool { return leaves(b, b.group) })
	if len(staying) == 0 {
		return all
	}
	home := slices.MinFunc(staying, func(a, b behavior) int { return cmp.Compare(uint(a.group-1), uint(b.group-1)) }).group
	if slices.ContainsFunc(staying, func(b behavior) bool { return b.group == 0 && b.chance > 0 && b.stands() && b.link == "" }) {
		home = 0
	}
	kept := slices.DeleteFunc(slices.Clone(all), func(b behavior) bool { return leaves(b, home) })
	if others := len(all) - len(kept); others > 0 {
		p.Skip("the behaviors of other costumes or modes: %d of %d", others, len(all))
	}
	return kept
}

func (p *pony) cast(all []behavior) {
	for _, role := range []struct {
		clip, names string
		suits       func(behavior) bool
	}{
		{species.ClipIdle, naming.IdleWords, behavior.stands},
		{species.ClipWalk, "walk walking trot", behavior.walks},
		{species.ClipSleep, "", func(b behavior) bool { return b.movement == "sleep" }},
		{species.ClipHeld, "", func(b behavior) bool { return b.movement == "dragged" }},
		{species.ClipStroke, "", func(b behavior) bool { return b.movement == "mouseover" && !p.used[b.right.file] }},
	} {
		if suited := lists.Filter(all, role.suits); len(suited) > 0 {
			likeliest := slices.MaxFunc(suited, func(a, b behavior) int { return cmp.Compare(a.score(role.names), b.score(role.names)) })
			p.addBehaviors(role.clip, []behavior{likeliest}, draft.Habit{})
		}
	}
	slices.SortStableFunc(all, func(a, b behavior) int { return cmp.Compare(b.chance, a.chance) })
	taken, resting := naming.SetOf(naming.NamedClips()), maps.Clone(p.used)
	var dependent []string
	for _, b := range all {
		switch {
		case p.used[b.right.file]:
		case b.chance == 0:
			dependent = append(dependent, b.name)
		case b.speed > 0 && !b.walks():
			p.Skip("%s: it moves only up and down", b.name)
		default:
			base, _ := naming.PhraseOf(b.name).Side()
			name, rarity := naming.ClipName(base.String()), max(all[0].chance/b.chance/4, 1)
			if !naming.Among(name, "dance wave heart happy") || p.Clips[name] != nil {
				name = naming.Unique(name, taken)
			}
			chain := b.chain(all)
			if end := slices.IndexFunc(chain, func(b behavior) bool { return !b.stands() || resting[b.right.file] }); end >= 0 {
				chain = chain[:max(end, 1)]
			}
			p.addBehaviors(name, chain, draft.Habit{Travels: b.walks(), Rarity: rarity, Shy: !b.walks() && rarity > 10})
		}
	}
	if dependent != nil {
		p.Skip("those that play only after a walk, or with another pony: %s", strings.Join(dependent, ", "))
	}
	p.Centre()
}

// addBehaviors makes one clip, and its twin, of behaviors that follow each other.
func (p *pony) addBehaviors(name string, chain []behavior, use draft.Habit) {
	b, a := chain[0], &draft.Act{Habit: use}
	if a.Right = p.joined(chain, func(b behavior) sideImage { return b.right }); a.Right == nil {
		return
	}
	if b.left.file != b.right.file && name != species.ClipHeld {
		a.Left = p.joined(chain, func(b behavior) sideImage { return b.left })
	}
	a.Speed = max(b.speed, 0)
	p.AddAct(name, a)
}

func (p *pony) joined(chain []behavior, side func(behavior) sideImage) (whole *draft.Animation) {
	for _, b := range chain {
		p.used[b.right.file] = true
		part := p.animation(b, side(b))
		if part == nil || len(chain) == 1 {
			return cmp.Or(whole, part)
		}
		// Each image has its own margin below the hooves.
		frames := slices.Repeat(pixel.Grounded(part.Frames), max(min(part.Plays, 64/len(part.Frames)), 1))
		if whole = cmp.Or(whole, &draft.Animation{From: part.From + " and those linked to it"}); len(whole.Frames)+len(frames) <= manifest.MaxFrames {
			whole.Frames = append(whole.Frames, frames...)
		}
	}
	return whole
}

// animation is nil, with a warning, for an image that cannot be read.
func (p *pony) animation(b behavior, img sideImage) *draft.Animation {
	const longest = 4 // seconds
	file, err := p.Src.Resolve(p.dir, img.file)
	if !p.Sound(err) {
		return nil
	}
	colours := p.translucent(file)
	frames := p.Play(func(one *pixel.Picture) {
		one.Anchor.X = cmp.Or(img.centre, one.Anchor.X)
		for i := 0; i < len(one.Img.Pix) && len(colours) > 0; i += 4 {
			if colour, found := colours[[4]byte(one.Img.Pix[i:])]; found {
				copy(one.Img.Pix[i:], colour[:])
			}
		}
	}, file)
	if frames == nil {
		return nil
	}
	a, length := &draft.Animation{From: img.file, Frames: frames}, 0
	for _, f := range frames {
		length += f.MS
	}
	if !b.playsOnce {
		a.Plays = int(min(b.seconds, longest) * 1000 / float64(length))
	}
	return a
}

// translucent reads the .art file beside a GIF, as AlphaRemappingTable.cs of version 1.69
// does. Each record is a colour's red, green and blue, then its new alpha, red, green and blue.
func (p *pony) translucent(gif string) map[[4]byte][4]byte {
	const record = 7
	colours := map[[4]byte][4]byte{}
	if file, found := p.Src.Lookup(path.Join(path.Dir(gif), source.Stem(gif)+".art")); found {
		p.Sound(p.Src.WithAll(file, source.MaxTextBytes, func(data []byte) error {
			if len(data)%record != 0 {
				return errors.New("it is damaged, so the translucent parts are opaque")
			}
			for r := range slices.Chunk(data, record) {
				colours[[4]byte{r[0], r[1], r[2], 255}] = [4]byte{r[4], r[5], r[6], r[3]}
			}
			return nil
		}))
	}
	return colours
}
