package reach

import "math/big"

// node is some code, with links to what runs it. The ends of the graph are the tests, and the like.
type node struct {
	links []link
	// dependents are the nodes with a link to this one, or guarded by it.
	dependents []*node
	// ends has a bit for each end that reaches the node, once the graph is settled.
	ends big.Int
}

// link leads to a user. With a guard, it counts only for the ends that reach the guard too: a call through an
// interface runs a type's method only in a test that also comes by a value of that type.
type link struct{ user, guard *node }

type graph struct {
	nodes       []*node
	ends, links int
}

func (g *graph) newNode() *node {
	n := &node{}
	g.nodes = append(g.nodes, n)
	return n
}

// end is a node with the number of its bit.
type end struct {
	*node
	bit int
}

func (g *graph) newEnd() end {
	e := end{g.newNode(), g.ends}
	g.ends++
	e.ends.SetBit(&e.ends, e.bit, 1)
	return e
}

func (e end) reaches(n *node) bool { return e.node != nil && n.ends.Bit(e.bit) == 1 }

func (g *graph) link(from *node, to link) {
	if n := len(from.links); n > 0 && from.links[n-1] == to {
		return
	}
	g.links++
	from.links = append(from.links, to)
	to.user.dependents = append(to.user.dependents, from)
	if to.guard != nil {
		to.guard.dependents = append(to.guard.dependents, from)
	}
}

// settle passes the ends down the links until nothing changes. It may be called again with the guards off.
func (g *graph) settle(guarded bool) {
	// Users are found after what they use, so the last nodes are nearest to the ends.
	queue, queued := make([]*node, len(g.nodes)), make(map[*node]bool, len(g.nodes))
	for i, n := range g.nodes {
		queue[len(queue)-1-i], queued[n] = n, true
	}
	var ends, allowed big.Int
	for ; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		queued[n] = false
		ends.Set(&n.ends)
		for _, l := range n.links {
			if guarded && l.guard != nil {
				ends.Or(&ends, allowed.And(&l.user.ends, &l.guard.ends))
			} else {
				ends.Or(&ends, &l.user.ends)
			}
		}
		if ends.Cmp(&n.ends) == 0 {
			continue
		}
		n.ends.Set(&ends)
		for _, dependent := range n.dependents {
			if !queued[dependent] {
				queued[dependent] = true
				queue = append(queue, dependent)
			}
		}
	}
}
