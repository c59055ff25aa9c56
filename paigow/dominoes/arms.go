package dominoes

import "slices"

// An arm's TrainID says which double it grows from and by what name, so that a move
// can be put in words without the layout. Of twin doubles, only the first spins.
const firstArm = SharedTrain + 1

// armNames are the names that an arm can have, each with the angle that it suits best.
var armNames = [...]struct {
	name  string
	angle int
}{
	{"top", 90}, {"bottom", 270}, {"top-left", 135}, {"top-right", 45}, {"bottom-left", 225}, {"bottom-right", 315},
}

// arm returns the half of the double that an arm grows from, and the arm's name.
func (id TrainID) arm() (half uint8, name string, ok bool) {
	if id < firstArm {
		return 0, "", false
	}
	n := int(id - firstArm)
	return uint8(n / len(armNames)), armNames[n%len(armNames)].name, true
}

// spin makes the double just laid a spinner, and reports whether it could. It cannot if its twin is one.
func (d *Deal) spin(double Tile) bool {
	if d.spinners[double.Low] != 0 {
		return false
	}
	d.spinners[double.Low] = uint16(d.laid)
	return true
}

// addArms opens up to six arms on a spinner, besides the two ends that any double has. The angles are as
// in [Branch], from 1 to 359. Each arm takes the name nearest to its angle that no earlier one has taken.
func (d *Deal) addArms(spinner Tile, angles ...int) {
	for _, angle := range angles {
		at := End{Train: d.freeArm(spinner, angle)}
		d.ends = append(d.ends, end{at: at, shows: spinner, angle: uint16(angle)})
	}
}

func (d *Deal) freeArm(spinner Tile, angle int) TrainID {
	var nearest TrainID
	least := 360
	for i, named := range armNames {
		id := firstArm + TrainID(int(spinner.Low)*len(armNames)+i)
		apart := max(angle-named.angle, named.angle-angle)
		if apart < least && !slices.ContainsFunc(d.ends, func(e end) bool { return e.at.Train == id }) {
			nearest, least = id, apart
		}
	}
	return nearest
}
