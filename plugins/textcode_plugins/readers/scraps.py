"""The tags and entities that text keeps when it is scraped from a web page."""

import html
import re
from html.entities import html5

_ENTITY = re.compile(r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|\w{1,32};)")
_ATTRIBUTES = r"(?: [^<>\n]{0,999}=[^<>=\n]*+| ?/)?"
_INLINE = re.compile(rf"(?i)</?(?:a|b|i|u|em|strong|span|font|img|sup|sub|small){_ATTRIBUTES}>")
_BLOCK = re.compile(rf"(?i)</?(?:p|br|hr|div|li|ul|ol|blockquote|center|h[1-6]){_ATTRIBUTES}>")


def without_html(text: str, line_break: str) -> str:
    """Text with its entities decoded, and `line_break` for each tag that parts words."""
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    return _BLOCK.sub(line_break, _INLINE.sub("", text)) if "<" in text else text


def _character(entity: re.Match[str]) -> str:
    # `html.unescape` alone would find `&not` in `&nothing;`.
    if entity[1].startswith("#"):
        return html.unescape(f"&{entity[1]}").replace("\r", "")
    return html5.get(entity[1], f"&{entity[1]}")
