package importer

import (
	"slices"
	"strings"
	"sync"

	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
)

// What artists write in the names of files and tags.
const (
	idleWords = "idle idling stand standing default neutral normal breathe breathing rest awake"
	gaitWords = "walk walking move moving trot trotting amble stroll waddle march " + fastGaits + " fly flying flight swim swimming slither " + slowGaits
	fastGaits = "run running jog gallop dash sprint"
	slowGaits = "crawl crawling creep sneak"

	// The many pets made from one Tkinter tutorial call left positive, and right negative.
	leftWords  = "left l west positive"
	rightWords = "right r east side negative"
	frontWords = "front down south d s"
	awayWords  = "back up north u n ne nw se sw northeast northwest southeast southwest"

	wallWords    = "wall climb climbing cling clinging ladder"
	ceilingWords = "ceiling hang hanging"
	paceWords    = "fast slow"
	fillerWords  = "cycle loop anim animation frame frames sprite sprites sheet strip img image tile"
	changeWords  = "to start stop end begin"
	effectWords  = "effect effects fx vfx particle particles shadow dust sparkle projectile bullet " + advertWords
	advertWords  = "icon preview banner thumbnail logo demo screenshot showcase"
	harmWords    = "die dying death dead hurt hit damage"
)

// synonyms lists the names of a clip, the best match first.
func synonyms(clip string) []string {
	for _, row := range [...]struct{ clip, words string }{
		{species.ClipIdle, idleWords},
		{species.ClipWalk, gaitWords},
		{species.ClipHeld, "held drag dragged dragging grab grabbed hold carried pinched picked_up"},
		{species.ClipFall, "fall falling"},
		{species.ClipLand, "land landing"},
		{species.ClipSleep, "sleep zzz sleeping asleep nap lie lying lay"},
		{species.ClipDoze, "doze dozing fall_asleep falling_asleep idle_to_sleep to_sleep"},
		{species.ClipWake, "wake wake_up waking sleep_to_idle"},
		{species.ClipYawn, "yawn yawning"},
		{species.ClipTyping, "typing type computer"},
		{species.ClipWork, "work working busy"},
		{species.ClipWait, "wait waiting"},
		{species.ClipCheer, "cheer cheering success done"},
		{species.ClipSad, "sad fail failed error"},
		{species.ClipLookAround, "look_around look looking"},
		{species.ClipStroke, "stroke petting petted pat"},
		{species.ClipBlink, "blink blinking"},
		{species.ClipDance, "dance dancing"},
		{species.ClipCry, "cry crying"},
		{species.ClipArrive, "arrive spawn appear intro"},
		{species.ClipGoodbye, "goodbye despawn disappear outro"},
		{"wave", "wave waving hello"},
		{"heart", "heart love"},
		{"happy", "happy click clicked joy jump jumping swipe"},
	} {
		if row.clip == clip {
			return strings.Fields(row.words)
		}
	}
	return nil
}

// namedClips lists the clips that have a meaning, which an emote may not be called.
func namedClips() []string {
	return append(species.KnownClips(manifest.Format), "wave", "heart", "happy")
}

// stateWords lists, as a set, the words that say what a creature does.
var stateWords = sync.OnceValue(func() map[string]bool {
	all := strings.Fields("sit " + wallWords + " " + ceilingWords)
	for _, clip := range namedClips() {
		all = append(all, synonyms(clip)...)
	}
	return setOf(all)
})

func setOf(words []string) map[string]bool {
	set := make(map[string]bool, len(words))
	for _, word := range words {
		set[word] = true
	}
	return set
}

func among(word, list string) bool {
	for other := range strings.FieldsSeq(list) {
		if word == other {
			return true
		}
	}
	return false
}

// phrase is a name as a list of words in lower case.
type phrase []string

// phraseOf also parts the known words that were written as one, as in wallclimb or idle2.
func phraseOf(name string) (p phrase) {
	known := func(word string) bool {
		return stateWords()[word] || among(word, "left right up down cycle loop anim "+paceWords)
	}
	for _, word := range words(name) {
		letters := strings.TrimRight(word, digits)
		number := word[len(letters):]
		parts := []string{word}
		if known(letters) {
			parts = []string{letters, number}
		}
		for i := 2; i < len(letters)-1 && !known(letters) && !among(letters, "bright fright alright"); i++ {
			a, b := letters[:i], letters[i:]
			if known(a) && known(b) || i > 2 && among(b, "left right") || len(b) > 2 && among(a, "left right") {
				parts = []string{a, b, number}
			}
		}
		if strings.TrimLeft(word, digits) != "fps" {
			p = append(p, parts...)
		}
	}
	return p.without(func(word string) bool { return word == "" })
}

const digits = "0123456789"

func isNumber(word string) bool { return strings.Trim(word, digits) == "" }

func (p phrase) String() string { return strings.Join(p, "_") }

// has reports whether any of the words is in one of the lists.
func (p phrase) has(lists ...string) bool {
	return slices.ContainsFunc(p, oneOf(lists...))
}

func oneOf(lists ...string) func(string) bool {
	return func(word string) bool {
		return slices.ContainsFunc(lists, func(list string) bool { return among(word, list) })
	}
}

func (p phrase) without(unwanted func(word string) bool) phrase {
	return slices.DeleteFunc(slices.Clone(p), unwanted)
}

func (p phrase) hasPrefix(prefix phrase) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}

func (p phrase) namesState() bool {
	return slices.ContainsFunc(p, func(word string) bool { return stateWords()[word] })
}

// side takes the side out of a name, wherever it stands. It is empty if there is none.
func (p phrase) side() (phrase, species.Facing) {
	rest := p.without(oneOf(leftWords, rightWords))
	switch last := p[max(len(p)-1, 0):]; {
	case p.has(leftWords):
		return rest, species.FacesLeft
	case p.has(rightWords):
		return rest, species.FacesRight
	case last.has("w"):
		return p[:len(p)-1], species.FacesLeft
	case last.has("e"):
		return p[:len(p)-1], species.FacesRight
	}
	return p, ""
}

// pace is how many times faster than a stroll a gait of that name is.
func (p phrase) pace() float64 {
	pace := 1.0
	for _, row := range [...]struct {
		words  string
		factor float64
	}{{fastGaits, 2}, {slowGaits, 0.5}, {"fast", 1.5}, {"slow", 0.6}} {
		if p.has(row.words) {
			pace *= row.factor
		}
	}
	return pace
}

// offFloor names the clip for a pose on a wall or a ceiling, or is empty.
func (p phrase) offFloor() string {
	travels := p.has(gaitWords, "climb climbing")
	switch {
	case p.has("fall falling") || !p.has(wallWords, ceilingWords):
		return ""
	case p.has(ceilingWords) && !p.has("wall") && travels:
		return species.ClipHangWalk
	case p.has(ceilingWords) && !p.has("wall"):
		return species.ClipHang
	case travels && p.has("down"):
		return species.ClipClimbDown
	case travels:
		return species.ClipClimb
	}
	return species.ClipCling
}
