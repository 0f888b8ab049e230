package explore

import "math"

// What a passage is worth.
const (
	// A hit is worth its chance to the power of caution, since the ranking is surer of its best than it should be.
	caution = 0.8
	// One who asks how a function works has less use for a part: this much, times a power of the part's chance.
	partForQuestion, partPower = 0.6, 0.35
	// pieceBytes is added to each passage's size, so that fewer and longer ones win a close call.
	pieceBytes = 50
	// A thousand bytes beyond the usual size must add this much.
	stretchForQuestion, stretchForFault = 0.055, 0.048
)

// excerptSizes are the sizes that are tried for a function that is long.
var excerptSizes = []int{700, 1100, 1600, 2400, 3400, 4800}

const (
	// typeBytes is the most for a type without its members.
	typeBytes = 1400
	// leastSaving is worth cutting a function for.
	leastSaving = 800
)

// plan spends a reply's bytes where they most raise the chance that it shows what is needed.
type plan struct {
	room, most int
	isFault    bool
	// choices has each hit's, the best hit first.
	choices []*choice
}

// choice is the ways to show one hit, and the one that is taken, if any.
type choice struct {
	options []option
	taken   option
}

type option struct {
	Passage
	size  int
	worth float64
}

// offer adds a hit's options: whole, and cut to each size that is well short of that.
func (p *plan) offer(c *cutter, most int) {
	wholeSize, offered := c.sizeOf(c.whole), &choice{}
	chance := math.Pow(c.hit.Chance, caution)
	add := func(passage Passage) {
		o := option{passage, c.sizeOf(passage), chance}
		if !passage.IsWhole() && !c.hit.HasMembers() {
			o.worth *= p.worthOfPart(c.chanceOf(passage))
		}
		if len(passage.Runs) > 0 {
			offered.options = append(offered.options, o)
		}
	}
	if c.hit.HasMembers() {
		add(c.within(min(p.room, typeBytes)))
	} else {
		for _, size := range excerptSizes {
			if size < p.room && wholeSize-size > max(leastSaving, size/4) {
				add(c.within(size))
			}
		}
		if wholeSize > p.room && len(p.choices) == 0 {
			add(c.within(p.room))
		}
		if wholeSize <= most {
			add(c.whole)
		}
	}
	p.choices = append(p.choices, offered)
}

func (p *plan) worthOfPart(chance float64) float64 {
	if p.isFault {
		return chance
	}
	return partForQuestion * math.Pow(chance, partPower)
}

func (p *plan) spent() (size int) {
	for _, c := range p.choices {
		size += c.taken.size
	}
	return size
}

// fill always shows the best hit. Beyond its room, it takes only what is likely to save the asker another call.
func (p *plan) fill(spare int) {
	if len(p.choices) > 0 && len(p.choices[0].options) > 0 {
		p.choices[0].taken = p.choices[0].options[0]
	}
	stretch := stretchForQuestion
	if p.isFault {
		stretch = stretchForFault
	}
	p.spend(p.room+spare, stretch/1000)
	p.spend(p.room, 0)
}

func (p *plan) spend(room int, leastGain float64) {
	for improved := true; improved; {
		improved = p.improve(room, leastGain)
	}
}

// improve takes the option that adds the most worth for each byte, if that is above a least.
func (p *plan) improve(room int, least float64) bool {
	var best *choice
	var bestOption option
	spent := p.spent()
	for _, c := range p.choices {
		for _, o := range c.options {
			if o.worth <= c.taken.worth {
				continue
			}
			gain, size, ok := p.effectOf(c, o)
			cost := float64(max(1, size))
			if c.taken.size == 0 {
				cost += pieceBytes
			}
			if ok && spent+size <= room && gain/cost > least {
				best, bestOption, least = c, o, gain/cost
			}
		}
	}
	if best == nil {
		return false
	}
	for _, other := range p.choices {
		if other != best && other.taken.overlaps(bestOption.Passage) {
			other.taken, other.options = option{}, nil
		}
	}
	best.taken = bestOption
	return true
}

// effectOf gives the worth and the bytes that an option would add. No line is shown twice, so it must either
// take in the whole of another passage, which it then replaces, or keep clear of it.
func (p *plan) effectOf(c *choice, o option) (gain float64, size int, ok bool) {
	gain, size = o.worth-c.taken.worth, o.size-c.taken.size
	pieces := 1
	for i, other := range p.choices {
		switch {
		case other == c || other.taken.size == 0:
		case !other.taken.overlaps(o.Passage):
			pieces++
		case i > 0 && o.IsWhole() && other.taken.isShownBy(o.Passage):
			size -= other.taken.size
		default:
			return 0, 0, false
		}
	}
	return gain, size, pieces <= p.most
}

func (p *plan) passages() (passages []Passage) {
	for _, c := range p.choices {
		if c.taken.size > 0 {
			passages = append(passages, c.taken.Passage)
		}
	}
	return passages
}
