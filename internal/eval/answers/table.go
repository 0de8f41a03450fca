package answers

import (
	"math/rand/v2"
	"slices"

	"rigor/internal/dataset"
	"rigor/stat"
)

const resamples = 1000

// A Unit says how answers' parts are made into a figure.
type Unit string

// Percent and Mean divide one total by the other. Seconds is a median.
const (
	Percent Unit = "percent"
	Mean    Unit = "mean"
	Seconds Unit = "seconds"
)

// An Estimate has a 95% interval, from resampling whole answers, since one answer's calls are alike.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// A Figure is one line of the table. Of is its base: how many answers or calls it is taken over.
type Figure struct {
	Name string `json:"name"`
	Unit Unit   `json:"unit"`
	Estimate
	Of int `json:"of"`
}

// A Difference is the second run's figure less the first's, on the questions that both answered.
type Difference struct {
	Name   string  `json:"name"`
	Unit   Unit    `json:"unit"`
	First  float64 `json:"first"`
	Second float64 `json:"second"`
	Estimate
}

// A Comparison sets two runs side by side.
type Comparison struct {
	Questions int `json:"questions"`
	// SameData is false where the runs looked their figures up in different data.
	SameData    bool         `json:"same_data"`
	Differences []Difference `json:"differences"`
}

// tabulate leaves out the figures that no answer bears on.
func tabulate(answers []Reply, seed uint64) (table []Figure) {
	for _, m := range metrics {
		parts := m.parts(answers)
		if estimate, ok := bootstrap(len(parts), seed, func(drawn []int) (float64, bool) { return m.unit.of(parts, drawn) }); ok {
			table = append(table, Figure{m.name, m.unit, estimate, int(total(parts, everyOne(len(parts))).of)})
		}
	}
	return table
}

// Compare resamples the questions in pairs, so that a hard question counts against both runs at once.
func Compare(first, second Run) (Comparison, error) {
	firsts, seconds := pair(first.Answers, second.Answers)
	if len(firsts) == 0 {
		return Comparison{}, stat.Errorf(stat.ErrInvalid, "the runs have no question in common; each must be the output of `rigor eval answers --json`")
	}
	c := Comparison{Questions: len(firsts), SameData: slices.EqualFunc(first.Data, second.Data, func(a, b dataset.Info) bool { return a.ID == b.ID })}
	for _, m := range metrics {
		a, b := m.parts(firsts), m.parts(seconds)
		estimate, ok := bootstrap(len(a), first.Settings.Seed, func(drawn []int) (float64, bool) {
			before, okBefore := m.unit.of(a, drawn)
			after, okAfter := m.unit.of(b, drawn)
			return after - before, okBefore && okAfter
		})
		if ok {
			before, _ := m.unit.of(a, everyOne(len(a)))
			c.Differences = append(c.Differences, Difference{m.name, m.unit, before, before + estimate.Value, estimate})
		}
	}
	return c, nil
}

func pair(first, second []Reply) (firsts, seconds []Reply) {
	waiting := map[string][]Reply{}
	for _, a := range second {
		waiting[a.Asked.Question] = append(waiting[a.Asked.Question], a)
	}
	for _, a := range first {
		if same := waiting[a.Asked.Question]; len(same) > 0 {
			firsts, seconds, waiting[a.Asked.Question] = append(firsts, a), append(seconds, same[0]), same[1:]
		}
	}
	return firsts, seconds
}

func (m metric) parts(answers []Reply) []part {
	parts := make([]part, len(answers))
	for i, a := range answers {
		parts[i] = m.part(a)
	}
	return parts
}

// of works out the figure of the drawn parts, if any of them bears on it.
func (u Unit) of(parts []part, drawn []int) (float64, bool) {
	sum := total(parts, drawn)
	switch {
	case sum.of == 0:
		return 0, false
	case u == Percent:
		return 100 * sum.count / sum.of, true
	case u == Mean:
		return sum.count / sum.of, true
	}
	var times []float64
	for _, i := range drawn {
		if parts[i].of > 0 {
			times = append(times, parts[i].count)
		}
	}
	return quantile(times, 0.5), true
}

func total(parts []part, drawn []int) (sum part) {
	for _, i := range drawn {
		sum = part{sum.count + parts[i].count, sum.of + parts[i].of}
	}
	return sum
}

// bootstrap gives a percentile interval for a figure of n answers.
func bootstrap(n int, seed uint64, figure func(drawn []int) (float64, bool)) (Estimate, bool) {
	drawn := everyOne(n)
	value, ok := figure(drawn)
	if !ok {
		return Estimate{}, false
	}
	rng, values := rand.New(rand.NewPCG(seed, 0)), []float64{value}
	for range resamples {
		for i := range drawn {
			drawn[i] = rng.IntN(n)
		}
		if v, ok := figure(drawn); ok {
			values = append(values, v)
		}
	}
	return Estimate{value, quantile(values, 0.025), quantile(values, 0.975)}, true
}

func everyOne(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func quantile(values []float64, share float64) float64 {
	slices.Sort(values)
	return values[int(share*float64(len(values)))]
}
