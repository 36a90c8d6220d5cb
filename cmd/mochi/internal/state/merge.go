package state

import (
	"maps"
	"reflect"
	"slices"

	"mochi/behavior"
	"mochi/behavior/routine"
)

// merge gives the file's content with the changes that led from before to after.
// All else in it may be the work of a Mochi on another display, and stays.
func merge(file, before, after document) document {
	file.Format = currentFormat
	file.Introduced = file.Introduced || after.Introduced
	file.Out = mergeOut(file, before, after)
	takeIfChanged(&file.Sound, before.Sound, after.Sound)
	takeIfChanged(&file.Config, before.Config, after.Config)
	file.OtherConfigs = mergeMaps(file.OtherConfigs, before.OtherConfigs, after.OtherConfigs, takeIfChanged)
	for path := range before.OtherConfigs {
		if _, kept := after.OtherConfigs[path]; !kept {
			delete(file.OtherConfigs, path)
		}
	}
	file.Pets = mergeMaps(file.Pets, before.Pets, after.Pets, mergePet)
	maps.DeleteFunc(file.Pets, func(_ string, pet Pet) bool { return pet == Pet{} })
	return file
}

func takeIfChanged[T any](into *T, before, after T) {
	if !reflect.DeepEqual(before, after) {
		*into = after
	}
}

func mergeMaps[T any](file, before, after map[string]T, mergeOne func(into *T, before, after T)) map[string]T {
	merged := map[string]T{}
	for _, entries := range []map[string]T{file, before, after} {
		for key := range entries {
			entry, there := file[key]
			if _, was := before[key]; !there && !was {
				entry = after[key]
			} else {
				mergeOne(&entry, before[key], after[key])
			}
			merged[key] = entry
		}
	}
	return merged
}

func mergePet(into *Pet, before, after Pet) {
	takeIfChanged(&into.Place, before.Place, after.Place)
	takeIfChanged(&into.Home, before.Home, after.Home)
	takeIfChanged(&into.Size, before.Size, after.Size)
	takeIfChanged(&into.Gravity, before.Gravity, after.Gravity)
	takeIfChanged(&into.StayPut, before.StayPut, after.StayPut)
	takeIfChanged(&into.ClickThrough, before.ClickThrough, after.ClickThrough)
	into.Diary = mergeDiary(into.Diary, before.Diary, after.Diary)
	into.BondPoints = addGain(into.BondPoints, before.BondPoints, after.BondPoints)
	into.SecondsOnScreen = addGain(into.SecondsOnScreen, before.SecondsOnScreen, after.SecondsOnScreen)
}

// mergeDiary joins the diaries only if both have changed, since joining would bring back what a wrong clock wrote.
func mergeDiary(file, before, after *routine.Diary) *routine.Diary {
	if file != nil && after != nil && !reflect.DeepEqual(file, before) {
		return new(file.Join(*after))
	}
	takeIfChanged(&file, before, after)
	return file
}

// addGain counts what was earned on each display, and never goes down.
func addGain(file, before, after int) int {
	return min(max(file+max(after-before, 0), after), maxCount)
}

// mergeOut repeats this display's summons and dismissals on the list of another.
func mergeOut(file, before, after document) []string {
	switch {
	case reflect.DeepEqual(before.Out, after.Out):
		return file.Out
	case file.Out == nil || after.Out == nil || reflect.DeepEqual(file.Out, before.Out):
		return after.Out
	}
	was := before.Out
	if was == nil {
		was = after.configOut
	}
	out := slices.DeleteFunc(slices.Clone(file.Out), func(id string) bool {
		return slices.Contains(was, id) && !slices.Contains(after.Out, id)
	})
	for _, id := range after.Out {
		if !slices.Contains(was, id) && !slices.Contains(out, id) {
			out = append(out, id)
		}
	}
	if len(out) > behavior.MaxCompanions {
		return after.Out
	}
	return out
}
