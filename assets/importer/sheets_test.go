package importer

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"slices"
	"strings"
	"testing"

	"mochi/assets/internal/fixture"
	"mochi/behavior/species"
)

const oldRows, newRows = 9, 11

// codexSheetImage is an eighth of the real size.
func codexSheetImage(rows int) *image.NRGBA {
	return fixture.Sheet(image.Pt(24, 26), 8, rows, image.Rect(4, 3, 20, 23))
}

func TestCodex(t *testing.T) {
	for _, rows := range []int{oldRows, newRows, newRows + 2} {
		sheet := codexSheetImage(rows)
		crouch := image.Rect(0, 0, 24, 26).Add(image.Pt(24, 3*26)) // the second frame of waving
		fixture.Fill(sheet, crouch, color.Transparent)
		fixture.Figure(sheet, crouch.Inset(8), 25)
		json := fmt.Sprintf(`{"id": "Nai Wa", "displayName": "奶蛙", "spritesheetPath": "./art/S.webp", "states": [], "spriteVersionNumber": "%d"}`, (rows-7)/2)
		p := importOne(t, with(fixture.Files{"s.png": fixture.PNG(sheet)}, "pet.json", "\ufeff"+json), "")
		p.want("idle", "0<1680 1<660 2<660 3<840 4<840 5<1920")
		p.want("walk", "8<120 9<120 10<120 11<120 12<120 13<120 14<120 15<220")
		p.want("wave", "24<140 25<140 26<140 27<280")
		p.want("typing", "56<120 57<120 58<120 59<120 60<120 61<220")
		if p.ID != "nai-wa" || p.pack.Name != "奶蛙" || !p.pack.Smooth || p.box("wave", 1).Max.Y != 0 {
			t.Errorf("%s, %s, smooth %v, crouch at %v", p.ID, p.pack.Name, p.pack.Smooth, p.box("wave", 1))
		}
		if gaze := p.pack.Species.Clips["gaze"]; (gaze != nil) != (rows >= newRows) || gaze != nil && gaze.Poses != 16 {
			t.Errorf("%d rows: gaze is %+v", rows, gaze)
		}
		if rows > newRows {
			wantLine(t, p.Warnings, "version 3 is newer")
		}
	}
	wantRefusal(t, with(fixture.Files{"spritesheet.png": fixture.Strip(3)}, "pet.json", "{}"), "", "48x16 is not 8 columns")
	wantRefusal(t, with(fixture.Files{}, "pet.json", "{}"), "", "spritesheet.webp is missing")
	wantRefusal(t, with(fixture.Files{}, "pet.json", "{"), "", "not valid JSON")
}

func onekoSheetImage() *image.NRGBA {
	return fixture.Sheet(image.Pt(32, 32), 8, 4, image.Rect(6, 5, 26, 29))
}

func TestOneko(t *testing.T) {
	p := importOne(t, fixture.Files{"tora.png": fixture.PNG(onekoSheetImage())}, "tora.png")
	p.want("idle", "27<1000")
	p.want("walk", "3<100 11<100")
	p.want("walk_left", "20<100 28<100")
	p.want("doze", "27<100 19<800 2<400")
	if p.want("sleep", "2<400 10<400"); p.ID != "tora" || p.Smooth {
		t.Errorf("%s, smooth %v", p.ID, p.Smooth)
	}
}

func TestOnekoSheetWithMoreRows(t *testing.T) {
	tall := fixture.PNG(fixture.Sheet(image.Pt(32, 32), 8, 6, image.Rect(6, 5, 26, 29)))
	p := importOne(t, fixture.Files{"oneko.png": tall}, "")
	p.want("idle", "27<1000")
	wantLine(t, p.Skipped, "rows after the first 4")
	wantRefusal(t, fixture.Files{"neko.png": tall}, "", "found no character")
}

func gifFrame(area, body image.Rectangle, n int) *image.Paletted {
	img := image.NewPaletted(area, color.Palette{color.Transparent, fixture.Nose, fixture.Coat(n)})
	fixture.Figure(img, body, n)
	return img
}

func encodeGIF(animation *gif.GIF) []byte {
	var out bytes.Buffer
	if err := gif.EncodeAll(&out, animation); err != nil {
		panic(err)
	}
	return out.Bytes()
}

// animatedGIF shows each numbered figure for 50 ms.
func animatedGIF(numbers ...int) []byte {
	var animation gif.GIF
	for _, n := range numbers {
		animation.Image = append(animation.Image, gifFrame(image.Rect(0, 0, 16, 16), image.Rect(3, 2, 13, 14), n))
		animation.Delay = append(animation.Delay, 5)
	}
	return encodeGIF(&animation)
}

func TestGIFDisposalAndDelays(t *testing.T) {
	body, hat := image.Rect(4, 8, 12, 16), image.Rect(4, 2, 12, 8)
	data := encodeGIF(&gif.GIF{
		Config: image.Config{Width: 16, Height: 16},
		Image: []*image.Paletted{
			gifFrame(body, body, 1), gifFrame(hat, hat, 2), gifFrame(hat, image.Rectangle{}, 3), gifFrame(body, body, 4), gifFrame(hat, hat, 5),
		},
		Delay:    []int{0, 1, 2, 15, 20},
		Disposal: []byte{gif.DisposalNone, gif.DisposalPrevious, gif.DisposalNone, gif.DisposalBackground, gif.DisposalNone},
	})
	p := importOne(t, fixture.Files{"Party Cat.gif": data[:len(data)-1]}, "Party Cat.gif") // without its trailer
	p.want("idle", "1<100 1<100 1<20 4<150 5<200")
	var heights []int
	for i := range 5 {
		heights = append(heights, p.box("idle", i).Dy())
	}
	if !slices.Equal(heights, []int{8, 14, 8, 8, 6}) || p.ID != "party-cat" {
		t.Errorf("%s has the heights %v", p.ID, heights)
	}
}

func TestGIFBackgroundIsRemovedFromEveryFrame(t *testing.T) {
	screen, body := image.Rect(0, 0, 32, 32), image.Rect(8, 8, 24, 24)
	animation := gif.GIF{Config: image.Config{Width: 32, Height: 32}}
	for n, area := range []image.Rectangle{screen, screen.Inset(4)} {
		img := image.NewPaletted(area, color.Palette{color.Black, color.Transparent, fixture.Nose, fixture.Coat(n)})
		fixture.Figure(img, body, n)
		img.Set(body.Max.X-1, body.Min.Y, color.Black)
		animation.Image = append(animation.Image, img)
		animation.Delay, animation.Disposal = append(animation.Delay, 5), append(animation.Disposal, gif.DisposalBackground)
	}
	p := importOne(t, fixture.Files{"a.gif": encodeGIF(&animation)}, "")
	if p.want("idle", "0<50 1<50"); p.pack.Species.Canvas != body.Size() {
		t.Errorf("the canvas is %v", p.pack.Species.Canvas)
	}
}

func TestPreviewDoesNotHideAnInnerArchive(t *testing.T) {
	_, warnings := importAll(t, fixture.Files{"preview.gif": animatedGIF(1), "pet.rar": nil}.Write(t, t.TempDir()))
	wantLine(t, []string{warnings}, "skipped pet.rar")
}

func TestGIFsNamedByState(t *testing.T) {
	files := fixture.Files{"dog/red_broken_8fps.gif": []byte("GIF89a")}
	for n, name := range strings.Fields("red_idle red_walk_fast red_walk red_lie red_with_ball dark_red_idle dark_red_RunLeft") {
		files["dog/"+name+"_8fps.gif"] = animatedGIF(n, n+10)
	}
	pets, _ := importAll(t, files.Write(t, t.TempDir()))
	if len(pets) != 2 || pets[0].ID != "dog-dark-red" || pets[1].ID != "dog-red" {
		t.Fatalf("got %d pets, the first %s", len(pets), pets[0].ID)
	}
	pets[0].want("walk", "6>50 16>50")
	pets[1].want("walk", "2<50 12<50")
	pets[1].want("sleep", "3<50 13<50")
	pets[1].want("with_ball", "4<50 14<50")
	wantLine(t, pets[1].Warnings, "red_broken_8fps.gif")

	p := importOne(t, fixture.Files{"a.GIF": animatedGIF(1), "Sleeping.gif": animatedGIF(2), "z.gif": animatedGIF(3)}, "")
	p.want("sleep", "2<50")
	p.want("z", "3<800")
}

// aseJSON names the frames so that their order differs from the alphabet's.
func aseJSON(asArray bool, frames int, meta string) string {
	var list []string
	for i := range frames {
		entry := fmt.Sprintf(`{"frame": {"x": %d, "y": 0, "w": 16, "h": 16}, "duration": %d}`, 16*i, 100+i)
		if !asArray {
			entry = fmt.Sprintf(`"f %d": %s`, 11-i, entry)
		}
		list = append(list, entry)
	}
	format := `{"frames": {%s}, "meta": {%s}}`
	if asArray {
		format = `{"frames": [%s], "meta": {%s}}`
	}
	return fmt.Sprintf(format, strings.Join(list, ","), meta)
}

const aseMeta = `"image": "C:\\art\\sheet.png", "frameTags": [
	{"name": "Hop Twice", "from": 2, "to": 3, "direction": "reverse", "repeat": "2"},
	{"name": "Idle", "from": 0, "to": 2, "direction": "pingpong"},
	{"name": "Run", "from": 1.0, "to": "3", "direction": "pingpong_reverse"},
	{"name": "Lost", "from": 7, "to": 9}]`

func TestAsepriteTags(t *testing.T) {
	for _, asArray := range []bool{false, true} {
		p := importOne(t, with(fixture.Files{"sheet.png": fixture.Strip(4)}, "pet.json", aseJSON(asArray, 4, aseMeta)), "pet.json")
		p.want("idle", "0<100 1<101 2<102 1<101")
		p.want("walk", "3<103 2<102 1<101 2<102")
		p.want("hop_twice", "3<103 2<102 3<103 2<102")
		wantLine(t, p.Warnings, "the tag Lost")
	}
	p := importOne(t, with(fixture.Files{"knight.png": fixture.Strip(2)}, "knight.json", aseJSON(true, 2, "")), "knight.png")
	p.want("idle", "0<100 1<101")
}

func TestAsepriteTrimRotationAndPivot(t *testing.T) {
	sheet := image.NewNRGBA(image.Rect(0, 0, 32, 16))
	fixture.Figure(sheet, image.Rect(0, 0, 10, 12), 1)
	fixture.Fill(sheet, image.Rect(16, 0, 28, 10), fixture.Coat(2))
	sheet.Set(27, 0, fixture.Nose)
	const frame = `{"frame": {"x": %d, "y": 0, "w": 10, "h": 12}, "rotated": %v, "trimmed": true,
		"spriteSourceSize": {"x": 4, "y": %d}, "sourceSize": {"w": 64, "h": 64}}`
	json := fmt.Sprintf(`{"frames": [`+frame+`,`+frame+`], "meta": {"slices": [{"keys": [{"bounds": {"x": 2, "y": 2}, "pivot": {"x": 8, "y": 30}}]}]}}`,
		0, false, 20, 16, true, 17)
	p := importOne(t, with(fixture.Files{"a.png": fixture.PNG(sheet)}, "a.json", json), "a.json")
	p.want("idle", "1<100 2<100")
	if a, b := p.box("idle", 0), p.box("idle", 1); a != image.Rect(-6, -12, 4, 0) || b != a.Sub(image.Pt(0, 3)) {
		t.Errorf("the frames lie at %v and %v", a, b)
	}
}

func TestStatesAsPeopleNameThem(t *testing.T) {
	// Each file's figure has the number of its place in the list.
	for names, want := range map[string]map[string]string{
		"idle flying walking_negative walking_positive": {"walk": "2<50", "walk_left": "3<50"},
		"pet_left pet_right":                            {"idle": "1<1000", "walk": "1<50", "walk_left": "0<50"},
		"normal normal-sleep sleep sleep-normal":        {"doze": "1<50", "sleep": "2<50", "wake": "3<50"},
		"idle idle_sleep":                               {"sleep": "1<50", "doze": ""},
		"cat cat_idle":                                  {"idle": "1<50", "cat": "0<800"},
		"cat_eat cat_dance cat_walk_left":               {"dance": "1<50", "walk": "2>50"},
		"idle_back idle_front idle_right":               {"idle": "1<50"},
		"walk_d walk_r":                                 {"idle": "1<1000", "walk": "1<50"},
		"dance":                                         {"idle": "0<50", "dance": ""},
	} {
		p := importGIFs(t, names)
		for clip, frames := range want {
			p.want(clip, frames)
		}
	}
}

func importGIFs(t *testing.T, names string) pet {
	t.Helper()
	files := fixture.Files{}
	for n, name := range strings.Fields(names) {
		files[name+".gif"] = animatedGIF(n)
	}
	return importOne(t, files, "")
}

func TestOneWalkMeansThatItIsSeenFromTheSide(t *testing.T) {
	for names, want := range map[string]species.Facing{
		"idle walk": species.FacesRight, "idle walk_left": species.FacesLeft, "idle walk_left walk_right": "", "idle": "",
	} {
		importGIFs(t, names).wantFacing(want)
	}
}

func TestFolderOfFilesDoesNotNameTheCharacter(t *testing.T) {
	for _, test := range []struct{ file, path, name string }{
		{"Tom-main/assets/gifs/idle.gif", "", "Tom"},
		{"Tom/Images/idle.gif", "Tom/Images", "Tom"},
		{"app/gif/calico_idle.gif", "", "calico"},
	} {
		if p := importOne(t, fixture.Files{test.file: animatedGIF(1)}, test.path); p.Name != test.name {
			t.Errorf("%+v is called %s", test, p.Name)
		}
	}
}
