package aseprite

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/source"
)

// Aseprite 1.3 (doc_exporter.cpp) lists the frames of all sprites and layers in
// one run, while the numbers in its tags start anew with each sprite. Only the
// frames' names tell which is which. They are "TITLE (LAYER) #TAG NUMBER.EXT"
// unless the artist chose another pattern.

// aseStill is one frame of a sprite: one exported frame, or one for each layer.
type aseStill struct {
	title, tag string
	number     int // -1 if the name has none
	layers     []aseFrame
}

// aseSprite is the frames that came from one file, and its tags.
type aseSprite struct {
	title  string
	stills []aseStill
	tags   []aseTag
}

// sprites sorts the frames of a sheet.
func (s *aseSheet) sprites(frames []aseFrame) []aseSprite {
	stills := s.stills(frames)
	var sprites []aseSprite
	for _, still := range stills {
		i := slices.IndexFunc(sprites, func(sprite aseSprite) bool { return sprite.title == still.title })
		if i < 0 {
			i, sprites = len(sprites), append(sprites, aseSprite{title: still.title})
		}
		sprites[i].stills = append(sprites[i].stills, still)
	}
	whole := aseSprite{stills: stills, tags: s.Meta.FrameTags}
	longest := slices.MaxFunc(sprites, func(a, b aseSprite) int { return a.length() - b.length() })
	named := slices.ContainsFunc(stills, func(still aseStill) bool { return still.tag != "" })
	switch {
	case len(sprites) > 1 && !named && lastTagged(whole.tags) >= longest.length():
		return []aseSprite{whole} // the tags count through all of them, as other programs write it
	case len(sprites) == 1 && named:
		whole.title = sprites[0].title
		return whole.splitByTags()
	case len(sprites) == 1:
		sprites = s.splitByNumbers(sprites[0])
	case named:
		// Where the tags stand for the titles, only a sprite without tags has one left.
		if i := slices.IndexFunc(sprites, func(sprite aseSprite) bool { return sprite.title == "" }); i >= 0 {
			sprites[i].tags = whole.tags
			return slices.Replace(sprites, i, i+1, sprites[i].splitByTags()...)
		}
	}
	dealTags(sprites, whole.tags)
	return sprites
}

// stills reads the names, and joins the layers of each frame.
func (s *aseSheet) stills(frames []aseFrame) (stills []aseStill) {
	names := lists.Map(frames, func(f aseFrame) string { return withoutExtension(f.Filename) })
	layerNames := lists.Map(s.Meta.Layers, func(layer aseLayer) string { return layer.Name })
	tagNames := lists.Map(s.Meta.FrameTags, func(tag aseTag) string { return tag.Name })
	// Layers that are named as clips are those clips, and not parts of one picture.
	layers := make([]string, len(names))
	if tagNames != nil || !slices.ContainsFunc(layerNames, func(name string) bool { return naming.PhraseOf(name).Has("idle stand walk") }) {
		layers = extract(names, layerNames, regexp.MustCompile(` ?\((.*\pL.*)\)`), true)
		s.dropGroups(names, layers)
	}
	tags := extract(names, tagNames, regexp.MustCompile(` #(.*?)(?: \d+)?$`), false)
	for i, f := range frames {
		rest, number, ok := naming.Numbered(strings.TrimSpace(names[i]))
		if !ok {
			rest, number = names[i], -1
		}
		f.layer = layers[i]
		still := aseStill{strings.TrimFunc(rest, naming.IsSeparator), tags[i], number, []aseFrame{f}}
		// A frame that a lower layer left out, being empty there, goes in its place.
		find := func(suits func(int) bool) int {
			return slices.IndexFunc(stills, func(other aseStill) bool {
				return f.layer != "" && other.title == still.title && other.tag == still.tag && suits(other.number)
			})
		}
		if at := find(func(n int) bool { return n == number }); at >= 0 {
			stills[at].layers = append(stills[at].layers, f)
		} else if at := find(func(n int) bool { return n > number }); at >= 0 {
			stills = slices.Insert(stills, at, still)
		} else {
			stills = append(stills, still)
		}
	}
	return stills
}

func withoutExtension(name string) string {
	if source.HasExt(name, ".aseprite", ".ase", ".png", ".gif") {
		return name[:strings.LastIndex(name, ".")]
	}
	return name
}

// dropGroups takes the name of each layer's group out of the names.
func (s *aseSheet) dropGroups(names, layers []string) {
	for _, layer := range s.Meta.Layers {
		for i := range names {
			if at := findWhole(names[i], layer.Group); at >= 0 && layers[i] == layer.Name {
				names[i] = names[i][:at] + names[i][at+len(layer.Group):]
			}
		}
	}
}

// extract takes a layer or a tag out of each name, and returns them. It goes by
// Aseprite's own pattern, or else by the listed ones, if the names differ in those.
func extract(names, listed []string, usual *regexp.Regexp, inEvery bool) []string {
	found, rests := make([]string, len(names)), slices.Clone(names)
	byPattern := false
	for i, name := range names {
		if at := usual.FindStringSubmatchIndex(name); at != nil && (listed == nil || slices.Contains(listed, name[at[2]:at[3]])) {
			found[i], rests[i], byPattern = name[at[2]:at[3]], name[:at[0]]+" "+strings.TrimPrefix(name[at[3]:], ")"), true
			continue
		}
		for _, word := range listed {
			if at := findWhole(name, word); at >= 0 && len(word) > len(found[i]) && !naming.IsNumber(word) {
				found[i], rests[i] = word, name[:at]+" "+name[at+len(word):]
			}
		}
	}
	differ := slices.ContainsFunc(found, func(word string) bool { return word != found[0] })
	if !byPattern && !differ || inEvery && slices.Contains(found, "") {
		return make([]string, len(names))
	}
	copy(names, rests)
	return found
}

// findWhole finds the last place where word is not a part of a longer word.
func findWhole(name, word string) int {
	at := strings.LastIndex(name, word)
	if at < 0 || word == "" {
		return -1
	}
	before, _ := utf8.DecodeLastRuneInString(name[:at])
	after, _ := utf8.DecodeRuneInString(name[at+len(word):])
	initial, _ := utf8.DecodeRuneInString(word)
	if unicode.IsLetter(before) && !unicode.IsUpper(initial) || unicode.IsLower(after) {
		return -1
	}
	return at
}

func lastTagged(tags []aseTag) int {
	return slices.Max(append(lists.Map(tags, func(tag aseTag) int { return int(tag.To) }), -1))
}

// positions says where each still stood in its sprite. The numbers in the names
// tell where empty frames were left out, if they count from 0 or 1.
func (s aseSprite) positions() []int {
	for i, still := range s.stills {
		if still.number < 0 || still.number > 4*len(s.stills)+8 || i > 0 && still.number <= s.stills[i-1].number {
			return lists.Span(0, len(s.stills))
		}
	}
	first, last := s.stills[0].number, s.stills[len(s.stills)-1].number
	base := min(first, max(last-lastTagged(s.tags), 0))
	return lists.Map(s.stills, func(still aseStill) int { return still.number - base })
}

func (s aseSprite) length() int {
	return max(len(s.stills), min(s.stills[len(s.stills)-1].number+1, 2*len(s.stills)))
}

// inPlace reports whether each still that names a tag lies where the tag says.
// It does not if the tags were exported apart, or only some of the frames.
func (s aseSprite) inPlace() bool {
	for i, at := range s.positions() {
		holds := func(tag aseTag) bool { return tag.Name == s.stills[i].tag && int(tag.From) <= at && at <= int(tag.To) }
		if s.stills[i].tag != "" && !slices.ContainsFunc(s.tags, holds) {
			return false
		}
	}
	return true
}

// runs splits stills wherever starts is true of one and the one before it.
func runs[T any](all []T, starts func(before, next T) bool) (parts [][]T) {
	for i, one := range all {
		if i == 0 || starts(all[i-1], one) {
			parts = append(parts, nil)
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], one)
	}
	return parts
}

// splitByTags parts sprites whose frames are named by their tags alone. A new
// sprite starts where the tags count from the beginning again.
func (s aseSprite) splitByTags() (sprites []aseSprite) {
	if s.inPlace() {
		return []aseSprite{s}
	}
	groups := runs(s.stills, func(before, next aseStill) bool { return before.tag != next.tag || next.number <= before.number })
	// A frame is named for its innermost tag, so one that holds another names too few.
	holdsNone := func(tag aseTag) bool {
		return slices.ContainsFunc(groups, func(group []aseStill) bool { return group[0].tag == tag.Name && len(group) == int(tag.To-tag.From)+1 })
	}
	for _, tags := range runs(s.tags, func(before, next aseTag) bool {
		owners := ownerOf(before) != "" && ownerOf(next) != ""
		return next.From < before.From || next.From == before.From &&
			(owners && ownerOf(before, next) == "" || !owners && s.title == "" && holdsNone(before))
	}) {
		sprite := aseSprite{title: cmp.Or(ownerOf(tags...), s.title), tags: tags}
		for _, tag := range tags {
			if i := slices.IndexFunc(groups, func(group []aseStill) bool { return group[0].tag == tag.Name }); i >= 0 {
				sprite.stills = append(sprite.stills, groups[i]...)
				groups = slices.Delete(groups, i, i+1)
			}
		}
		if sprite.stills != nil {
			sprites = append(sprites, sprite)
		}
	}
	if len(sprites) < 2 {
		return []aseSprite{s}
	}
	return sprites
}

// ownerOf gives the name with which all the tags begin, as in Moth_Idle and Moth_Flap.
func ownerOf(tags ...aseTag) string {
	shared := naming.Words(tags[0].Name)
	for _, tag := range tags {
		name, n := naming.Words(tag.Name), 0
		for n < min(len(shared), len(name)-1) && shared[n] == name[n] && !naming.StateWords()[name[n]] {
			n++
		}
		shared = shared[:n]
	}
	return strings.Join(shared, " ")
}

// splitByNumbers is for names that have only a number. Where that starts anew, so
// does a tag, a layer or a sprite.
func (s *aseSheet) splitByNumbers(all aseSprite) []aseSprite {
	tags, start := s.Meta.FrameTags, all.stills[0].number
	parts := runs(all.stills, func(_, next aseStill) bool { return start >= 0 && next.number == start })
	layers := slices.DeleteFunc(slices.Clone(s.Meta.Layers), func(layer aseLayer) bool {
		return slices.ContainsFunc(s.Meta.Layers, func(inner aseLayer) bool { return inner.Group == layer.Name && inner.Name != layer.Name })
	})
	switch {
	case len(parts) == 1:
	case slices.EqualFunc(parts, tags, func(part []aseStill, tag aseTag) bool { return len(part) == int(tag.To-tag.From)+1 }):
		for i, part := range parts {
			for n := range part {
				part[n].tag = tags[i].Name
			}
		}
		all.stills = slices.Concat(parts...)
	case slices.EqualFunc(parts, layers, func(part []aseStill, _ aseLayer) bool { return len(part) == len(parts[0]) }):
		all.stills = parts[0]
		for _, part := range parts[1:] {
			for n, still := range part {
				all.stills[n].layers = append(all.stills[n].layers, still.layers...)
			}
		}
	case tags != nil && !slices.ContainsFunc(parts, func(part []aseStill) bool { return len(part) > lastTagged(tags) }):
	default:
		return lists.Map(parts, func(part []aseStill) aseSprite { return aseSprite{title: all.title, stills: part} })
	}
	return []aseSprite{all}
}

// dealTags gives each sprite its tags. They are listed sprite by sprite, and
// within one by their first frame, the longer before the shorter.
func dealTags(sprites []aseSprite, tags []aseTag) {
	if len(sprites) == 1 {
		sprites[0].tags = tags
		return
	}
	restarts := func(before, next aseTag) bool {
		return next.From < before.From || next.From == before.From && next.To >= before.To
	}
	if len(runs(tags, restarts)) < len(sprites) {
		restarts = func(before, next aseTag) bool { return next.From <= before.From }
	}
	// claims is true if the names say that the tag belongs to the sprite.
	claims := func(s aseSprite, tag aseTag) bool {
		return slices.ContainsFunc(s.stills, func(still aseStill) bool { return still.tag == tag.Name }) &&
			!slices.ContainsFunc(s.tags, func(own aseTag) bool { return own.Name == tag.Name }) ||
			s.title != "" && len(tag.Name) > len(s.title) && naming.PhraseOf(tag.Name).HasPrefix(naming.PhraseOf(s.title))
	}
	at := 0
	for i, run := range runs(tags, restarts) {
		from := min(at+min(i, 1), len(sprites)-1)
		fitting := from + max(slices.IndexFunc(sprites[from:], func(s aseSprite) bool { return s.length() > lastTagged(run) }), 0)
		for _, tag := range run {
			if n := slices.IndexFunc(sprites[at:], func(s aseSprite) bool { return claims(s, tag) }); n >= 0 {
				fitting = at + n
			}
			at = fitting
			sprites[at].tags = append(sprites[at].tags, tag)
		}
	}
}

// aseTake is the stills of one animation.
type aseTake struct {
	aseTag
	name   naming.Phrase
	from   string
	stills []aseStill
}

// takes lists a sprite's animations: its tags, or else all of it.
func (s aseSprite) takes() (takes []aseTake) {
	tags, inPlace, positions := s.tags, s.inPlace(), s.positions()
	for _, still := range s.stills { // they may be in the names without being listed
		if still.tag != "" && !slices.ContainsFunc(tags, func(tag aseTag) bool { return tag.Name == still.tag }) {
			tags = append(slices.Clip(tags), aseTag{Name: still.tag})
		}
	}
	for _, tag := range tags {
		take := aseTake{aseTag: tag, name: naming.PhraseOf(tag.Name), from: "the tag " + tag.Name}
		for i, still := range s.stills {
			if inPlace && int(tag.From) <= positions[i] && positions[i] <= int(tag.To) || !inPlace && still.tag == tag.Name {
				take.stills = append(take.stills, still)
			}
		}
		takes = append(takes, take)
	}
	if !slices.ContainsFunc(takes, func(take aseTake) bool { return take.stills != nil }) {
		takes = append(takes, aseTake{from: "all frames of " + cmp.Or(s.title, "the sheet"), stills: s.stills})
	}
	return takes
}
