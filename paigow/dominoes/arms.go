package dominoes

// An arm's TrainID says which double it grows from and which way, so that a move
// can be put in words without the layout. Of twin doubles, only the first spins.
const firstArm = SharedTrain + 1

type armWay struct {
	name  string
	angle int
}

var armWays = [...]armWay{
	{"top", 90}, {"bottom", 270}, {"top-left", 135}, {"top-right", 45}, {"bottom-left", 225}, {"bottom-right", 315},
}

func (id TrainID) arm() (half uint8, way armWay, ok bool) {
	if id < firstArm {
		return 0, way, false
	}
	n := int(id - firstArm)
	return uint8(n / len(armWays)), armWays[n%len(armWays)], true
}

// spin makes the double just laid a spinner, unless its twin is one.
func (d *Deal) spin(double Tile) {
	if d.spinners[double.Low] == 0 {
		d.spinners[double.Low] = uint16(d.laid)
	}
}

// addArms opens arms on a spinner, besides the two ends that any double has.
func (d *Deal) addArms(spinner Tile, arms int) {
	for way := range arms {
		id := firstArm + TrainID(int(spinner.Low)*len(armWays)+way)
		d.ends = append(d.ends, end{at: End{Train: id}, shows: spinner})
	}
}
