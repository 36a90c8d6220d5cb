package assets

import (
	"reflect"
	"testing"

	"mochi/assets/packs"
)

func TestGeneratedSilhouettesAreThoseOfThePictures(t *testing.T) {
	for _, id := range []string{"mochi", "ember", propsID} {
		if measured := mustOpen(t, "packs/"+id).Species.Silhouettes; !reflect.DeepEqual(packs.Silhouettes(id), measured) {
			t.Errorf("%s: generated are %v, and measured %v", id, packs.Silhouettes(id), measured)
		}
	}
}
