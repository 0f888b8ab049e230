package infer

import "slices"

// identityIndex files places in a list under symbols, so that a search for the Same symbol need not try each.
type identityIndex map[Identity][]int

func (index identityIndex) add(s Symbol, place int) {
	for _, key := range IdentitiesOf(s) {
		index[key] = append(index[key], place)
	}
}

// like gives, in order, the places of the symbols that may be the Same as any of these.
func (index identityIndex) like(symbols ...Symbol) (places []int) {
	for _, s := range symbols {
		for _, key := range IdentitiesLike(s) {
			places = append(places, index[key]...)
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// implementationList finds its entries by their symbols.
type implementationList struct {
	all   []Implementation
	index identityIndex
}

func listImplementations(all []Implementation) *implementationList {
	list := &implementationList{index: identityIndex{}}
	for _, each := range all {
		list.add(each)
	}
	return list
}

func (list *implementationList) add(each Implementation) {
	list.index.add(each.Symbol, len(list.all))
	list.all = append(list.all, each)
}
