package assets

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"mochi/assets/internal/folder"
	"mochi/assets/internal/manifest"
	"mochi/render"
)

const (
	portraitSide = 104
	// keptCards is a few pages of a menu. A portrait takes up to 42 KiB.
	keptCards = 48
)

// Card is a pack as a menu shows it.
type Card struct {
	ID       string
	Name     string          // the id, unless the pack has been read
	Portrait *render.Picture // nil unless the pack has been read, and is not broken
}

// keptCard holds until one of the files that it was made from changes.
type keptCard struct {
	Card
	files []string
	stamp string
}

// Cards lists every pack in the order of List, but opens none: a card has what Card last found.
func (l *Library) Cards() []Card {
	sources := l.scan()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.listed = sources
	cards := make([]Card, 0, len(sources))
	for _, id := range sortedIDs(sources) {
		card := Card{ID: id, Name: id}
		if i := l.findCard(id); i >= 0 {
			card = l.cards[i].Card
		}
		cards = append(cards, card)
	}
	return cards
}

// Card reads a pack's name and portrait, unless they are known and its files are as they were.
func (l *Library) Card(id string) Card {
	l.mu.Lock()
	source, listed := l.listed[id]
	var kept keptCard
	if i := l.findCard(id); i >= 0 {
		kept = l.cards[i]
	}
	l.mu.Unlock()
	if !listed {
		var err error
		if source, err = l.locate(id); err != nil {
			return Card{ID: id, Name: id}
		}
	}
	if kept.stamp != stampOf(source, kept.files) {
		kept = readCard(id, source)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.cards = append(slices.DeleteFunc(l.cards, func(old keptCard) bool { return old.ID == id }), kept)
	l.cards = slices.Delete(l.cards, 0, max(len(l.cards)-keptCards, 0))
	return kept.Card
}

func (l *Library) findCard(id string) int {
	return slices.IndexFunc(l.cards, func(kept keptCard) bool { return kept.ID == id })
}

func readCard(id string, source folder.Source) keptCard {
	card := keptCard{Card: Card{ID: id, Name: id}, files: []string{".", manifest.FileName}}
	files, _ := folder.ReadIdle(source) // the faults are told when it is summoned
	if files != nil {
		card.Name = cmp.Or(files.Manifest.Name, id)
		if len(files.Clips) > 0 {
			idle := files.Clips[0]
			card.files = append(card.files, idle.Strip.File)
			if img, err := files.Decode(idle); err == nil {
				card.Portrait = portrait(render.NewPicture(img, files.Cell(idle, idle.Frames[0].Cell), files.Manifest.Smooth))
			}
		}
	}
	card.stamp = stampOf(source, card.files)
	return card
}

func portrait(idle *render.Picture) *render.Picture {
	if body := idle.Bounds(); max(body.Dx(), body.Dy()) <= portraitSide {
		return idle
	}
	icon := render.Icon(idle, portraitSide)
	return render.NewPicture(icon, icon.Bounds(), true)
}

// stampOf changes when the pack moves or one of these files of it changes. It is never empty.
func stampOf(source folder.Source, files []string) string {
	if source.FS != nil {
		return "built in"
	}
	stamp := []byte(source.Path)
	for _, name := range files {
		if info, err := os.Stat(filepath.Join(source.Path, name)); err == nil {
			stamp = fmt.Appendln(stamp, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return string(stamp)
}
