package worldbank

import (
	"strings"
	"testing"
)

func TestPlace(t *testing.T) {
	for code, want := range map[string]string{"KEN": "country/KEN", "XKX": "country/XKS", "ZAR": "country/COD", "SSD": "country/SSD", "WLD": "Earth"} {
		if got := Place(code); got != want {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
	const aggregates = `AFE AFW ARB CEB CHI CSS EAP EAR EAS ECA ECS EMU EUU FCS HIC HPC IBD IBT IDA IDB IDX INX LAC LCN LDC LIC LMC LMY
		LTE MEA MIC MNA NAC OED OSS PRE PSS PST SAS SSA SSF SST TEA TEC TLA TMN TSA TSS UMC`
	for code := range strings.FieldsSeq(aggregates) {
		if got := Place(code); got != "" {
			t.Errorf("%s is taken for %s", code, got)
		}
	}
}

func TestFind(t *testing.T) {
	for code, want := range map[string]string{"SP.POP.TOTL": "Count_Person", "ZZ.NOT.LISTED": "worldBank/ZZ_NOT_LISTED"} {
		if in, found := Find(code); !found || in.DCID != want {
			t.Errorf("%s: got %q, want %q", code, in.DCID, want)
		}
	}
	if _, found := Find("Sales"); found {
		t.Error("a word is taken for a code")
	}
}
