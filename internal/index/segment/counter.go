package segment

// Counter counts term hashes. It is an open-addressed table because it sees every word of every
// file, where a map would cost several times as much. The zero value is ready to use.
type Counter struct {
	// slots hold an index into terms plus one, or zero.
	slots []uint32
	terms []TermCount
}

const counterStartSlots = 1 << 10

// Add counts a term count more times.
func (c *Counter) Add(hash uint32, count int) {
	if 2*len(c.terms) >= len(c.slots) {
		c.grow()
	}
	slot := c.find(hash)
	if *slot == 0 {
		c.terms = append(c.terms, TermCount{Hash: hash})
		*slot = uint32(len(c.terms))
	}
	c.terms[*slot-1].Count += uint32(count)
}

// Take gives the counts, and starts afresh.
func (c *Counter) Take() []TermCount {
	counts := append([]TermCount(nil), c.terms...)
	c.terms, c.slots = c.terms[:0], c.slots[:0]
	return counts
}

func (c *Counter) find(hash uint32) *uint32 {
	mask := uint32(len(c.slots) - 1)
	for i := hash ^ hash>>15; ; i++ {
		if slot := &c.slots[i&mask]; *slot == 0 || c.terms[*slot-1].Hash == hash {
			return slot
		}
	}
}

func (c *Counter) grow() {
	c.slots = append(c.slots[:0], make([]uint32, max(counterStartSlots, 4*len(c.slots)))...)
	for i, term := range c.terms {
		*c.find(term.Hash) = uint32(i + 1)
	}
}
