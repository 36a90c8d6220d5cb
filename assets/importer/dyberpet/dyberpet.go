// Package dyberpet reads the roles of DyberPet, as conf.py of version 0.6.7 does.
package dyberpet

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"mochi/assets/importer/internal/draft"
	"mochi/assets/importer/internal/lists"
	"mochi/assets/importer/internal/naming"
	"mochi/assets/importer/internal/pixel"
	"mochi/assets/importer/internal/source"
	"mochi/behavior/species"
)

// PetFile says what each act is for, and ActFile what it shows.
const PetFile, ActFile = "pet_conf.json", "act_conf.json"

type role struct {
	Default, Left, Right, Drag, Fall, Focus, Patpat string
	OnFloor                                         string `json:"on_floor"`
	Scale                                           float64
	RandomActs                                      []struct {
		Acts []string `json:"act_list"`
	} `json:"random_act"`
}

type act struct {
	Images, Direction string
	Plays             int     `json:"act_num"`
	Moves             bool    `json:"need_move"`
	Step              float64 `json:"frame_move"`
	Seconds           float64 `json:"frame_refresh"`
	Anchor            [2]float64
}

// Find finds each folder that has both files.
func Find(src *source.Source) []draft.Candidate {
	return draft.FindNamed(src, "DyberPet role", PetFile, fill, func(file string) bool {
		_, found := src.Lookup(path.Join(path.Dir(file), ActFile))
		return found
	})
}

func fill(d *draft.Draft, file string) error {
	var r role
	var acts map[string]act
	dir, shown, taken := path.Dir(file), map[string]bool{}, map[string]bool{} // images, and acts
	actFile, _ := d.Src.Lookup(path.Join(dir, ActFile))
	if err := cmp.Or(source.ReadJSON(d.Src, file, &r), source.ReadJSON(d.Src, actFile, &acts)); err != nil {
		return err
	}
	d.Gravity, d.Faces = true, cmp.Or(d.Src.Options.Faces, species.FacesFront)
	frames := func(name string) []pixel.Frame {
		shown[acts[name].Images] = true
		return acts[name].frames(d, dir, cmp.Or(r.Scale, 1))
	}
	r.Default = cmp.Or(r.Default, "default")
	d.AddDescribed(species.ClipIdle, r.Default, frames(r.Default))
	for _, use := range [][2]string{
		{species.ClipHeld, r.Drag}, {species.ClipFall, r.Fall}, {species.ClipLand, r.OnFloor}, {species.ClipWork, r.Focus}, {species.ClipStroke, r.Patpat},
	} {
		if a, found := acts[use[1]]; found && a.Images != acts[r.Default].Images {
			taken[use[1]] = d.AddDescribed(use[0], use[1], a.frames(d, dir, cmp.Or(r.Scale, 1)))
		}
	}
	var random []string
	for _, list := range r.RandomActs {
		random = append(random, list.Acts...)
	}
	// The acts left and right often stand still, and others do the walking.
	walk, all := &draft.Act{}, slices.Concat([]string{r.Left, r.Right}, random, slices.Sorted(maps.Keys(acts)))
	for _, side := range []species.Facing{species.FacesLeft, species.FacesRight} {
		if at := slices.IndexFunc(all, func(name string) bool { return acts[name].Moves && acts[name].Direction == string(side) }); at >= 0 {
			if strides := frames(all[at]); strides != nil {
				*walk.Slot(side) = &draft.Animation{From: all[at], Frames: strides}
				walk.Speed = cmp.Or(acts[all[at]].Step, 10) * 1000 / float64(strides[0].MS)
			}
		}
	}
	if walk.Left != nil || walk.Right != nil {
		d.AddAct(species.ClipWalk, walk)
	}
	var rest []draft.Animation
	for _, name := range all[2:] {
		switch a, found := acts[name]; {
		case !found || shown[a.Images] || taken[name]:
		case a.Moves || !slices.Contains(random, name):
			d.Skip("%s: it is a prop, a second walk, or an act that waits for a command", name)
		default:
			rest = append(rest, draft.Animation{Name: naming.PhraseOf(name), From: name, Frames: frames(name), Plays: a.Plays})
		}
	}
	d.AddAnimations(rest)
	return nil
}

// frames reads action/IMAGES_0.png and those after it. An anchor counts the pixels of the scaled art.
func (a act) frames(d *draft.Draft, dir string, scale float64) []pixel.Frame {
	files := lists.Filter(d.Src.InFolder(path.Join(dir, "action")), func(file string) bool {
		number, named := strings.CutPrefix(strings.ToLower(source.Stem(file)), strings.ToLower(a.Images)+"_")
		return named && naming.IsNumber(number) && source.IsImage(file)
	})
	slices.SortFunc(files, source.ByNumber)
	if len(files) == 0 {
		d.Warn("action/%s_0.png is missing", a.Images)
	}
	return d.Play(func(p *pixel.Picture) {
		p.MS = int(min(max(cmp.Or(a.Seconds, 0.5), 0.01), 60)*1000 + 0.5)
		p.Anchor.X -= int(min(max(a.Anchor[0]/scale, -1024), 1024))
	}, files...)
}
