package shimeji

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/encoding/htmlindex"

	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
)

// element is a part of a Shimeji's XML. Its name and keys are in lower-case English.
type element struct {
	name       string
	attributes map[string]string
	children   []*element
}

// japaneseWords holds the words of the Japanese schema, and the names of the standard actions.
var japaneseWords = sync.OnceValue(func() map[string]string {
	const pairs = `マスコット mascot 動作リスト actionlist 動作 action 動作参照 actionreference アニメーション animation
		ポーズ pose 名前 name 種類 type 枠 bordertype クラス class 条件 condition 画像 image 右画像 imageright
		基準座標 imageanchor 移動速度 velocity 長さ duration 繰り返し loop 静止 stay 移動 move 固定 animate 複合 sequence
		選択 select 組み込み embedded 地面 floor 壁 wall 天井 ceiling 速度 velocityparam 目的地x targetx 目的地y targety
		初速x initialvx 初速y initialvy 空気抵抗x resistancex 空気抵抗y resistancey 重力 gravity 右向き lookright
		生まれる場所x bornx 生まれる場所y borny 生まれた時の行動 bornbehavior 行動リスト behaviorlist 行動 behavior
		行動参照 behaviorreference 次の行動リスト nextbehaviorlist 頻度 frequency 追加 add 定数 constant 値 value
		落下する fall ドラッグされる dragged 投げられる thrown マウスの周りに集まる chasemouse
		立つ stand 歩く walk 走る run 猛ダッシュ dash 落ちる falling つままれる pinched 抵抗する resisting
		跳ねる bouncing 転ぶ tripping 座る sit 座って見上げる sitandlookup 座ってマウスを見上げる sitandlookatmouse
		座って首が回る sitandspinheadaction 楽に座る sitwithlegsup 足を下ろして座る sitwithlegsdown
		足をぶらぶらさせる sitanddanglelegs 寝そべる sprawl ずりずり creep ジャンプ jumping 天井に掴まる grabceiling
		天井を伝う climbceiling 壁に掴まる grabwall 壁を登る climbwall 振り向く look 変位 offset
		引っこ抜く1 pullupshimeji1 引っこ抜く2 pullupshimeji2 分裂1 divide1`
	words := map[string]string{}
	for pair := range slices.Chunk(strings.Fields(pairs), 2) {
		words[pair[0]] = pair[1]
	}
	return words
})

// english puts a word of either schema into lower-case English.
func english(word string) string {
	word = strings.ToLower(strings.TrimSpace(word))
	if translated, ok := japaneseWords()[word]; ok {
		return translated
	}
	return word
}

// keyword is english for the names of elements and attributes, which packs spell in several ways.
func keyword(word string) string {
	word = strings.Replace(english(word), "behaviour", "behavior", 1)
	if word == "nextbehavior" {
		return "nextbehaviorlist"
	}
	return strings.Replace(word, "registance", "resistance", 1)
}

// parseXML gives an element that holds the document. After an error it has what was read so far.
func parseXML(data []byte) (*element, error) {
	const deepest, mostElements = 64, 100_000
	decoder := xml.NewDecoder(bytes.NewReader(plain.UTF8(data)))
	decoder.Strict, decoder.CharsetReader = false, charsetReader
	open := []*element{{}}
	for count := 0; ; {
		// Raw tokens, since end tags are often wrong.
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return open[0], nil
		} else if err != nil {
			return open[0], err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if count++; len(open) > deepest || count > mostElements {
				return open[0], plain.OverLimit("over the limit of %d elements, nested %d deep", mostElements, deepest)
			}
			e := &element{name: keyword(token.Name.Local), attributes: map[string]string{}}
			for _, attribute := range token.Attr {
				e.attributes[keyword(attribute.Name.Local)] = strings.TrimSpace(attribute.Value)
			}
			parent := open[len(open)-1]
			parent.children = append(parent.children, e)
			if !slices.Contains([]string{"pose", "hotspot", "actionreference"}, e.name) { // these hold nothing
				open = append(open, e)
			}
		case xml.EndElement:
			for i, e := range slices.Backward(open) {
				if i > 0 && e.name == keyword(token.Name.Local) {
					open = open[:i]
					break
				}
			}
		}
	}
}

// all lists the elements of that name anywhere within e, in the file's order.
func (e *element) all(name string) []*element {
	var found []*element
	for _, child := range e.children {
		if child.name == name {
			found = append(found, child)
		}
		found = append(found, child.all(name)...)
	}
	return found
}

func (e *element) flag(key string) bool { return strings.EqualFold(e.attributes[key], "true") }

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

// charsetReader reads the encoding that a file declares. plain.UTF8 has seen to UTF-16.
func charsetReader(label string, r io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(label), "utf-16") {
		return r, nil
	}
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return nil, err
	}
	return encoding.NewDecoder().Reader(r), nil
}
