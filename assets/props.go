package assets

import (
	"io/fs"

	"mochi/assets/internal/folder"
	"mochi/assets/packs"
)

// propsID names the built-in pack that is no creature. A Library does not have it.
const propsID = "props"

// Props opens the built-in pack of the marks and the ball.
func Props() (*Pack, error) {
	files, err := fs.Sub(packs.FS, propsID)
	if err != nil {
		return nil, err
	}
	return openPack(propsID, folder.Source{FS: files})
}
