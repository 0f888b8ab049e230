package main

import (
	"math"
	"slices"
)

// The model gives a finalist the odds exp(weights · signals). It is fitted by Newton's method so that the right
// finalists, and the right files, are as likely as can be. There are two parameters for each signal: its weight in a
// fault's report, and then how much more it counts in a question.

const (
	// The ridges hold the parameters near zero. There are few questions, so their own weights are held harder.
	faultRidge, questionRidge = 0.5, 1.0
	// fileShare is what the right file counts for, against the right symbol.
	fileShare = 0.7
	// fixImportance is less than 1 since commit messages are many, and their authors knew the answer.
	fixImportance = 0.3
)

// model has which parameters may change, and their values.
type model struct {
	free   []bool
	values []float64
}

func (m model) clone() model { return model{slices.Clone(m.free), slices.Clone(m.values)} }

func (m model) signals() int { return len(m.values) / 2 }

func (m model) weights(isFault bool) []float64 {
	weights := slices.Clone(m.values[:m.signals()])
	if !isFault {
		addTo(weights, m.values[m.signals():], 1)
	}
	return weights
}

func (m model) chances(e *example) []float64 {
	weights, chances := m.weights(e.IsFault), make([]float64, len(e.Finalists))
	best, total := math.Inf(-1), 0.0
	for i, f := range e.Finalists {
		score := 0.0
		for s, value := range f.Signals {
			score += weights[s] * float64(value)
		}
		chances[i], best = score, max(best, score)
	}
	for i := range chances {
		chances[i] = math.Exp(chances[i] - best)
		total += chances[i]
	}
	for i := range chances {
		chances[i] /= total
	}
	return chances
}

// goal is some finalists of which one should be picked, and how much that matters.
type goal struct {
	right  []int
	weight float64
}

func (e *example) goals() (goals []goal) {
	weight := e.importance()
	for _, need := range e.Needs {
		goals = append(goals, goal{need, weight / float64(len(e.Needs))})
	}
	goals = append(goals, goal{e.InRightFile, weight * fileShare})
	// No weights can help where nothing right is among the finalists.
	return slices.DeleteFunc(goals, func(g goal) bool { return len(g.right) == 0 })
}

func (e *example) importance() float64 {
	if e.Set == "fixes" {
		return fixImportance
	}
	return 1
}

func sumAt(values []float64, indexes []int) (sum float64) {
	for _, i := range indexes {
		sum += values[i]
	}
	return sum
}

func (m model) loss(e *example) (loss float64) {
	chances := m.chances(e)
	for _, g := range e.goals() {
		loss -= g.weight * math.Log(sumAt(chances, g.right))
	}
	return loss
}

// slope has the loss's first and second derivatives by each parameter. The second may be left out.
type slope struct {
	first  []float64
	second matrix
}

func (m model) slopeOn(examples []*example, withSecond bool) slope {
	n := m.signals()
	total := slope{first: make([]float64, 2*n)}
	var faults, questions matrix
	if withSecond {
		faults, questions, total.second = newMatrix(n), newMatrix(n), newMatrix(2*n)
	}
	for _, e := range examples {
		if e.IsFault {
			addTo(total.first, m.derive(e, faults), 1)
			continue
		}
		first := m.derive(e, questions)
		addTo(total.first, first, 1)
		addTo(total.first[n:], first, 1)
	}
	for i, row := range total.second {
		for j := range row {
			low, high := min(i%n, j%n), max(i%n, j%n)
			row[j] = questions[high][low]
			if i < n && j < n {
				row[j] += faults[high][low]
			}
		}
	}
	return total
}

// derive gives one example's first derivatives by each weight, and adds the second to the lower half of a matrix.
func (m model) derive(e *example, second matrix) []float64 {
	const negligible = 1e-4
	chances, first := m.chances(e), make([]float64, m.signals())
	excess, signals := make([]float64, len(chances)), make([]float64, m.signals())
	load := func(i int) []float64 {
		for s, value := range e.Finalists[i].Signals {
			signals[s] = float64(value)
		}
		return signals
	}
	// Each goal adds the moments of all the finalists, and takes away those of the right ones.
	moments := func(among []int, weight float64) {
		mean, mass := make([]float64, m.signals()), sumAt(chances, among)
		for _, i := range among {
			if p := chances[i] / mass; p > negligible {
				addTo(mean, load(i), p)
				excess[i] += weight * p
			}
		}
		addTo(first, mean, weight)
		second.addSquare(mean, -weight)
	}
	all, total := make([]int, len(chances)), 0.0
	for i := range all {
		all[i] = i
	}
	for _, g := range e.goals() {
		moments(g.right, -g.weight)
		total += g.weight
	}
	moments(all, total)
	for i, weight := range excess {
		if weight != 0 && second != nil {
			second.addSquare(load(i), weight)
		}
	}
	return first
}

func (m model) ridge(parameter int) float64 {
	if parameter < m.signals() {
		return faultRidge
	}
	return questionRidge
}

// curvature adds the ridges to second derivatives, and makes the parameters that are not free immovable.
func (m model) curvature(second matrix, damping float64) matrix {
	held := newMatrix(len(second))
	for i, row := range held {
		for j := range row {
			if m.free[i] && m.free[j] {
				row[j] = second[i][j]
			}
		}
		row[i] += m.ridge(i) + damping
	}
	return held
}

// step takes one of Newton's steps, and gives the largest change.
func (m model) step(s slope, damping float64) (largest float64) {
	pull := make([]float64, len(m.values))
	for i, free := range m.free {
		if free {
			pull[i] = s.first[i] + m.ridge(i)*m.values[i]
		}
	}
	factor, ok := m.curvature(s.second, damping).factor()
	if !ok {
		return m.step(s, 2*damping+1)
	}
	change := factor.solve(pull)
	largest = max(slices.Max(change), -slices.Min(change))
	addTo(m.values, change, -1/max(1, largest))
	return largest
}

func (m model) fit(examples []*example) {
	for range 40 {
		if m.step(m.slopeOn(examples, true), 0) < 0.02 {
			return
		}
	}
}

// leaveOut gives, for each repository, the model that is fitted to all the others. m must be fitted to all.
// Its curvature is close enough to serve for each further step.
func (m model) leaveOut(repos [][]*example, steps int) (models []model) {
	slopes, total := []slope{}, slope{make([]float64, len(m.values)), newMatrix(len(m.values))}
	for _, examples := range repos {
		slopes = append(slopes, m.slopeOn(examples, true))
		total.add(slopes[len(slopes)-1], 1)
	}
	for i := range repos {
		without, rest := m.clone(), slope{make([]float64, len(m.values)), newMatrix(len(m.values))}
		rest.add(total, 1)
		rest.add(slopes[i], -1)
		without.step(rest, 0)
		others := slices.Concat(slices.Delete(slices.Clone(repos), i, i+1)...)
		for range steps - 1 {
			rest.first = without.slopeOn(others, false).first
			without.step(rest, 0)
		}
		models = append(models, without)
	}
	return models
}

func (s slope) add(other slope, times float64) {
	addTo(s.first, other.first, times)
	for i, row := range s.second {
		addTo(row, other.second[i], times)
	}
}
