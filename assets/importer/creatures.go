package importer

import (
	"maps"
	"slices"
	"strings"
)

// creature is the animations, among those of a folder or a sheet, whose names begin alike.
type creature struct {
	prefix  phrase
	members []int    // places in the list of names
	names   []phrase // the members' names, less the prefix
}

// sortCreatures tells creatures apart by what stands before a word for idling
// or else for walking, as in red_idle and black_idle. It finds none without such a name.
func sortCreatures(names []phrase) (creatures []creature, strays []int) {
	names, strays = suffixesFirst(names), span(0, len(names))
	for key := range strings.FieldsSeq(idleWords + " walk walking") {
		var left []phrase
		for _, at := range strays {
			left = append(left, names[at])
		}
		more := prefixesOf(left, key)
		if creatures != nil { // beside cat_idle, dog_stand is another creature only if there is more of the dog
			more = slices.DeleteFunc(more, func(c creature) bool {
				return len(c.prefix) == 0 || c.prefix.namesState() || len(slices.DeleteFunc(slices.Clone(left), c.disowns)) < 2
			})
		}
		if len(creatures)+len(more) > maxCharacters { // too many to import, so there is no need to sort them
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
		return creatures, nil
	}
	return creatures, strays
}

func (c *creature) add(at int, name phrase) {
	c.members, c.names = append(c.members, at), append(c.names, name)
}

func (c creature) disowns(name phrase) bool { return !name.without(isManner).hasPrefix(c.prefix) }

func (c creature) lessPrefix(name phrase) phrase {
	if len(name) == len(c.prefix) {
		return name
	}
	name = slices.Clone(name)
	for _, word := range c.prefix {
		place := slices.Index(name, word)
		name = slices.Delete(name, place, place+1)
	}
	return name
}

// isManner is true of a word that says how or where, and so never who.
func isManner(word string) bool {
	return oneOf(leftWords, rightWords, paceWords, "front back up down north south wall ceiling")(word)
}

// prefixesOf starts a creature for each prefix of the key word, the longest first.
func prefixesOf(names []phrase, key string) (creatures []creature) {
	prefixes := map[string]phrase{}
	for _, name := range names {
		name = name.without(isManner)
		if at := slices.Index(name, key); at == 0 || at > 0 && name[at-1] != "to" { // sleep_to_idle is no idle
			prefixes[name[:at].String()] = name[:at]
		}
	}
	for _, spelled := range slices.Sorted(maps.Keys(prefixes)) {
		prefix := prefixes[spelled]
		// Beside idle, sleep_idle or a lone costume_idle is a state of the same creature.
		if n := len(prefix) - 1; n >= 0 && len(prefixes) <= maxCharacters {
			hasMore := func(name phrase) bool { return name.without(isManner).hasPrefix(prefix) && !name.has(key) }
			if _, shorter := prefixes[prefix[:n].String()]; shorter && (stateWords()[prefix[n]] || !slices.ContainsFunc(names, hasMore)) {
				continue
			}
		}
		creatures = append(creatures, creature{prefix: prefix})
	}
	slices.SortStableFunc(creatures, func(a, b creature) int { return len(b.prefix) - len(a.prefix) })
	return creatures
}

// suffixesFirst turns idle_red into red_idle, if several such words follow both an idle and a gait.
func suffixesFirst(names []phrase) []phrase {
	idles, gaits := map[string]bool{}, map[string]bool{}
	for _, name := range names {
		if name = name.without(isManner); len(name) > 1 {
			word := name[len(name)-1]
			if !stateWords()[word] && !isNumber(word) && !oneOf(frontWords, awayWords, fillerWords, "e w")(word) {
				idles[word], gaits[word] = idles[word] || name.has(idleWords), gaits[word] || name.has(gaitWords)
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

// title names a creature that was found in a folder or sheet of that name.
func (c creature) title(place string, several bool) string {
	prefix := strings.Join(c.prefix, " ")
	switch {
	case !several:
		return place
	case strings.Contains(prefix, strings.ToLower(place)):
		return prefix
	}
	return strings.TrimSpace(place + " " + prefix)
}
