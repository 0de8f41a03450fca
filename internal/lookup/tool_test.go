package lookup

import (
	"testing"

	"rigor/stat"
)

func TestOnlyWellFormedToolsPass(t *testing.T) {
	one := []string{"Count_Person"}
	for _, c := range []struct {
		name      stat.Template
		arguments stat.Arguments
		valid     bool
	}{
		{stat.TemplatePoint, stat.Arguments{Variables: one, Places: one, Date: "2020-Q1"}, true},
		{stat.TemplateSeries, stat.Arguments{Variables: one, Places: one, Date: "2010/.."}, true},
		{stat.TemplateRankPlaces, stat.Arguments{Variables: one, Places: one, ChildType: "Country", Order: stat.Highest, Limit: 3}, true},
		{"delete", stat.Arguments{Variables: one, Places: one}, false},
		{stat.TemplatePoint, stat.Arguments{Variables: one}, false},
		{stat.TemplatePoint, stat.Arguments{Variables: one, Places: one, Date: "soon"}, false},
		{stat.TemplatePoint, stat.Arguments{Variables: one, Places: []string{"a\nb"}}, false},
		{stat.TemplateContained, stat.Arguments{Variables: one, Places: one}, false},
		{stat.TemplateCorrelation, stat.Arguments{Variables: one, Places: one, ChildType: "Country"}, false},
	} {
		if err := Validate(stat.Tool{Name: c.name, Arguments: c.arguments}); (err == nil) != c.valid {
			t.Errorf("%s %+v: got %v", c.name, c.arguments, err)
		}
	}
}
