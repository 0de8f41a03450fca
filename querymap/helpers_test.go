package querymap

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"rigor/index/gazetteer"
	"rigor/index/varsearch"
	"rigor/internal/dataset"
	"rigor/stat"
)

func newMapper(tb testing.TB, enc varsearch.Encoder, datasets ...*dataset.Dataset) *Mapper {
	tb.Helper()
	set := dataset.NewSet(datasets...)
	variables, err := varsearch.Open(tb.Context(), set, enc, nil)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { variables.Close() })
	places, err := gazetteer.Open(tb.Context(), set, nil)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { places.Close() })
	return New(set, variables, places)
}

func dcids(refs []stat.Ref) []string {
	list := make([]string, len(refs))
	for i, ref := range refs {
		list[i] = ref.DCID
	}
	return list
}

// fields spells a query as the cases in testdata do.
func fields(q stat.Query) map[string]string {
	f := map[string]string{
		"template": string(q.Template), "variables": strings.Join(dcids(q.Variables), ","), "places": strings.Join(dcids(q.Places), ","),
		"child": q.ChildType, "date": q.Date, "basis": string(q.Basis), "order": string(q.Order), "reason": string(q.Reason),
	}
	f["first"], _, _ = strings.Cut(f["variables"], ",")
	if q.Limit > 0 {
		f["limit"] = fmt.Sprint(q.Limit)
	}
	f["position"] = fmt.Sprint(q.Position)
	if q.Denominator != nil {
		f["per"] = fmt.Sprintf("%.0f/%s", q.Per, q.Denominator.DCID)
	}
	f["size"] = fmt.Sprintf("%.0f", q.Per)
	if t := q.Threshold; t != nil {
		f["threshold"] = fmt.Sprintf("%s%.0f%s", t.Op, t.Value, t.Unit)
		f["high"] = fmt.Sprintf("%.0f", t.High)
	}
	f["outcome"] = cmp.Or(f["reason"], "read")
	return f
}

func snapshot(tb testing.TB) *dataset.Dataset {
	tb.Helper()
	d, err := dataset.Snapshot(tb.TempDir(), nil)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { d.Close() })
	return d
}
