"""The values of the numerals that chapter headings carry."""

import re
from unicodedata import normalize

ROMAN = r"(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,4})"
# Russian books type Cyrillic letters for I and X, and Unicode has signs of its own.
ROMAN_LOOKALIKES = "(?=[IVXL]{0,7}[ІХ])[IVXLІХ]{1,8}|[Ⅰ-Ⅼ]{1,4}"
CHINESE = "[〇○◯零Ｏ一二两兩三四五六七八九十廿卅百千0-9０-９]{1,8}"

_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_HAN_DIGITS = {
    **dict.fromkeys("〇○◯零Ｏ", 0),
    **dict.fromkeys("两兩", 2),
    **{digit: value for value, digit in enumerate("一二三四五六七八九", 1)},
}
_HAN_UNITS = {"十": 10, "百": 100, "千": 1000}

_UNITS = (
    "one|first two|second three|third four|fourth five|fifth six|sixth seven|seventh eight|eighth "
    "nine|ninth ten|tenth eleven|eleventh twelve|twelfth thirteen|thirteenth fourteen|fourteenth "
    "fifteen|fifteenth sixteen|sixteenth seventeen|seventeenth eighteen|eighteenth "
    "nineteen|nineteenth"
)
_TENS = "twent thirt fort fift sixt sevent eight ninet"
_ENGLISH = {
    **{word: n for n, pair in enumerate(_UNITS.split(), 1) for word in pair.split("|")},
    **{stem + end: 10 * n for n, stem in enumerate(_TENS.split(), 2) for end in ("y", "ieth")},
}
ENGLISH = (
    f"(?:(?:{_TENS.replace(' ', '|')})(?:ieth|y(?:[- ](?:{'|'.join(_UNITS.split()[:9])}))?)"
    f"|{_UNITS.replace(' ', '|')})"
)

# In other languages only "first" matters, since it marks where the numbering starts again.
_FIRST = re.compile(
    r"premi[eè]re?|un|erste[sr]?|eins|prim(?:er|eir)?[oa]?|primum|uno|um|eerste|[eé]{2}n"
    r"|f[öø]rst[ae]|pierwsz[ya]|první|első|ensimmäinen|перв(?:ая|ый)|перший|πρ[ώω]το"
)


def value(numeral: str) -> int | None:
    """The number that a numeral stands for, or None for a word that is not known here."""
    numeral = numeral.lower().removeprefix("the ")
    if re.fullmatch(ROMAN_LOOKALIKES, numeral.upper()):
        numeral = normalize("NFKC", numeral).replace("і", "i").replace("х", "x")
    if digits := re.match(r"\d+", numeral):
        return int(digits[0])
    if _FIRST.fullmatch(numeral):
        return 1
    if re.fullmatch(ROMAN, numeral.upper()):
        signs = [_ROMAN[letter] for letter in numeral]
        return sum(-a if a < b else a for a, b in zip(signs, [*signs[1:], 0], strict=True))
    if re.fullmatch(CHINESE, numeral.upper()):
        return _chinese(numeral.upper())
    words = re.split("[- ]", numeral)
    return sum(map(_ENGLISH.__getitem__, words)) if set(words) <= _ENGLISH.keys() else None


def _chinese(numeral: str) -> int:
    """一百一, 一百零一, 一零一 and 一○一 are all 101."""
    total = digits = 0
    for sign in numeral.replace("廿", "二十").replace("卅", "三十"):
        if sign in _HAN_UNITS:
            total, digits = total + (digits or 1) * _HAN_UNITS[sign], 0
        else:
            digits = 10 * digits + (_HAN_DIGITS[sign] if sign in _HAN_DIGITS else int(sign))
    return total + digits
