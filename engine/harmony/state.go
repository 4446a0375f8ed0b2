package harmony

import "slices"

// A State is a pattern of activity on a network. It keeps every net input and the Harmony up to date, so reading
// them is free and switching a unit costs only its connections.
type State struct {
	network *Network
	on      []bool
	clamped []bool
	net     []float64
	harmony float64
}

// NewState returns the state with every unit off and free.
func (n *Network) NewState() *State {
	units := n.Units()
	return &State{n, make([]bool, units), make([]bool, units), slices.Clone(n.bias), n.constant}
}

// Network returns the network that the state is on.
func (s *State) Network() *Network { return s.network }

// On says whether a unit is on.
func (s *State) On(unit int) bool { return s.on[unit] }

// Pattern says which units are on. It is the state's own: clone it to keep it, and change it only through Set.
func (s *State) Pattern() []bool { return s.on }

// Net returns a unit's net input, which is the Harmony gained by its being on rather than off.
func (s *State) Net(unit int) float64 { return s.net[unit] }

// Harmony returns the state's Harmony.
func (s *State) Harmony() float64 { return s.harmony }

// Gain is the change in Harmony if a unit were flipped.
func (s *State) Gain(unit int) float64 {
	if s.on[unit] {
		return -s.net[unit]
	}
	return s.net[unit]
}

// Set switches a unit on or off, clamped or not.
func (s *State) Set(unit int, on bool) {
	if s.on[unit] != on {
		s.Flip(unit)
	}
}

// Flip switches a unit to its other value.
func (s *State) Flip(unit int) {
	sign := 1.0
	if s.on[unit] {
		sign = -1
	}
	s.on[unit] = !s.on[unit]
	s.harmony += sign * s.net[unit]
	n, net := s.network, s.net
	from, to := n.first[unit], n.first[unit+1]
	weights := n.weight[from:to]
	for i, other := range n.to[from:to] {
		net[other] += sign * weights[i]
	}
}

// Clamp holds a unit on or off: updates pass it by.
func (s *State) Clamp(unit int, on bool) {
	s.Set(unit, on)
	s.clamped[unit] = true
}

// Clamped says whether a unit is held.
func (s *State) Clamped(unit int) bool { return s.clamped[unit] }

// Free lists the units that are not clamped.
func (s *State) Free() []int {
	free := make([]int, 0, len(s.on))
	for unit, clamped := range s.clamped {
		if !clamped {
			free = append(free, unit)
		}
	}
	return free
}

// Clone returns an independent copy.
func (s *State) Clone() *State {
	return &State{s.network, slices.Clone(s.on), slices.Clone(s.clamped), slices.Clone(s.net), s.harmony}
}

// CopyFrom makes the state the same as another on the same network, without allocating.
func (s *State) CopyFrom(other *State) {
	copy(s.on, other.on)
	copy(s.clamped, other.clamped)
	copy(s.net, other.net)
	s.harmony = other.harmony
}
