"""What each character is to the scanner, so that the printer's choices leave no trace."""

from __future__ import annotations

import unicodedata

# The order matters to the scanner: classes up to DIGIT continue a word or a number.
UNCLASSIFIED, LETTER, COMBINING, DIGIT, SINGLE, SPACE, NEWLINE, INVISIBLE = range(8)
SOFT_HYPHEN, EMPHASIS, APOSTROPHE, HYPHEN, DASH, PERIOD, ELLIPSIS, MARK = range(8, 16)

# An entry of the table: the class, a flag for lower case, and the character to write.
CLASS_SHIFT = 24
LOWER_CASE = 1 << 23
CHARACTER = (1 << 21) - 1

_APOSTROPHES = "'’‘ʼ´`‛′＇"
_FIXED = {
    character: (kind, written)
    for kind, written, characters in (
        (NEWLINE, "\n", "\n\r\x85\u2028\u2029"),
        (SOFT_HYPHEN, "-", "\xad"),
        (EMPHASIS, "_", "_*＿＊"),
        (APOSTROPHE, "'", _APOSTROPHES),
        (HYPHEN, "-", "-‐‑－⸗־"),
        (DASH, "—", "‒–—―−─⸺⸻︱﹘"),
        (PERIOD, ".", ".。．｡﹒।॥։።۔"),
        (ELLIPSIS, "…", "…⋯‥"),
        (MARK, '"', '"“”„‟‚«»‹›″＂「」『』｢｣〝〞〟﹁﹂﹃﹄'),
        (MARK, "?", "؟"),
        (MARK, ",", "،"),
        (MARK, ";", "؛"),
    )
    for character in characters
}
# Scripts written without spaces, in which each character is a word.
_UNSPACED = ("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "THAI", "LAO ", "KHMER", "MYANMAR")
# In Burmese and Khmer, a consonant that is stacked or silenced belongs to the syllable before it.
VIRAMA, COENG, ASAT, DOT_BELOW = 0x1039, 0x17D2, 0x103A, 0x1037
_STRAIGHTEN = str.maketrans(dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys("\xad\u200b\ufeff"))


def fold_word(word: str) -> str:
    """A word typed by a user, as the scanner would have written it."""
    return unicodedata.normalize("NFKC", word.translate(_STRAIGHTEN))


def is_private_letter(character: str) -> bool:
    """Editions put rare letters in the private use area. Symbol fonts have U+F020 to U+F0FF."""
    return "\ue000" <= character < "\uf020" or "\uf100" <= character < "\uf8ff"


def table_entry(code: int) -> int:
    character = chr(code)
    kind, written = _FIXED.get(character) or _classify(character)
    return kind << CLASS_SHIFT | (LOWER_CASE if character.islower() else 0) | ord(written)


def _classify(character: str) -> tuple[int, str]:
    own = unicodedata.category(character)
    folded = unicodedata.normalize("NFKC", character)
    category, name = unicodedata.category(folded[0]), unicodedata.name(folded[0], "")
    if own == "Cf" or name.startswith("VARIATION SELECTOR") or character == "ـ":
        return INVISIBLE, character
    if own in ("Cc", "Cs") or own[0] == "Z":
        return SPACE, " "
    # Superscripts, fractions and loose accents part words, and like emphasis count for nothing.
    if own == "No" or category[0] == "Z":
        return EMPHASIS, character
    if category == "Nd":
        return DIGIT, folded
    if category[0] == "M":
        return COMBINING, character
    if own[0] in "SP" and len(folded) > 1:
        return MARK, folded[0] if own[0] == "P" else character
    if is_private_letter(character):
        return LETTER, character
    if category[0] == "L" or category == "Nl":
        return SINGLE if name.startswith(_UNSPACED) else LETTER, character
    return _FIXED.get(folded) or (MARK, folded[0])
