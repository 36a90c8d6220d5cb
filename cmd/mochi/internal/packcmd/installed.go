package packcmd

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"mochi/assets"
	"mochi/assets/importer"
	"mochi/assets/plain"
)

// originFile, in a pack, names the installed pet that it came from. The id cannot,
// since two programs may each have a "miku", and one may have a "mochi".
const originFile = ".origin"

// installedPet is a character in another program's folder.
type installedPet struct {
	dir    string
	origin string // the same for one pet in the folders of two programs
	pack   string // the id of the pack that it has become, if any
}

// installedPets only lists folders, so that pack list stays quick.
func installedPets(packs []assets.Entry) (pets []installedPet) {
	const shijima = "Shijima-Qt/mascots" // ShijimaManager.cc, April 2026
	imported := map[string]string{}      // ids by origin
	for _, pack := range packs {
		if origin, err := plain.ReadFile(filepath.Join(pack.Path, originFile), 1<<10); err == nil && !pack.BuiltIn {
			imported[string(origin)] = pack.ID
		} else if !pack.BuiltIn { // it may have been imported by its path
			imported[pack.ID] = pack.ID
		}
	}
	for _, place := range []struct{ format, dir, describedBy string }{
		{"codex", filepath.Join(cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(xdg.Home, ".codex")), "pets"), "pet.json"},
		{"codex", filepath.Join(xdg.Home, ".petdex/pets"), "pet.json"},
		{"codex", filepath.Join(xdg.Home, ".omarchy-pets/pets"), "pet.json"},
		{"shimeji", filepath.Join(xdg.DataHome, shijima), "actions.xml"},
		{"shimeji", filepath.Join(xdg.Home, ".var/app/com.pixelomer.ShijimaQt/data", shijima), "actions.xml"},
	} {
		entries, _ := os.ReadDir(place.dir) // most people have few of these programs
		for _, entry := range entries {
			dir, id := filepath.Join(place.dir, entry.Name()), importer.ID(strings.TrimSuffix(entry.Name(), ".mascot"))
			origin := place.format + "/" + id
			_, err := os.Stat(filepath.Join(dir, plain.Find(os.DirFS(dir), place.describedBy)))
			if err == nil && !slices.ContainsFunc(pets, func(p installedPet) bool { return p.origin == origin }) {
				pets = append(pets, installedPet{dir, origin, cmp.Or(imported[origin], imported[id])})
			}
		}
	}
	return pets
}

// importInstalled imports each pet on its own, so that a broken one does not hold up the others.
func importInstalled(cmd *cobra.Command, flags importFlags, options importer.Options) (ids []string, err error) {
	library, out := assets.NewLibrary(), cmd.OutOrStdout()
	pets := installedPets(library.List())
	if pets == nil {
		say(out, "Found no pets of Codex, petdex, Omarchy Pets or Shijima.")
	}
	var failures []error
	for _, pet := range pets {
		if pet.pack != "" && !flags.force {
			say(out, "Skipped %s: you have the pack %s already.", pet.dir, pet.pack)
			continue
		}
		own, err := importPath(cmd, pet.dir, options, pet.pack != "", func(c *importer.Character, _ int) {
			for n, wanted := 2, c.ID; library.Has(c.ID); n++ {
				c.ID = fmt.Sprintf("%s-%d", wanted, n)
			}
			c.ID, c.Files[originFile] = cmp.Or(pet.pack, c.ID), []byte(pet.origin)
		})
		if ids, failures = append(ids, own...), append(failures, err); errors.Is(err, errInterrupted) {
			break
		}
	}
	return ids, errors.Join(failures...)
}

// mentionInstalled says if there is something for pack import --installed to do.
func mentionInstalled(cmd *cobra.Command, packs []assets.Entry) {
	if waiting := slices.DeleteFunc(installedPets(packs), func(p installedPet) bool { return p.pack != "" }); len(waiting) > 0 {
		say(cmd.OutOrStdout(), "Other programs have %s that Mochi can import: mochi pack import --installed", count(len(waiting), "pet"))
	}
}
