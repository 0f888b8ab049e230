package embedding

import (
	"encoding/binary"
	"math"
)

// Vector has length 1, or is all zeros.
type Vector []float32

func (v Vector) normalize() {
	sum := 0.0
	for _, x := range v {
		sum += float64(x) * float64(x)
	}
	for i := 0; i < len(v) && sum > 0; i++ {
		v[i] = float32(float64(v[i]) / math.Sqrt(sum))
	}
}

// Similarity is the cosine of the angle to a vector of the same dimension.
func (v Vector) Similarity(other Vector) float64 {
	var sum float32
	for i, x := range other[:len(v)] {
		sum += x * v[i]
	}
	return float64(sum)
}

// Encode gives four little-endian bytes for each number.
func (v Vector) Encode() []byte {
	data := make([]byte, 0, 4*len(v))
	for _, x := range v {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
	}
	return data
}

// Decode reverses Encode.
func Decode(data []byte) Vector {
	v := make(Vector, len(data)/4)
	for i := range v {
		v[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return v
}
