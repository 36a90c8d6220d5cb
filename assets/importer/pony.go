package importer

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
	"mochi/behavior/species"
)

const ponyManifest = "pony.ini"

// ponyBehavior is one Behavior line, as techdoc.md of Desktop Ponies (March 2025) has it.
type ponyBehavior struct {
	name, movement string
	link           string  // the behavior that follows it
	chance         float64 // 0 if it never starts by itself
	seconds, speed float64
	right, left    ponyImage
	playsOnce      bool
	group          int
}

type ponyImage struct {
	file   string
	centre int // across the image; 0 for its middle
}

func findPonies(src *source) []candidate { return findNamed(src, ponyManifest, convertPony) }

func parsePony(data []byte) (name string, behaviors []ponyBehavior, extras []string) {
	for line := range strings.FieldsFuncSeq(string(plain.UTF8(data)), func(r rune) bool { return r == '\r' || r == '\n' }) {
		reader := csv.NewReader(strings.NewReader(line))
		reader.LazyQuotes, reader.TrimLeadingSpace = true, true
		fields, err := reader.Read()
		if err != nil || len(fields) < 2 {
			continue
		}
		switch kind := strings.ToLower(fields[0]); {
		case kind == "name":
			name = fields[1]
		case kind == "behavior" && len(fields) > 8:
			behaviors = append(behaviors, parsePonyBehavior(fields))
		case among(kind, "effect speak interaction") && !slices.Contains(extras, fields[0]):
			extras = append(extras, fields[0])
		}
	}
	return name, behaviors, extras
}

func parsePonyBehavior(fields []string) ponyBehavior {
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
	b := ponyBehavior{
		name: fields[name], link: fields[link], movement: strings.ToLower(strings.TrimSpace(fields[movement])),
		chance: max(number(chance, 1), 0), seconds: number(shortest, 300), speed: number(speed, 30) * 100 / 3,
		right: ponyImage{fields[right], int(number(rightCentre, 1<<14))}, left: ponyImage{fields[left], int(number(leftCentre, 1<<14))},
		playsOnce: strings.EqualFold(fields[once], "true"), group: int(number(group, 100)),
	}
	if strings.EqualFold(fields[skip], "true") || fields[follow] != "" || number(x, 1<<20) != 0 || number(y, 1<<20) != 0 {
		b.chance = 0
	}
	if among(b.movement, "none mouseover sleep dragged") {
		b.speed = 0
	}
	return b
}

func (b ponyBehavior) stands() bool { return b.speed <= 0 && !among(b.movement, "sleep dragged") }
func (b ponyBehavior) walks() bool  { return b.speed > 0 && b.movement != "vertical_only" }

// chain lists b and the behaviors that follow it, until one comes round again.
func (b ponyBehavior) chain(all []ponyBehavior) []ponyBehavior {
	const longest = 16
	chain := []ponyBehavior{b}
	for b.link != "" && len(chain) < longest {
		next := slices.IndexFunc(all, func(other ponyBehavior) bool { return strings.EqualFold(other.name, b.link) })
		if next < 0 || slices.Contains(chain, all[next]) {
			break
		}
		b, chain = all[next], append(chain, all[next])
	}
	return chain
}

// likeliest picks among the behaviors that suit. A telling name weighs as much
// as a fourfold chance, since a pegasus flies more often than it walks.
func likeliest(all []ponyBehavior, suits func(ponyBehavior) bool, names string) (best ponyBehavior, found bool) {
	score := func(b ponyBehavior) float64 {
		score := b.chance + 1e-9
		if phraseOf(b.name).has(names) {
			score *= 4
		}
		if b.link != "" { // it is the start of an act
			score /= 16
		}
		return score
	}
	for _, b := range all {
		if suits(b) && (!found || score(b) > score(best)) {
			best, found = b, true
		}
	}
	return best, found
}

// pony is a draft with the images that its clips have taken.
type pony struct {
	*draft
	dir    string
	used   map[string]bool
	pixels int
}

func convertPony(src *source, file string) (*Character, error) {
	data, err := src.read(file, maxTextBytes)
	if err != nil {
		return nil, err
	}
	name, all, extras := parsePony(data)
	p := pony{draft: src.newDraft("Desktop Ponies", src.nameOf(path.Dir(file))), dir: path.Dir(file), used: map[string]bool{}}
	p.name, p.faces = cmp.Or(strings.TrimSpace(name), p.name), species.FacesRight
	all = slices.DeleteFunc(all, func(b ponyBehavior) bool {
		_, err := src.resolve(p.dir, b.right.file)
		if err != nil {
			p.warn("the behavior %s: %v", b.name, err)
		}
		return err != nil
	})
	if len(all) == 0 {
		return nil, fmt.Errorf("%s: %w", file, errors.New(cmp.Or(append(p.warnings, "it has no Behavior line")...)))
	}
	if len(all) > 4*manifest.MaxClips {
		return nil, plain.OverLimit("%s: more than the limit of %d behaviors", file, 4*manifest.MaxClips)
	}
	all = p.keepOneGroup(all)
	if err := p.cast(all); err != nil {
		return nil, err
	}
	if extras != nil {
		p.skip("the %s lines: a pack holds only the creature", strings.Join(extras, ", "))
	}
	return p.build()
}

// keepOneGroup keeps the first group that it can stay in, since a group is a costume or a mode.
func (p *pony) keepOneGroup(all []ponyBehavior) []ponyBehavior {
	leaves := func(b ponyBehavior, group int) bool {
		return slices.ContainsFunc(b.chain(all), func(next ponyBehavior) bool { return next.group != 0 && next.group != group })
	}
	staying := slices.DeleteFunc(slices.Clone(all), func(b ponyBehavior) bool { return leaves(b, b.group) })
	if len(staying) == 0 {
		return all
	}
	home := slices.MinFunc(staying, func(a, b ponyBehavior) int { return cmp.Compare(uint(a.group-1), uint(b.group-1)) }).group
	if slices.ContainsFunc(staying, func(b ponyBehavior) bool { return b.group == 0 && b.chance > 0 && b.stands() && b.link == "" }) {
		home = 0
	}
	kept := slices.DeleteFunc(slices.Clone(all), func(b ponyBehavior) bool { return leaves(b, home) })
	if others := len(all) - len(kept); others > 0 {
		p.skip("the behaviors of other costumes or modes: %d of %d", others, len(all))
	}
	return kept
}

func (p *pony) cast(all []ponyBehavior) error {
	moves := func(kind string) func(ponyBehavior) bool {
		return func(b ponyBehavior) bool { return b.movement == kind }
	}
	for _, role := range []struct {
		clip, names string
		suits       func(ponyBehavior) bool
	}{
		{species.ClipIdle, idleWords, ponyBehavior.stands},
		{species.ClipWalk, "walk walking trot", ponyBehavior.walks},
		{species.ClipSleep, "", moves("sleep")},
		{species.ClipHeld, "", moves("dragged")},
		{species.ClipStroke, "", func(b ponyBehavior) bool { return b.movement == "mouseover" && !p.used[b.right.file] }},
	} {
		if b, found := likeliest(all, role.suits, role.names); found {
			if err := p.addBehaviors(role.clip, []ponyBehavior{b}, habit{}); err != nil {
				return err
			}
		}
	}
	slices.SortStableFunc(all, func(a, b ponyBehavior) int { return cmp.Compare(b.chance, a.chance) })
	taken, resting := setOf(namedClips()), maps.Clone(p.used)
	var dependent []string
	for _, b := range all {
		switch {
		case p.used[b.right.file]:
		case b.chance == 0:
			dependent = append(dependent, b.name)
		case b.speed > 0 && !b.walks():
			p.skip("%s: it moves only up and down", b.name)
		default:
			base, _ := phraseOf(b.name).side()
			name, rarity := clipName(base.String()), max(all[0].chance/b.chance/4, 1)
			if !among(name, "dance wave heart happy") || p.clips[name] != nil {
				name = unique(name, taken)
			}
			chain := b.chain(all)
			if end := slices.IndexFunc(chain, func(b ponyBehavior) bool { return !b.stands() || resting[b.right.file] }); end >= 0 {
				chain = chain[:max(end, 1)]
			}
			if err := p.addBehaviors(name, chain, habit{travels: b.walks(), rarity: rarity, shy: !b.walks() && rarity > 10}); err != nil {
				return err
			}
		}
	}
	if dependent != nil {
		p.skip("those that play only after a gait, or with another pony: %s", strings.Join(dependent, ", "))
	}
	p.centre()
	return nil
}

// addBehaviors makes one clip, and its twin, of behaviors that follow each other.
func (p *pony) addBehaviors(name string, chain []ponyBehavior, habit habit) (err error) {
	b, a := chain[0], &act{habit: habit}
	if a.right, err = p.joined(chain, func(b ponyBehavior) ponyImage { return b.right }); a.right == nil {
		return err
	}
	if b.left.file != b.right.file && name != species.ClipHeld {
		if a.left, err = p.joined(chain, func(b ponyBehavior) ponyImage { return b.left }); err != nil {
			return err
		}
	}
	p.addAct(name, a)
	for _, c := range []*clip{p.clips[name], p.clips[name+species.LeftSuffix]} {
		if c != nil {
			c.speed = max(b.speed, 0)
		}
	}
	return nil
}

func (p *pony) joined(chain []ponyBehavior, side func(ponyBehavior) ponyImage) (whole *animation, err error) {
	for _, b := range chain {
		p.used[b.right.file] = true
		part, err := p.animation(b, side(b))
		if part == nil || len(chain) == 1 {
			return cmp.Or(whole, part), err
		}
		// Each image has its own margin below the hooves.
		frames := slices.Repeat(grounded(part.frames), max(min(part.plays, 64/len(part.frames)), 1))
		if whole = cmp.Or(whole, &animation{from: part.from + " and those linked to it"}); len(whole.frames)+len(frames) <= manifest.MaxFrames {
			whole.frames = append(whole.frames, frames...)
		}
	}
	return whole, nil
}

// animation is nil, with a warning, for an image that cannot be read.
func (p *pony) animation(b ponyBehavior, img ponyImage) (*animation, error) {
	a := &animation{from: img.file}
	var f footage
	file, err := p.src.resolve(p.dir, img.file)
	if err == nil {
		f, err = p.src.measure(file)
		p.pixels += f.pixels()
	}
	if err = cmp.Or(err, checkPixels(p.pixels)); err == nil {
		a.frames, err = p.frames(func(show func(picture)) error {
			return p.src.play(file)(func(one picture) {
				show(picture{one.img, image.Pt(cmp.Or(img.centre, one.anchor.X), one.anchor.Y), one.ms})
			})
		})
	}
	if isLimit(err) {
		return nil, err
	} else if err != nil {
		p.warn("%v", err)
		return nil, nil
	}
	if !b.playsOnce {
		const longest = 4 * time.Second
		length := 0
		for _, f := range a.frames {
			length += f.ms
		}
		a.plays = int(min(b.seconds, longest.Seconds()) * 1000 / float64(length))
	}
	return a, nil
}
