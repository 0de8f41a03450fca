package stat

import "testing"

func TestSpansInWords(t *testing.T) {
	for notation, want := range map[string]string{
		"2018": "in 2018", "2020-04": "in April 2020", "2020-Q2": "in Q2 2020", "2020-04-01": "on 1 April 2020",
		"2014/2020-03": "from 2014 to March 2020", "2014/..": "since 2014", "../2019": "up to 2019", "": "at any date",
	} {
		if got := ParseSpan(notation).Words(); got != want {
			t.Errorf("%q: got %q, want %q", notation, got, want)
		}
	}
}

func TestNamesThatTakeAnArticle(t *testing.T) {
	for name, want := range map[string]string{
		"United States": "the United States", "Czech Republic": "the Czech Republic", "World": "the world", "World Bank": "the World Bank",
		"Kenya": "Kenya", "Union County": "Union County", "The Gambia": "The Gambia",
	} {
		if got := WithArticle(name); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
