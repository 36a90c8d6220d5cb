package assets

import (
	"io/fs"

	"mochi/assets/internal/folder"
	"mochi/assets/packs"
	"mochi/behavior/prop"
)

// propsID names the built-in pack that is no creature. A Library does not have it.
const propsID = "props"

// Props opens the built-in pack of the marks and the ball. It is part of the program, so it cannot fail.
func Props() *Pack {
	files, _ := fs.Sub(packs.FS, propsID)
	pack, err := openPack(prop.Species.ID, folder.Source{FS: files})
	if err != nil {
		panic(err)
	}
	return pack
}
