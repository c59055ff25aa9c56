package family

import "fmt"

// Counted is a number with its noun: "1 tile", "2 tiles".
func Counted[N int | int32](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Faces writes each of some pieces.
func Faces[Piece fmt.Stringer](pieces []Piece) (faces []string) {
	for _, piece := range pieces {
		faces = append(faces, piece.String())
	}
	return faces
}
