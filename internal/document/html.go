package document

import (
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"

	"rigor/stat"
)

// htmlText keeps a page's structure, and drops its furniture, link addresses and emphasis.
func htmlText(page string) (string, error) {
	c := converter.NewConverter(
		converter.WithEscapeMode(converter.EscapeModeDisabled),
		converter.WithPlugins(
			base.NewBasePlugin(),
			commonmark.NewCommonmarkPlugin(commonmark.WithListEndComment(false)),
			table.NewTablePlugin(table.WithHeaderPromotion(true), table.WithSpanCellBehavior(table.SpanBehaviorMirror)),
		),
	)
	for _, tag := range []string{"nav", "img", "svg", "button", "select", "template", "del", "s"} {
		c.Register.TagType(tag, converter.TagTypeRemove, converter.PriorityEarly)
	}
	for _, tag := range []string{"a", "b", "strong", "i", "em"} {
		c.Register.RendererFor(tag, converter.TagTypeInline, base.RenderAsPlaintextWrapper, converter.PriorityEarly)
	}
	c.Register.RendererFor("sup", converter.TagTypeInline, renderRaised, converter.PriorityEarly)
	text, err := c.ConvertString(page)
	if err != nil {
		return "", stat.Errorf(stat.ErrInvalid, "the HTML cannot be read: %w", err)
	}
	return html.UnescapeString(text), nil
}

func renderRaised(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
	var raised strings.Builder
	ctx.RenderChildNodes(ctx, &raised, n)
	_, _ = w.WriteString(superscript(raised.String()))
	return converter.RenderSuccess
}
