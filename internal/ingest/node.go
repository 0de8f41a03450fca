package ingest

import (
	"cmp"
	"slices"
	"strings"

	"rigor/stat"
)

// A node is an entry of Data Commons' graph, from MCF or a topic cache.
type node struct {
	line   int
	values map[string][]string
}

// plainProperties describe a variable without narrowing it. Any other is one of its constraints.
var plainProperties = strings.Fields(`Node dcid typeOf name alternateName description descriptionUrl searchDescription
	nlSentence populationType measuredProperty statType measurementQualifier measurementDenominator measurementMethod
	observationPeriod observationProperties observationProperty scalingFactor unit memberOf linkedMemberOf provenance
	includedIn source url sameAs label footnote definition constraintProperties isPublic isProvisional
	isNormalizable utteranceTemplate censusACSTableId localCuratorLevelId nameWithLanguage keyString`)

// add takes a known property in any letter case.
func (n *node) add(property string, values []string) {
	if i := slices.IndexFunc(plainProperties, func(p string) bool { return strings.EqualFold(p, property) }); i >= 0 {
		property = plainProperties[i]
	}
	n.values[property] = append(n.values[property], values...)
}

func (n *node) get(property string) string {
	if values := n.values[property]; len(values) > 0 {
		return values[0]
	}
	return ""
}

func (n *node) all(properties ...string) []string {
	var all []string
	for _, property := range properties {
		all = append(all, n.values[property]...)
	}
	return all
}

func (n *node) is(nodeType string) bool {
	return slices.ContainsFunc(n.values["typeOf"], func(t string) bool { return strings.EqualFold(t, nodeType) })
}

// A nodeReader adds one file's nodes to the dataset.
type nodeReader struct {
	*observer
	used bool
}

func newNodeReader(src *source) *nodeReader {
	r := &nodeReader{observer: newObserver(src, true)}
	r.mark = habit{decimalPoint, "MCF"}
	return r
}

// add adds a node, if there is one, and if it is of a type that rigor uses.
func (r *nodeReader) add(n *node) error {
	if n == nil {
		return nil
	}
	if n.is("StatVarObservation") {
		r.used = true
		// Unquoted, 1,234 has been read as two values.
		value := strings.Join(n.values["value"], ",")
		return r.observer.add(observation{n.line, n.get("observationAbout"), n.get("variableMeasured"), n.get("observationDate"), value, facetFrom(n.get), 0})
	}
	dcid, err := asDCID("node's name", n.dcid())
	if err == nil {
		err = r.addEntry(dcid, n)
	}
	return atLine(n.line, err)
}

func (r *nodeReader) addEntry(dcid string, n *node) (err error) {
	switch mainType := n.get("typeOf"); {
	case mainType == "":
		return invalid("the node %s has no typeOf", quoted(dcid))
	case n.is("StatisticalVariable"):
		err = r.w.AddVariable(n.variable(dcid))
	case n.is("Topic"), n.is("StatVarPeerGroup"):
		err = r.w.AddTopic(n.topic(dcid))
	case n.is("Provenance"):
		err = addProvenance(r.w, dcid, n.get("url"))
	case strings.HasSuffix(mainType, "UnitOfMeasure"):
		err = r.w.AddUnit(dcid, cmp.Or(n.get("shortDisplayName"), n.get("name")))
	case n.get("containedInPlace") != "", isPlaceType(mainType):
		err = r.w.AddPlace(stat.Place{
			DCID: dcid, Name: n.get("name"), Aliases: n.all("alternateName"), Types: each(n.all("typeOf"), placeType),
			Parents: n.all("containedInPlace"),
		})
	default:
		return nil
	}
	r.used = true
	return err
}

func (r *nodeReader) finish() error {
	if !r.used {
		return errNoUsefulNode
	}
	return r.settle()
}

func (n *node) sentences() []string { return n.all("alternateName", "searchDescription", "nlSentence") }

func (n *node) variable(dcid string) stat.Variable {
	v := variableFrom(dcid, n.get)
	v.Sentences, v.Unit, v.Constraints = n.sentences(), unitDCID(n.get("unit")), map[string]string{}
	for property, values := range n.values {
		if len(values) > 0 && !slices.Contains(plainProperties, property) {
			v.Constraints[property] = strings.Join(values, ",")
		}
	}
	return v
}

func (n *node) topic(dcid string) stat.Topic {
	// The lists are in the curators' order, and MCF writes each as one text.
	members := strings.Join(n.all("relevantVariableList", "memberList", "relevantVariable", "member"), ",")
	return stat.Topic{
		DCID: dcid, Name: n.get("name"), Sentences: n.sentences(), Members: each(split(members, ","), bare), Peers: n.is("StatVarPeerGroup"),
	}
}
