package importer

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/japanese"

	"mochi/assets/internal/manifest"
	"mochi/assets/internal/plain"
)

const shimejiTickMS = 40

// action is one of a Shimeji's actions. Its scripts stay text.
type action struct {
	name                string // as the file spells it
	key                 string // in English and lower case, as are kind, border and class
	kind, border, class string
	variants            []variant
	references          []string // the keys of the actions that it runs
}

// variant is an Animation element: the poses shown under one condition.
type variant struct {
	condition string
	poses     []pose
}

type pose struct {
	image, imageRight string
	anchor            *image.Point // nil for the bottom centre
	velocity          float64      // sideways, in pixels a tick
	ticks             int
}

// translator returns a function that puts the words of either schema into
// lower-case English.
func translator() func(string) string {
	const pairs = `動作 action 動作参照 actionreference アニメーション animation ポーズ pose 名前 name 種類 type
		枠 bordertype クラス class 条件 condition 画像 image 右画像 imageright 基準座標 imageanchor 移動速度 velocity
		長さ duration 静止 stay 移動 move 固定 animate 複合 sequence 選択 select 組み込み embedded 地面 floor 壁 wall
		天井 ceiling 立つ stand 歩く walk 走る run 猛ダッシュ dash 落ちる falling つままれる pinched 抵抗する resisting
		跳ねる bouncing 転ぶ tripping 座る sit 座って見上げる sitandlookup 座ってマウスを見上げる sitandlookatmouse
		座って首が回る sitandspinheadaction 楽に座る sitwithlegsup 足を下ろして座る sitwithlegsdown
		足をぶらぶらさせる sitanddanglelegs 寝そべる sprawl ずりずり creep ジャンプ jumping 引っこ抜く2 pullup2`
	english := map[string]string{}
	for pair := range slices.Chunk(strings.Fields(pairs), 2) {
		english[pair[0]] = pair[1]
	}
	return func(word string) string {
		word = strings.TrimSpace(word)
		if translated, ok := english[word]; ok {
			return translated
		}
		return strings.ToLower(word)
	}
}

// parseActions returns the named actions. After an error they are those read so far.
func parseActions(data []byte) ([]*action, error) {
	// Declarations lie about the encoding, so the bytes decide.
	if data = plain.UTF8(data); !utf8.Valid(data) {
		if head := bytes.ToLower(data[:min(len(data), 100)]); bytes.Contains(head, []byte("jis")) || !bytes.Contains(data, []byte("<Action")) {
			data, _ = japanese.ShiftJIS.NewDecoder().Bytes(data) // replaces what it cannot read
		}
		data = bytes.ToValidUTF8(data, nil)
	}
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }

	english := translator()
	var actions []*action
	current := &action{}
	for {
		// Raw tokens, since nesting does not matter and end tags are often wrong.
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return actions, nil
		} else if err != nil {
			return actions, err
		}
		element, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		attributes := map[string]string{}
		for _, attribute := range element.Attr {
			attributes[english(attribute.Name.Local)] = attribute.Value
		}
		switch english(element.Name.Local) {
		case "action":
			if name := attributes["name"]; name != "" {
				class := english(attributes["class"])
				current = &action{
					name: name, key: english(name), kind: english(attributes["type"]),
					border: english(attributes["bordertype"]), class: class[strings.LastIndex(class, ".")+1:],
				}
				actions = append(actions, current)
			}
		case "actionreference":
			current.references = append(current.references, english(attributes["name"]))
		case "animation":
			current.variants = append(current.variants, variant{condition: attributes["condition"]})
		case "pose":
			if err := current.addPose(attributes); err != nil {
				return nil, err
			}
		}
	}
}

func (a *action) addPose(attributes map[string]string) error {
	p := pose{image: attributes["image"], imageRight: attributes["imageright"], ticks: 5}
	if x, y, ok := parsePair(attributes["imageanchor"]); ok {
		p.anchor = &image.Point{X: int(x), Y: int(y)}
	}
	p.velocity, _, _ = parsePair(attributes["velocity"])
	if ticks, ok := parseNumber(attributes["duration"]); ok {
		p.ticks = max(int(ticks), 1)
	}
	if a.variants == nil {
		a.variants = []variant{{}}
	}
	v := &a.variants[len(a.variants)-1]
	v.poses = append(v.poses, p)
	if err := checkFrames(len(v.poses)); err != nil {
		return fmt.Errorf("%s: %w", a.name, err)
	}
	return nil
}

func parsePair(s string) (x, y float64, ok bool) {
	left, right, _ := strings.Cut(s, ",")
	x, okX := parseNumber(left)
	y, okY := parseNumber(right)
	return x, y, okX && okY
}

func parseNumber(s string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
	if err != nil || math.IsNaN(n) {
		return 0, false
	}
	return min(max(n, -manifest.MaxImageSide), manifest.MaxImageSide), true
}

// usual returns the poses that need no condition, or else the first.
func (a *action) usual() []pose {
	if a == nil || len(a.variants) == 0 {
		return nil
	}
	i := slices.IndexFunc(a.variants, func(v variant) bool { return v.condition == "" || v.condition == "true" })
	return a.variants[max(i, 0)].poses
}
