// Command demo plays a scene with the real mochi on sway, and records it. The script
// tests/demo installs what it needs, and describes the arguments.
package main

import (
	"bytes"
	"fmt"
	"image/png"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"mochi/tests/internal/rig"
)

// These keep the README quick to load and to watch.
const (
	maxBytes  = 3_000_000
	maxLength = 45 * time.Second
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("tests/demo: ")
	if len(os.Args) != 2 {
		log.Fatal("name one file to write")
	}
	if err := record(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

// record leaves the file alone unless the whole scene has gone as planned.
func record(path string) error {
	take, known := map[string]struct {
		shoot  func(*set) []byte
		height int
	}{".gif": {animation, 540}, ".png": {menus, 620}}[strings.ToLower(filepath.Ext(path))]
	if !known {
		return fmt.Errorf("%s should end in .gif, for the animation, or .png, for the menus", path)
	}
	if folder, err := os.Stat(filepath.Dir(path)); err != nil || !folder.IsDir() {
		return fmt.Errorf("there is no folder %s", filepath.Dir(path))
	}
	defer rig.RemoveBinary()
	var content []byte
	if err := rig.Run("demo", func(t rig.T) { content = take.shoot(buildSet(t, take.height)) }); err != nil {
		return err
	}
	if err := os.WriteFile(path, content, 0o644); err != nil {
		return err
	}
	fmt.Printf("wrote %s, %d kB\n", path, len(content)/1000)
	return nil
}

func animation(s *set) []byte {
	scene := newScene(s)
	recording := scene.record()
	var file bytes.Buffer
	s.must(recording.writeGIF(&file))
	fmt.Printf("recorded %d frames in %.1f s, %.0f a second while the pointer moved\n",
		len(recording.frames), recording.end.Seconds(), recording.rate(scene.hand.moves))
	if file.Len() > maxBytes {
		s.t.Fatalf("the animation has %d kB, and may have %d", file.Len()/1000, maxBytes/1000)
	}
	if recording.end > maxLength {
		s.t.Fatalf("the animation lasts %.1f s, and may last %v", recording.end.Seconds(), maxLength)
	}
	return file.Bytes()
}

func menus(s *set) []byte {
	var file bytes.Buffer
	s.must((&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, bothMenus(s)))
	return file.Bytes()
}
