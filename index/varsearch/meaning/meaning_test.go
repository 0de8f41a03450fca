package meaning

import (
	"strings"
	"testing"

	"rigor/stat"
)

// spell writes the terms of substance, with "/" before those of a denominator.
func spell(terms []Term) string {
	var words []string
	for _, t := range terms {
		switch {
		case t.Weight == Light:
		case t.Base:
			words = append(words, "/"+t.String())
		default:
			words = append(words, t.String())
		}
	}
	return strings.Join(words, " ")
}

func TestRead(t *testing.T) {
	for _, c := range []struct {
		text, terms string
		form        Form
	}{
		{"How many ladies are there?", "female", Count},
		{"girls aged 10-14", "female child #age10..14", Open},
		{"people under the age of 18", "#age0..17", Open},
		{"married and over 65", "married #66..+Inf", Open},
		{"babies less than 1 year old", "infant", Open},
		{"income from $50k to $75,000", "income #money50000..75000", Open},
		{"homes worth $1 to 2 million", "dwelling value #money1000000..2000000", Open},
		{"homes built before 1950", "dwelling built #year0..1949", Open},
		{"homes built in the 1960s", "dwelling built #year1960..1969", Open},
		{"people in their 30s", "#age30..39", Open},
		{"people aged twenty-five and up", "#age25..+Inf", Open},
		{"GDP in 2019", "gdp", Open},
		{"households that didn't use food stamps", "household use !foodstamp", Open},
		{"homes without a computer or internet", "dwelling !computer !internet", Open},
		{"non-Hispanic white men", "!hispanic white male", Open},
		{"imports as a percentage of GDP", "import /gdp", Share},
		{"percentage of adults who smoke", "adult smoke", Share},
		{"debt-to-GDP ratio", "debt /gdp", Rate},
		{"murders per 100,000 residents", "murder", PerHead},
		{"deaths per 1,000 live births", "death /birth", Rate},
		{"CO2 released each year", "co2 emit", Open},
		{"internal products, international production", "intern product crossborder produce", Open},
	} {
		if r := Read(c.text, nil); spell(r.Terms) != c.terms || r.Form != c.form {
			t.Errorf("%s: got %q in form %d, want %q in form %d", c.text, spell(r.Terms), r.Form, c.terms, c.form)
		}
	}
}

func TestDescribe(t *testing.T) {
	for _, c := range []struct {
		stat.Variable
		terms string
		form  Form
	}{
		{stat.Variable{DCID: "Count_Person_25To34Years_Female"}, "#age25..34 female", Count},
		{stat.Variable{DCID: "Count_HousingUnit_HomeValueUpto49999USDollar"}, "dwelling value #money0..49999", Count},
		{stat.Variable{DCID: "Count_Death_0Years_AsFractionOf_Count_BirthEvent_LiveBirth"}, "death infant /birth", Share},
		{stat.Variable{DCID: "Amount_Emissions_CarbonDioxide_PerCapita"}, "emit co2", PerHead},
		{stat.Variable{DCID: "worldBank/SP_POP_GROW"}, "", Open},
		{stat.Variable{
			DCID: "case/1", PopulationType: "Person", MeasuredProperty: "income", StatType: "medianValue",
			Constraints: map[string]string{"age": "Years16Onwards", "gender": "Male"},
		}, "median income #age16..+Inf male", Open},
	} {
		if p := Describe(c.Variable); spell(p.Terms) != c.terms || p.Form != c.form {
			t.Errorf("%s: got %q in form %d, want %q in form %d", c.DCID, spell(p.Terms), p.Form, c.terms, c.form)
		}
	}
}

// A wording that reading can never reach, or a word in two classes, is a slip in the lexicon.
func TestTheLexiconIsConsistent(t *testing.T) {
	l := theLexicon()
	for _, file := range wordingFiles {
		for meaning, wordings := range rules(file, "=") {
			for _, wording := range wordings {
				var words [][]string
				for _, it := range l.spellOut(split(strings.ReplaceAll(wording, "_", ";"), false)) {
					words = append(words, l.bases(it.key))
				}
				if keys, n := l.phrases.longest(words); !strings.Contains(wording, "_") && (n != len(words) || strings.Join(keys, " ") != meaning) {
					t.Errorf("%s: %q reads as %q, not %q", file, wording, keys, meaning)
				}
			}
		}
	}
	weighed := map[string]string{}
	for class, words := range rules("classes", "=") {
		for _, word := range words {
			if key := l.key(word); class == "light" || class == "decisive" || class == "who" || class == "rivals" {
				if other, found := weighed[key]; found && other != class && key != "nominal" {
					t.Errorf("%q is both %s and %s", word, other, class)
				}
				weighed[key] = class
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"women aged 15-49 (% of total)", "between $ 5k and", "not per of to ratio 1e9 ≥", "Count_Person_NoX_AsFractionOf_", "dc/x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if a, b := Read(text, nil), Read(text+" ?", nil); a.Key() != b.Key() {
			t.Errorf("a question mark changed %q to %q", a.Key(), b.Key())
		}
		for _, term := range Describe(stat.Variable{DCID: text, Name: text}).Terms {
			if term.Key == "" || term.Key[0] == '@' {
				t.Errorf("term %q", term.Key)
			}
		}
	})
}
