"""A draw.io label's HTML as the plain text that a reader sees."""

from html.parser import HTMLParser

_BREAKS = {"br", "div", "p", "li", "tr", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "pre"}
_UNSEEN = {"style", "script"}
_RAISED = {"sup": ("0123456789+-n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "^"), "sub": ("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋", "_")}


def plain_label(value: str, is_html: bool) -> str:
    if is_html:
        parser = _TextOnly()
        parser.feed(value.replace("<![", "&lt;!["))  # the parser raises on a malformed marked section
        parser.close()
        value = "".join(parser.parts)
    lines = (" ".join(line.split()) for line in value.splitlines())
    return "\n".join(line for line in lines if line)


class _TextOnly(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._inside = ""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        if tag in _UNSEEN or tag in _RAISED:
            self._inside = tag

    def handle_endtag(self, tag: str) -> None:
        if tag == self._inside:
            self._inside = ""
        self.parts.append("\n" if tag in _BREAKS else " " if tag in ("td", "th") else "")

    def handle_data(self, data: str) -> None:
        if self._inside in _RAISED and data.strip():  # n² must not become n2
            plain, raised, sign = _RAISED[self._inside]
            fits = set(data.strip()) <= set(plain)
            data = data.translate(str.maketrans(plain, raised)) if fits else sign + data
        if self._inside not in _UNSEEN:
            self.parts.append(data)
