package importer

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"mochi/assets/importer/internal/pixel"
	"mochi/assets/internal/fixture"
)

// aseExport writes a sheet's data, given the frames' names and tags such as "idle:0-1".
func aseExport(names []string, tags, layers string) string {
	var frames, tagList, layerList []string
	for i, name := range names {
		frames = append(frames, fmt.Sprintf(`{"filename": %q, "frame": {"x": %d, "y": 0, "w": 16, "h": 16}}`, name, 16*i))
	}
	for tag := range strings.FieldsSeq(tags) {
		name, span, _ := strings.Cut(tag, ":")
		from, to, _ := strings.Cut(span, "-")
		tagList = append(tagList, fmt.Sprintf(`{"name": %q, "from": %s, "to": %s}`, name, from, to))
	}
	for layer := range strings.FieldsSeq(layers) {
		layerList = append(layerList, fmt.Sprintf(`{"name": %q, "blendMode": "normal"}`, layer))
	}
	return fmt.Sprintf(`{"frames": [%s], "meta": {"frameTags": [%s], "layers": [%s]}}`,
		strings.Join(frames, ","), strings.Join(tagList, ","), strings.Join(layerList, ","))
}

// Each frame shows the figure of its place in the list, and an upper layer covers a lower one.
func TestAsepriteExportOptions(t *testing.T) {
	for _, test := range []struct{ names, tags, layers, want string }{
		{"cat 0.aseprite,cat 1.aseprite,dog 0.aseprite,dog 1.aseprite", "idle:0-0 walk:1-1 idle:0-0 walk:1-1", "", "cat 0/1, dog 2/3"},
		{"cat #idle 0.ase,cat #walk 0.ase,dog #idle 0.ase,dog #walk 0.ase", "idle:0-0 walk:1-1 idle:0-0 walk:1-1", "", "cat 0/1, dog 2/3"},
		{"cat.aseprite,dog 0.aseprite,dog 1.aseprite", "idle:0-0 walk:1-1", "", "cat 0/, dog 1/2"},
		{"0,1,0,1", "idle:0-0 walk:1-1 idle:0-0 walk:1-1", "", "a 0/1, a-2 2/3"},
		{"idle_0,walk_0,idle_0,walk_0", "idle:0-0 walk:1-1 idle:0-0 walk:1-1", "", "a 0/1, a-2 2/3"},
		{"RedFrog_Idle:0,Spark_:0,Pip_Idle:0,Pip_Run:0", "RedFrog_Idle:0-0 Pip_Idle:0-0 Pip_Run:1-1", "", "red-frog 0/, pip 2/3, spark 1/"},
		{"a 0,a 1,a 2,a 3", "cat_idle:0-0 cat_walk:1-1 dog_idle:2-2 dog_walk:3-3", "", "cat 0/1, dog 2/3"},
		{"idle 0.aseprite,idle 1.aseprite,walk 0.aseprite,walk 1.aseprite", "", "", "a 01/23"},
		{"a #idle 0.ase,a #idle 1.ase,a #walk 0.ase,a #walk 1.ase", "", "", "a 01/23"},
		{"a #walk 0.ase,a #walk 1.ase,a #idle 0.ase", "walk:3-4 idle:7-7", "", "a 2/01"},
		{"a 0.ase,a 2.ase,a 3.ase", "idle:0-1 walk:2-3", "", "a 0/12"},
		{"a (body) 0.ase,a (body) 1.ase,a (face) 0.ase,a (face) 1.ase", "idle:0-0 walk:1-1", "body face", "a 2/3"},
		{"a (body) 0.ase,a (body) 1.ase,a (face) 1.ase", "idle:0-0 walk:1-1", "", "a 0/2"},
		{"a (body) #idle 0.ase,a (body) #walk 0.ase,a (face) #idle 0.ase,a (face) #walk 0.ase", "idle:0-0 walk:1-1", "body face", "a 2/3"},
		{"a (face) 0.ase,a (face) 1.ase,a (skin) 0.ase,a (skin) 1.ase", "idle:0-0 walk:1-1", "skin face", "a 0/1"},
		{"body/0,body/1,face/0,face/1", "idle:0-0 walk:1-1", "body face", "a 2/3"},
		{"0,1,0,1", "idle:0-0 walk:1-1", "body face", "a 2/3"},
		{"a (idle) 0.ase,a (idle) 1.ase,a (walk) 0.ase,a (walk) 1.ase", "", "idle walk", "a 01/23"},
		{"cat (b) 0.ase,cat (f) 0.ase,dog (b) 0.ase,dog (f) 0.ase", "idle:0-0 idle:0-0", "b f b f", "cat 1/, dog 3/"},
	} {
		names := strings.Split(test.names, ",")
		files := with(fixture.Files{"a.png": fixture.Strip(len(names))}, "a.json", aseExport(names, test.tags, test.layers))
		pets, _ := importAll(t, files.Write(t, t.TempDir()))
		var got []string
		for _, p := range pets {
			got = append(got, p.ID+" "+p.figures("idle")+"/"+p.figures("walk"))
		}
		if got := strings.Join(got, ", "); got != test.want {
			t.Errorf("%s with %q gives %q, want %q", test.names, test.tags, got, test.want)
		}
	}
}

func TestAsepriteHashWithSortedKeys(t *testing.T) {
	const frame = `"a %d.ase": {"frame": {"x": %d, "y": 0, "w": 16, "h": 16}}`
	json := fmt.Sprintf(`{"frames": {`+frame+","+frame+"}}", 10, 16, 9, 0)
	importOne(t, with(fixture.Files{"a.png": fixture.Strip(2)}, "a.json", json), "").want("idle", "0<100 1<100")
}

// figures spells the numbers of a clip's figures.
func (p pet) figures(name string) (numbers string) {
	if clip := p.pack.Species.Clips[name]; clip != nil {
		for _, frame := range clip.Frames {
			picture := p.pack.Picture(name, frame.Cell)
			foot := pixel.BottomCentre(picture.Bounds()).Sub(image.Pt(0, 1))
			numbers += fmt.Sprint(picture.Image().NRGBAAt(foot.X, foot.Y).G)
		}
	}
	return numbers
}
