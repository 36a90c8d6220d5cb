package naming

import (
	"maps"
	"slices"
	"strings"

	"mochi/assets/importer/internal/lists"
)

// creature is the animations, among those of a folder or a sheet, whose names begin alike.
type creature struct {
	Prefix  Phrase
	Members []int    // places in the list of names
	Names   []Phrase // the members' names, less the prefix
}

// SortCreatures tells creatures apart by what stands before a word for idling
// or else for walking, as in red_idle and black_idle. It finds none without such a name.
func SortCreatures(names []Phrase) (creatures []creature, strays []int) {
	names, strays = suffixesFirst(names), lists.Span(0, len(names))
	for key := range strings.FieldsSeq(IdleWords + " walk walking") {
		left := lists.Map(strays, func(at int) Phrase { return names[at] })
		more := prefixesOf(left, key)
		if creatures != nil { // beside cat_idle, dog_stand is another creature only if there is more of the dog
			more = slices.DeleteFunc(more, func(c creature) bool {
				return len(c.Prefix) == 0 || c.Prefix.NamesState() || len(slices.DeleteFunc(slices.Clone(left), c.disowns)) < 2
			})
		}
		if len(creatures)+len(more) > MaxCharacters { // too many to import, so there is no need to sort them
			return append(creatures, more...), nil
		}
		strays = slices.DeleteFunc(strays, func(at int) bool {
			i := slices.IndexFunc(more, func(c creature) bool { return !c.disowns(names[at]) })
			if i >= 0 {
				more[i].add(at, more[i].lessPrefix(names[at]))
			}
			return i >= 0
		})
		creatures = append(creatures, more...)
	}
	if len(creatures) == 1 {
		for _, at := range strays {
			creatures[0].add(at, names[at])
		}
	}
	if len(creatures) <= 1 || len(strays) == 0 {
		strays = nil
	}
	return creatures, strays
}

func (c *creature) add(at int, name Phrase) {
	c.Members, c.Names = append(c.Members, at), append(c.Names, name)
}

func (c creature) disowns(name Phrase) bool { return !name.Without(isManner).HasPrefix(c.Prefix) }

func (c creature) lessPrefix(name Phrase) Phrase {
	if len(name) == len(c.Prefix) {
		return name
	}
	name = slices.Clone(name)
	for _, word := range c.Prefix {
		place := slices.Index(name, word)
		name = slices.Delete(name, place, place+1)
	}
	return name
}

// isManner is true of a word that says how or where, and so never who.
func isManner(word string) bool {
	return OneOf(LeftWords, RightWords, paceWords, "front back up down north south wall ceiling")(word)
}

// prefixesOf starts a creature for each prefix of the key word, the longest first.
func prefixesOf(names []Phrase, key string) (creatures []creature) {
	prefixes := map[string]Phrase{}
	for _, name := range names {
		name = name.Without(isManner)
		if at := slices.Index(name, key); at == 0 || at > 0 && name[at-1] != "to" { // sleep_to_idle is no idle
			prefixes[name[:at].String()] = name[:at]
		}
	}
	for _, spelled := range slices.Sorted(maps.Keys(prefixes)) {
		prefix := prefixes[spelled]
		// Beside idle, sleep_idle or a lone costume_idle is a state of the same creature.
		if n := len(prefix) - 1; n >= 0 && len(prefixes) <= MaxCharacters {
			hasMore := func(name Phrase) bool { return name.Without(isManner).HasPrefix(prefix) && !name.Has(key) }
			if _, shorter := prefixes[prefix[:n].String()]; shorter && (StateWords()[prefix[n]] || !slices.ContainsFunc(names, hasMore)) {
				continue
			}
		}
		creatures = append(creatures, creature{Prefix: prefix})
	}
	slices.SortStableFunc(creatures, func(a, b creature) int { return len(b.Prefix) - len(a.Prefix) })
	return creatures
}

// suffixesFirst turns idle_red into red_idle, if several such words follow both an idle and a gait.
func suffixesFirst(names []Phrase) []Phrase {
	idles, gaits := map[string]bool{}, map[string]bool{}
	for _, name := range names {
		if name = name.Without(isManner); len(name) > 1 {
			word := name[len(name)-1]
			if !StateWords()[word] && !IsNumber(word) && !OneOf(FrontWords, AwayWords, FillerWords, "e w")(word) {
				idles[word], gaits[word] = idles[word] || name.Has(IdleWords), gaits[word] || name.Has(GaitWords)
			}
		}
	}
	maps.DeleteFunc(idles, func(word string, idle bool) bool { return !idle || !gaits[word] })
	if len(idles) < 2 {
		return names
	}
	turned := slices.Clone(names)
	for i, name := range names {
		if at := slices.IndexFunc(name, func(word string) bool { return idles[word] }); at >= 0 {
			turned[i] = slices.Concat(name[at:at+1], name[:at], name[at+1:])
		}
	}
	return turned
}

// Title names a creature that was found in a folder or sheet of that name.
func (c creature) Title(place string, several bool) string {
	prefix := strings.Join(c.Prefix, " ")
	switch {
	case !several:
		return place
	case strings.Contains(prefix, strings.ToLower(place)):
		return prefix
	}
	return strings.TrimSpace(place + " " + prefix)
}
