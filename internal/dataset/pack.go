package dataset

import (
	"encoding/binary"
	"errors"
	"math"

	"rigor/stat"
)

const valueBytes = 8

var errDamagedSeries = errors.New("a series is damaged")

// pack appends a point: the length of its date, the date, then the value's bits.
func pack(packed []byte, p stat.Point) []byte {
	packed = append(append(packed, byte(len(p.Date))), p.Date...)
	return binary.LittleEndian.AppendUint64(packed, math.Float64bits(p.Value))
}

// unpack reads one or more points. Their dates share the string's memory, so it allocates once.
func unpack(packed string) ([]stat.Point, error) {
	if packed == "" {
		return nil, errDamagedSeries
	}
	points := make([]stat.Point, 0, len(packed)/(1+int(packed[0])+valueBytes))
	for packed != "" {
		dateEnd := 1 + int(packed[0])
		if dateEnd < 1+len("2006") || len(packed) < dateEnd+valueBytes {
			return nil, errDamagedSeries
		}
		bits := binary.LittleEndian.Uint64([]byte(packed[dateEnd : dateEnd+valueBytes]))
		points = append(points, stat.Point{Date: packed[1:dateEnd], Value: math.Float64frombits(bits)})
		packed = packed[dateEnd+valueBytes:]
	}
	return points, nil
}
