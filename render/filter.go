package render

// Weights along one axis add up to 1<<weightBits. Two axes and an 8-bit
// channel then just fill a 32-bit lane of a channelSums.
const weightBits = 12

// boxFilter resamples one axis. Each device pixel is the mean of a box around
// its centre: as wide as that pixel when shrinking, which is the area average,
// and one art pixel wide when growing, which is linear interpolation. Pixel art
// gets the area average both ways, which softens only the seams of its pixels.
type boxFilter struct {
	step    float64 // art pixels per device pixel
	width   float64
	density float64 // weight per art pixel
	last    float64 // the greatest start that keeps a box on the canvas
}

func newBoxFilter(canvas int, extent Device, smooth bool) boxFilter {
	step := float64(canvas) / float64(extent)
	width := step
	if smooth {
		width = max(1, step)
	}
	return boxFilter{step, width, (1 << weightBits) / width, float64(canvas) - width}
}

// box gives where device pixel i's box starts, and which of the art pixels
// [from, to) it touches.
func (f *boxFilter) box(i Device, from, to int) (start float64, first, end int) {
	start = (float64(i)+0.5)*f.step - f.width/2
	if start < 0 {
		start = 0
	} else if start > f.last {
		start = f.last
	}
	return start, max(from, int(start)), min(to, int(start+f.width)+1)
}

// weightBefore gives the weight of a box's part that lies before edge. Taking
// differences of these keeps rounding from adding up: opaque stays opaque.
func (f *boxFilter) weightBefore(edge int, start float64) uint64 {
	return uint64(min(max(int((float64(edge)-start)*f.density+0.5), 0), 1<<weightBits))
}

// channelSums adds up weighted premultiplied colours, two channels to a word.
// With straight alpha the colour of transparent pixels would darken the edges.
type channelSums struct{ alphaGreen, redBlue uint64 }

func (s channelSums) plus(t channelSums, weight uint64) channelSums {
	return channelSums{s.alphaGreen + t.alphaGreen*weight, s.redBlue + t.redBlue*weight}
}

func spread(c argb) channelSums {
	const lanes = 0xff_000000ff
	return channelSums{(uint64(c)<<8 | uint64(c)>>8&0xff) & lanes, (uint64(c)<<16 | uint64(c)&0xff) & lanes}
}

// mean gives the colour after both axes' weights.
func (s channelSums) mean() argb {
	const half = 1<<(2*weightBits-1) | 1<<(2*weightBits-1+32)
	ag, rb := s.alphaGreen+half, s.redBlue+half
	return argb(ag>>56)<<24 | argb(rb>>56)<<16 | argb(uint8(ag>>24))<<8 | argb(uint8(rb>>24))
}

// rowTap is one row of art and its weight in a row of device pixels.
type rowTap struct {
	offset int
	weight uint64
}

// drawFiltered stretches s over area of a cleared dst.
func drawFiltered(dst Target, area Rect[Device], s Sprite) {
	p, size := s.Picture, area.Size()
	across, down := newBoxFilter(p.canvas.X, size.X, p.smooth), newBoxFilter(p.canvas.Y, size.Y, p.smooth)
	clip := s.reach(size).Add(area.Min).Intersect(dst.bounds())
	top, bottom := s.rows()
	var room [80]rowTap // enough for a canvas of 4096 pixels, shown at the least size
	var above rowTap    // the only tap of the row above, if it had but one
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		start, first, end := down.box(y-area.Min.Y, top, bottom)
		taps := room[:0]
		for k := first; k < end; k++ {
			if weight := down.weightBefore(k+1, start) - down.weightBefore(k, start); weight > 0 {
				taps = append(taps, rowTap{s.rowOffset(k), weight})
			}
		}
		if len(taps) == 1 && taps[0] == above {
			copy(dst.row(int(y)), dst.row(int(y)-1))
			continue
		}
		switch above = (rowTap{}); len(taps) {
		case 0:
			continue
		case 1:
			above = taps[0]
		}
		// Neighbouring boxes share at most two columns, one of each parity.
		var columns [2]channelSums
		held := [2]int{-1, -1}
		row := dst.row(int(y))
		for x := clip.Min.X; x < clip.Max.X; x++ {
			i := x - area.Min.X
			if s.Mirror {
				i = size.X - 1 - i
			}
			start, first, end := across.box(i, p.bounds.Min.X, p.bounds.Max.X)
			var sums channelSums
			before := across.weightBefore(first, start)
			for k := first; k < end; k++ {
				if held[k&1] != k {
					held[k&1], columns[k&1] = k, p.sumColumn(k, taps)
				}
				through := across.weightBefore(k+1, start)
				sums, before = sums.plus(columns[k&1], through-before), through
			}
			row.set(int(x), sums.mean())
		}
	}
}

func (p *Picture) sumColumn(x int, taps []rowTap) (sums channelSums) {
	for _, tap := range taps {
		sums = sums.plus(spread(p.pixel(tap.offset+x).premultiplied()), tap.weight)
	}
	return sums
}
