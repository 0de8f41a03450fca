package mirror

import (
	"fmt"
	"testing"

	"rigor/datacommons/standin"
)

func TestTheGazetteerAddsToTheBuiltInPlacesWithoutUpsettingThem(t *testing.T) {
	const gazetteer = `dcid,mainType,name,linkedContainedInPlace,population
country/FXX,Country,"France,Metropolitan France",europe,60
country/REU,AdministrativeArea1,"La Réunion,Kenya","europe,country/FRA,region/1",1
country/YUG,Country,Yugoslavia,europe,20
geoId/46113,County,Oglala Lakota County,geoId/46,1
town/1,City,France,"country/FXX,country/FRA,europe",1
`
	files := publishedFiles(func(name string) []byte {
		switch name {
		case "WorldGeosForPlaceRecognition.csv":
			return []byte(gazetteer)
		case "BogusPlaceNames.csv":
			return []byte("cash\n")
		case "WorldGeosForPlaceRecognitionAlternateNames.csv", "WorldGeosForPlaceRecognitionAdjectivalNames.csv":
			return []byte("id,alternateNames\ncountry/YUG,Europe\n")
		}
		return []byte("dcid,sentence\nCount_Person,population\n")
	})
	set := filled(t, Plan(at(t, standin.Start(t, standin.Options{Files: files}).URL))[cataloguePart])
	for dcid, want := range map[string]string{
		"country/FXX": "Metropolitan France[] [Place] [europe]",
		"country/REU": "[] [] [region/1]",
		"country/YUG": "Yugoslavia[] [Place] [europe]",
		"geoId/46113": "[] [] []",
		"town/1":      "France[] [City] [country/FRA europe]",
	} {
		p, _, err := set.Place(dcid)
		if got := fmt.Sprint(p.Name, p.Aliases, p.Types, p.Parents); got != want || err != nil {
			t.Errorf("%s: got %s, %v; want %s", dcid, got, err, want)
		}
	}
}
