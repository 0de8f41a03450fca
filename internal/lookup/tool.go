package lookup

import (
	_ "embed" // For the schema.
	"encoding/json"
	"fmt"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"rigor/stat"
)

//go:embed tools.schema.json
var toolsSchema []byte

var schema = sync.OnceValues(func() (*jsonschema.Resolved, error) {
	var s jsonschema.Schema
	if err := json.Unmarshal(toolsSchema, &s); err != nil {
		return nil, err
	}
	return s.Resolve(nil)
})

// ToolOf writes a query as the call of a tool.
func ToolOf(q stat.Query) stat.Tool {
	arguments := stat.Arguments{
		Variables: dcids(q.Variables), Places: dcids(q.Places), ChildType: q.ChildType, Date: q.Date, Order: q.Order, Limit: q.Limit,
	}
	if q.Denominator != nil {
		arguments.Denominator = q.Denominator.DCID
	}
	return stat.Tool{Name: q.Template, Arguments: arguments}
}

func dcids(refs []stat.Ref) []string {
	all := make([]string, len(refs))
	for i, ref := range refs {
		all[i] = ref.DCID
	}
	return all
}

// Validate sets a call against tools.schema.json.
func Validate(tool stat.Tool) error {
	resolved, err := schema()
	if err != nil {
		return err
	}
	written, err := json.Marshal(tool)
	if err != nil {
		return err
	}
	var instance any
	if err := json.Unmarshal(written, &instance); err != nil {
		return err
	}
	return resolved.Validate(instance)
}

// Wide reports whether a query asks for rows, and not for one figure.
func Wide(q stat.Query) bool {
	return q.ChildType != "" || len(q.Places) > 1 || q.Template != stat.TemplatePoint && q.Template != stat.TemplateChange
}

// Step describes a query's lookup for the trace.
func Step(kind stat.StepKind, q stat.Query) stat.Step {
	detail := q.Variables[0].Name
	if more := len(q.Variables) - 1; more > 0 {
		detail += fmt.Sprintf(" and %d more", more)
	}
	for _, place := range q.Places {
		detail += ", " + place.Name
	}
	return stat.Step{Kind: kind, Detail: detail, Tool: new(ToolOf(q))}
}
