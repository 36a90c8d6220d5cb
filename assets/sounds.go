package assets

import (
	"mochi/assets/internal/folder"
	"mochi/assets/packs"
	"mochi/assets/wave"
)

// Sound reads one of the files that its clips name, at a share of its volume. It waits for the disk.
func (p *Pack) Sound(file string, volume float64) (wave.Wave, error) {
	return p.files.Source.Sound(file, volume)
}

// BuiltInSound is Sound for a chime or a sound of touch, which serve every pack.
func BuiltInSound(name string, volume float64) (wave.Wave, error) {
	return folder.Source{FS: packs.FS}.Sound(propsID+"/"+name+".wav", volume)
}
