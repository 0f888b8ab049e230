package relevance

import "math"

// uses says which identifiers stand in each finalist's code. It links finalists by name, as followLinks does.
type uses struct {
	names   []usedName
	numbers map[uint32]int32
	// byUser has, for each finalist in turn, the numbers of the identifiers that it uses. Its own is not among them.
	byUser lists[int32]
}

// usedName is one identifier.
type usedName struct {
	// users counts the finalists that have it, and lastUser is the latest of them.
	users    int
	lastUser *Hit
	// inText is set if the question has it letter for letter.
	inText bool
	// meanings are the finalists of this name.
	meanings []*Hit
}

func (r *ranker) findUses() *uses {
	const usualNames = 2048
	u := &uses{names: make([]usedName, 0, usualNames), numbers: make(map[uint32]int32, usualNames)}
	// A file's tokens are looked up once each. Their numbers are kept plus one.
	byToken := map[*candidate][]int32{}
	for _, h := range r.finalists {
		d, own := h.in.digest, u.numberOf(h.shape().name)
		if h.Index >= 0 {
			u.names[own].meanings = append(u.names[own].meanings, h)
		}
		if byToken[h.in] == nil {
			byToken[h.in] = make([]int32, len(d.names))
		}
		numbers := byToken[h.in]
		for line := range h.eachLine {
			for _, t := range d.code(line) {
				if numbers[t] == 0 {
					numbers[t] = u.numberOf(d.names[t]) + 1
				}
				u.add(h, numbers[t]-1, own)
			}
		}
		u.byUser.end()
	}
	for hash := range r.spelled.numbers {
		if number, ok := u.numbers[hash]; ok {
			u.names[number].inText = true
		}
	}
	return u
}

func (u *uses) numberOf(hash uint32) int32 {
	number, ok := u.numbers[hash]
	if !ok {
		number = int32(len(u.names))
		u.numbers[hash], u.names = number, append(u.names, usedName{})
	}
	return number
}

func (u *uses) add(user *Hit, number, own int32) {
	name := &u.names[number]
	if name.lastUser == user {
		return
	}
	name.users++
	name.lastUser = user
	if number != own {
		u.byUser.items = append(u.byUser.items, number)
	}
}

// measureUses gives each finalist the signals that come from the identifiers in its code and in the others'.
func (r *ranker) measureUses(leaders []*Hit) {
	u := r.findUses()
	leading := make([]float64, len(u.names))
	for _, h := range leaders {
		if h.Index >= 0 {
			leading[u.numbers[h.shape().name]] += h.Chance
		}
	}
	rarities := make([]float64, len(r.finalists)+1)
	for users := 1; users < len(rarities); users++ {
		rarities[users] = math.Log(float64(len(rarities)) / float64(users))
	}
	for i, h := range r.finalists {
		used := u.byUser.at(i)
		h.Signals.set(namesInText, h.prior*u.shareInText(used, rarities))
		h.Signals.set(wordsInCallee, share(u.bestCallee(used), r.bestText))
		for _, number := range used {
			if name := &u.names[number]; leading[number] > 0 {
				h.Signals.add(callsLeader, leading[number]/float64(max(1, name.users-len(name.meanings))))
			}
		}
		if strength := h.Signals[named]; strength > 0 {
			u.creditUsed(used, float64(strength))
		}
	}
}

// shareInText says how much of some code's identifiers the question has, the rare ones counting most.
func (u *uses) shareInText(used []int32, rarities []float64) float64 {
	// Code starts with this much that the question lacks, so that one identifier in two does not count as half.
	const unmatched = 15
	const scale = 3
	found, all := 0.0, float64(unmatched)
	for _, number := range used {
		name := &u.names[number]
		all += rarities[name.users]
		if name.inText {
			found += rarities[name.users]
		}
	}
	return scale * found / all
}

// bestCallee gives the highest score by words among the functions that some code may call.
func (u *uses) bestCallee(used []int32) (best float64) {
	for _, number := range used {
		meanings := u.names[number].meanings
		for _, callee := range meanings {
			if callee.IsCallable() {
				best = max(best, callee.text/float64(len(meanings)))
			}
		}
	}
	return best
}

// creditUsed shares out a name's strength among what its definition uses. A report names the function that its
// author called, and the fault is often one step below that. A helper that many use gets little.
func (u *uses) creditUsed(used []int32, strength float64) {
	known := 0
	for _, number := range used {
		known += min(1, len(u.names[number].meanings))
	}
	for _, number := range used {
		name := &u.names[number]
		for _, h := range name.meanings {
			h.Signals.add(usedByNamed, strength/float64(len(name.meanings))/math.Sqrt(float64(known*name.users)))
		}
	}
}
