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

// sortCreatures tells creatures apart by what stands before the first of the key
// words that any name has, as in red_idle and black_idle. It finds none without such a name.
func sortCreatures(names []phrase, keys []string) (creatures []creature, strays []int) {
	names = suffixesFirst(names)
	for _, key := range keys {
		if creatures = prefixesOf(names, key); creatures != nil {
			break
		}
	}
	if creatures == nil || len(creatures) > maxCharacters { // too many to import, so there is no need to sort them
		return creatures, nil
	}
	for at, name := range names {
		bare := name.without(isManner)
		i := slices.IndexFunc(creatures, func(c creature) bool { return bare.hasPrefix(c.prefix) })
		switch {
		case i < 0 && len(creatures) > 1:
			strays = append(strays, at)
			continue
		case i < 0:
			i = 0
		case len(name) > len(creatures[i].prefix):
			name = slices.Clone(name)
			for _, word := range creatures[i].prefix {
				place := slices.Index(name, word)
				name = slices.Delete(name, place, place+1)
			}
		}
		creatures[i].members, creatures[i].names = append(creatures[i].members, at), append(creatures[i].names, name)
	}
	return creatures, strays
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
