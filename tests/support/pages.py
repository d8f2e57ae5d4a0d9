"""An HTML page as a parser sees it."""

from html.parser import HTMLParser

_VOID = {"meta", "br"}
_ELEMENTS = {
    *("html", "head", "meta", "title", "style", "body", "main", "header", "section", "article", "footer", "div"),
    *("h1", "h2", "h3", "p", "pre", "ul", "li", "dl", "dt", "dd", "details", "summary", "figure", "figcaption"),
    *("a", "b", "i", "br", "code", "small", "span", "strong", "svg", "rect", "path", "text"),
}
_ATTRIBUTES = {
    *("lang", "charset", "http-equiv", "name", "content", "class", "href", "role", "aria-label"),
    *("viewbox", "x", "y", "rx", "width", "height", "d"),
}


class Page(HTMLParser):
    """Fails on unbalanced tags, and on any element, attribute or link that could load or run something."""

    def __init__(self, source):
        super().__init__()
        self.elements, self._open = [], []
        self.feed(source)
        self.close()
        assert self._open == []

    def all(self, tag):
        return [element for element in self.elements if element["tag"] == tag]

    def texts(self, tag):
        return [element["text"] for element in self.all(tag)]

    @property
    def days(self):
        """What the calendar's squares say."""
        return [text for text in self.texts("rect") if text]

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        assert tag in _ELEMENTS and attrs.keys() <= _ATTRIBUTES, (tag, attrs)
        assert attrs.get("href", "https://").lower().startswith(("http://", "https://")), attrs
        self.elements.append(element := {"tag": tag, "text": "", **attrs})
        self._open += [] if tag in _VOID else [element]

    def handle_endtag(self, tag):
        assert self._open.pop()["tag"] == tag

    def handle_data(self, data):
        for element in self._open:
            element["text"] += data

    def handle_comment(self, data):
        raise AssertionError(f"text became a comment: {data}")
