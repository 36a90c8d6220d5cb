package naming

import (
	"slices"
	"strings"
	"sync"

	"mochi/assets/internal/manifest"
	"mochi/behavior/species"
)

// What artists write in the names of files and tags.
const (
	IdleWords = "idle idling stand standing default neutral normal breathe breathing rest awake"
	GaitWords = "walk walking move moving trot trotting amble stroll waddle march " + fastGaits + " fly flying flight swim swimming slither " + slowGaits
	fastGaits = "run running jog gallop dash sprint"
	slowGaits = "crawl crawling creep sneak"

	// The many pets made from one Tkinter tutorial call left positive, and right negative.
	LeftWords  = "left l west positive"
	RightWords = "right r east side negative"
	FrontWords = "front down south d s"
	AwayWords  = "back up north u n ne nw se sw northeast northwest southeast southwest"

	wallWords    = "wall climb climbing cling clinging ladder"
	ceilingWords = "ceiling hang hanging"
	paceWords    = "fast slow"
	FillerWords  = "cycle loop anim animation frame frames sprite sprites sheet strip img image tile"
	ChangeWords  = "to start stop end begin"
	EffectWords  = "effect effects fx vfx particle particles shadow dust sparkle projectile bullet " + AdvertWords
	AdvertWords  = "icon preview banner thumbnail logo demo screenshot showcase"
	HarmWords    = "die dying death dead hurt hit damage"
)

// Synonyms lists the names of a clip, the best match first.
func Synonyms(clip string) []string { return strings.Fields(synonyms[clip]) }

var synonyms = map[string]string{
	species.ClipIdle:       IdleWords,
	species.ClipWalk:       GaitWords,
	species.ClipHeld:       "held drag dragged dragging grab grabbed hold carried pinched picked_up",
	species.ClipFall:       "fall falling",
	species.ClipLand:       "land landing",
	species.ClipSleep:      "sleep zzz sleeping asleep nap lie lying lay",
	species.ClipDoze:       "doze dozing fall_asleep falling_asleep idle_to_sleep to_sleep",
	species.ClipWake:       "wake wake_up waking sleep_to_idle",
	species.ClipYawn:       "yawn yawning",
	species.ClipTyping:     "typing type computer",
	species.ClipWork:       "work working busy",
	species.ClipWait:       "wait waiting",
	species.ClipCheer:      "cheer cheering success done",
	species.ClipSad:        "sad fail failed error",
	species.ClipLookAround: "look_around look looking",
	species.ClipStroke:     "stroke petting petted pat",
	species.ClipBlink:      "blink blinking",
	species.ClipDance:      "dance dancing",
	species.ClipCry:        "cry crying",
	species.ClipArrive:     "arrive spawn appear intro",
	species.ClipGoodbye:    "goodbye despawn disappear outro",
	"wave":                 "wave waving hello",
	"heart":                "heart love",
	"happy":                "happy click clicked joy jump jumping swipe",
}

// NamedClips lists the clips that have a meaning, which an emote may not be called.
func NamedClips() []string {
	return append(species.KnownClips(manifest.Format), "wave", "heart", "happy")
}

// StateWords lists, as a set, the words that say what a creature does.
var StateWords = sync.OnceValue(func() map[string]bool {
	all := strings.Fields("sit " + wallWords + " " + ceilingWords)
	for _, clip := range NamedClips() {
		all = append(all, Synonyms(clip)...)
	}
	return SetOf(all)
})

func SetOf(words []string) map[string]bool {
	set := make(map[string]bool, len(words))
	for _, word := range words {
		set[word] = true
	}
	return set
}

// Among reports whether word is in a list that spaces part.
func Among(word, list string) bool { return strings.Contains(" "+list+" ", " "+word+" ") }

// Phrase is a name as a list of words in lower case.
type Phrase []string

// PhraseOf also parts the known words that were written as one, as in wallclimb or idle2.
func PhraseOf(name string) (p Phrase) {
	known := func(word string) bool {
		return StateWords()[word] || Among(word, "left right up down cycle loop anim "+paceWords)
	}
	for _, word := range Words(name) {
		letters := strings.TrimRight(word, digits)
		number := word[len(letters):]
		parts := []string{word}
		if known(letters) {
			parts = []string{letters, number}
		}
		for i := 2; i < len(letters)-1 && !known(letters) && !Among(letters, "bright fright alright"); i++ {
			a, b := letters[:i], letters[i:]
			if known(a) && known(b) || i > 2 && Among(b, "left right") || len(b) > 2 && Among(a, "left right") {
				parts = []string{a, b, number}
			}
		}
		if strings.TrimLeft(word, digits) != "fps" {
			p = append(p, parts...)
		}
	}
	return p.Without(func(word string) bool { return word == "" })
}

const digits = "0123456789"

func IsNumber(word string) bool { return strings.Trim(word, digits) == "" }

func (p Phrase) String() string { return strings.Join(p, "_") }

// Has reports whether any of the words is in one of the lists.
func (p Phrase) Has(lists ...string) bool {
	return slices.ContainsFunc(p, OneOf(lists...))
}

func OneOf(lists ...string) func(string) bool {
	return func(word string) bool {
		return slices.ContainsFunc(lists, func(list string) bool { return Among(word, list) })
	}
}

func (p Phrase) Without(unwanted func(word string) bool) Phrase {
	return slices.DeleteFunc(slices.Clone(p), unwanted)
}

func (p Phrase) HasPrefix(prefix Phrase) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}

func (p Phrase) NamesState() bool {
	return slices.ContainsFunc(p, func(word string) bool { return StateWords()[word] })
}

// Side takes the side out of a name, wherever it stands. It is empty if there is none.
func (p Phrase) Side() (Phrase, species.Facing) {
	rest := p.Without(OneOf(LeftWords, RightWords))
	switch last := p[max(len(p)-1, 0):]; {
	case p.Has(LeftWords):
		return rest, species.FacesLeft
	case p.Has(RightWords):
		return rest, species.FacesRight
	case last.Has("w"):
		return p[:len(p)-1], species.FacesLeft
	case last.Has("e"):
		return p[:len(p)-1], species.FacesRight
	}
	return p, ""
}

// Pace is how many times faster than a stroll a gait of that name is.
func (p Phrase) Pace() float64 {
	pace := 1.0
	for words, factor := range map[string]float64{fastGaits: 2, slowGaits: 0.5, "fast": 1.5, "slow": 0.6} {
		if p.Has(words) {
			pace *= factor
		}
	}
	return pace
}

// OffFloor names the clip for a pose on a wall or a ceiling, or is empty.
func (p Phrase) OffFloor() string {
	travels := p.Has(GaitWords, "climb climbing")
	switch {
	case p.Has("fall falling") || !p.Has(wallWords, ceilingWords):
		return ""
	case p.Has(ceilingWords) && !p.Has("wall") && travels:
		return species.ClipHangWalk
	case p.Has(ceilingWords) && !p.Has("wall"):
		return species.ClipHang
	case travels && p.Has("down"):
		return species.ClipClimbDown
	case travels:
		return species.ClipClimb
	}
	return species.ClipCling
}
