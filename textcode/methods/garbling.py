"""The traces that a wrong encoding leaves in a text."""

import re

# The bytes that continue a UTF-8 character, as Windows-1252 or Latin-1 shows them.
_CONTINUATION = "[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
# By first character, which is far quicker to look for than the pattern.
_GARBLED = {
    "\ufffd": "\ufffd+",
    "Ã": "Ã[\xa0-\xbf€‰Ÿ\x80-\x9f]",
    "Â": "Â[\xa0-\xba]",
    "â": "â[€\x80].",
    "ã": "ã[€\x80].",
    "ï": "ï(?:¼.|¿½|»¿)",
    "Å": "Å[‚›¼º„™¡¾]",
    "Ð": f"Ð{_CONTINUATION}",
    "Î": "Î[±-¿]",
    "Ђ": "вЂ.",
    **{sign: f"{sign}(?<=[a-z].)[a-z]" for sign in "±¶"},  # ISO 8859-2 read as Windows-1250.
    "鈥": "鈥.",
    "锟": "锟斤拷",
}
_LOST_LETTER = re.compile(r"\?(?<=[a-z]\?)[a-z]++(?![\w=])")  # Not the query of a web address.


def garbled(text: str) -> tuple[int, str]:
    """How many characters of a text a wrong encoding has spoilt, and the first in its context."""
    found = [m for sign, rest in _GARBLED.items() if sign in text for m in re.finditer(rest, text)]
    # Where letters are lost, they are lost throughout, so a look at the middle spares the rest.
    middle = _LOST_LETTER.search(text, max(0, len(text) // 2 - 25_000), len(text) // 2 + 25_000)
    lost = list(_LOST_LETTER.finditer(text)) if middle else []
    if len(lost) >= max(5, len(text) / 5000):
        found += lost
    if not found:
        return 0, ""
    first = min(match.start() for match in found)
    return len(found), " ".join(text[max(0, first - 8) : first + 10].split())
