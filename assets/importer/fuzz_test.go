package importer

import (
	"archive/tar"
	"image"
	"image/gif"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"mochi/assets"
	"mochi/assets/importer/internal/lists"
	"mochi/assets/internal/fixture"
	"mochi/assets/internal/folder"
	"mochi/assets/internal/manifest"
)

func inMemory(files fixture.Files) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, data := range files {
		fsys[name] = &fstest.MapFile{Data: data}
	}
	return fsys
}

// convertOrRefuse accepts any refusal, but what is converted must be a sound pack.
func convertOrRefuse(t *testing.T, archive []byte) {
	result, err := Read(filepath.Join(fixture.Files{"fuzz.zip": archive}.Write(t, t.TempDir()), "fuzz.zip"))
	if err != nil {
		return
	}
	for _, c := range result.Characters {
		if err := assets.CheckID(c.ID); err != nil {
			t.Error(err)
		}
		if text := c.Name + strings.Join(append(c.Warnings, c.Skipped...), ""); strings.ContainsAny(text, "\n\x1b") {
			t.Errorf("control characters in %q", text)
		}
		if c.Format == "Mochi pack" {
			continue // copied as it is, and judged when it is installed
		}
		if _, faults := folder.Read(folder.Source{FS: inMemory(c.Files)}); faults != nil {
			t.Errorf("%v in\n%s", faults, c.Files[manifest.FileName])
		}
	}
}

func fuzzFolder(t *testing.T, files fixture.Files) { convertOrRefuse(t, files.Zip()) }

func FuzzShimeji(f *testing.F) {
	f.Add(actionsXML)
	f.Add(japaneseXML())
	f.Add(`<Action Name="Pinched"><Animation Condition="FootX &lt; cursor.x-5"><Pose Image="shime1.png"/></Animation><Animation><Pose Image="shime2.png"/>`)
	files := shimejiImages("", 1, 2, 3)
	f.Fuzz(func(t *testing.T, xml string) { fuzzFolder(t, with(files, "actions.xml", xml)) })
}

func FuzzCodex(f *testing.F) {
	f.Add(`{"id": "a", "displayName": "A", "description": "b", "spritesheetPath": "s.png", "spriteVersionNumber": 2}`, fixture.PNG(codexSheetImage(newRows)))
	f.Add(`{"spritesheetPath": "s.png", "frame": {"width": 16, "height": 16, "columns": 2, "rows": 1}, "animations": {"idle": {"frames": [1], "fps": 4}}}`, fixture.Strip(2))
	f.Fuzz(func(t *testing.T, json string, sheet []byte) {
		fuzzFolder(t, with(fixture.Files{"s.png": sheet}, "pet.json", json))
	})
}

func FuzzAseprite(f *testing.F) {
	f.Add(aseJSON(true, 4, aseMeta))
	f.Add(aseJSON(false, 2, `"slices": [{"keys": [{"bounds": {"x": 2, "y": 2}, "pivot": {"x": 8, "y": 30}}]}]`))
	sheet := fixture.Strip(4)
	f.Fuzz(func(t *testing.T, json string) {
		fuzzFolder(t, with(fixture.Files{"sheet.png": sheet}, "sheet.json", json))
	})
}

func FuzzGIF(f *testing.F) {
	f.Add("red_walk_left", animatedGIF(1, 2))
	idle := animatedGIF(3)
	f.Fuzz(func(t *testing.T, state string, data []byte) {
		fuzzFolder(t, fixture.Files{"red_idle.gif": idle, strings.ReplaceAll(strings.ToValidUTF8(state, ""), "/", "") + ".gif": data})
	})
}

func FuzzOneko(f *testing.F) {
	f.Add(fixture.PNG(onekoSheetImage()))
	sheet := onekoSheetImage().Rect
	f.Add(encodeGIF(&gif.GIF{Image: []*image.Paletted{gifFrame(sheet, sheet.Inset(20), 1)}, Delay: []int{0}}))
	f.Fuzz(func(t *testing.T, data []byte) { fuzzFolder(t, fixture.Files{"oneko.png": data}) })
}

func FuzzArchive(f *testing.F) {
	f.Add(with(shimejiImages("img/a/", 1, 2), "conf/actions.xml", actionsXML).Zip())
	f.Add(with(fixture.Files{"idle.png": fixture.Strip(1)}, manifest.FileName, "format = 1\ncanvas = [16, 16]\n[clips.idle]").Zip())
	f.Add(tarOf(tar.Header{Name: "shime1.png", Size: int64(len(fixture.Strip(1)))}))
	f.Fuzz(convertOrRefuse)
}

func FuzzAnimatedImage(f *testing.F) {
	for _, file := range []string{"apng/pip-walk.apng", "webp/pip-walk.webp"} {
		data, err := os.ReadFile("testdata/inputs/apng-webp-folder/" + file)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { fuzzFolder(t, fixture.Files{"idle.png": data}) })
}

func FuzzPony(f *testing.F) {
	f.Add("Behavior,stand,1,8,3,0,a.gif,b.gif,None\nBehavior,bow,1,8,3,0,b.gif,a.gif,None,stand,,,False,0,0,,,,,\"4,4\",,True,1")
	files := fixture.Files{"a.gif": animatedGIF(1), "b.gif": animatedGIF(2, 3)}
	f.Fuzz(func(t *testing.T, ini string) { fuzzFolder(t, with(files, "pony.ini", ini)) })
}

func FuzzThemesAndRoles(f *testing.F) {
	f.Add(`{"states": {"idle": ["a_0.gif"], "error": {"files": ["a_1.gif"]}}, "objectScale": {"fileScales": {"a_1.gif": 0.7}}}`, "{}")
	f.Add(`{"default": "a", "left": "a", "scale": 2, "random_act": [{"act_list": ["a"]}]}`, `{"a": {"images": "a", "need_move": true, "direction": "left", "anchor": [3, 0]}}`)
	pictures := fixture.Files{"assets/a_0.gif": animatedGIF(1), "assets/a_1.gif": animatedGIF(2, 3), "action/a_0.png": fixture.Strip(1)}
	f.Fuzz(func(t *testing.T, json, acts string) {
		fuzzFolder(t, with(with(with(pictures, "theme.json", json), "pet_conf.json", json), "act_conf.json", acts))
	})
}

// FuzzNames gives the same names to files, and to the frames and tags of a sheet.
func FuzzNames(f *testing.F) {
	f.Add("cat_idle 0,cat_walk_left 1,dog (a) #stand 0,idle_red,wallclimb", "cat_idle:0-0 stand:0-1", "a b")
	picture, sheet := animatedGIF(1), fixture.Strip(8)
	f.Fuzz(func(t *testing.T, list, tags, layers string) {
		names, files := lists.First(strings.Split(list, ","), 8), fixture.Files{}
		for _, name := range names {
			if file := name + ".gif"; fs.ValidPath(file) {
				files[file] = picture
			}
		}
		fuzzFolder(t, files)
		fuzzFolder(t, with(fixture.Files{"a.png": sheet}, "a.json", aseExport(names, tags, layers)))
	})
}
