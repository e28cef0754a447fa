"""The accents and vowel signs that one edition of a word has and another lacks."""

import re
import unicodedata
from operator import itemgetter

# Hebrew points and cantillation, and Arabic and Syriac vowels.
_VOWELS = re.compile(
    "[\u034f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a\u064b-\u0652\u0656-\u065f"
    "\u0670\u06d6-\u06ed\u0730-\u074a\u08f0-\u08f3]"
)
# Each starts with its sign, which is quick to look for.
_SIGNS = {
    "\u0307": re.compile("\u0307(?<=i.)"),  # What lower case leaves of a Turkish İ.
    # The stress marks of Russian.
    **{sign: re.compile(f"{sign}(?<=[а-џ].)") for sign in "\u0300\u0301"},
}
_GREEK = re.compile("[\u0390-\u03ce\u1f00-\u1ffc][\u0300-\u03ce\u1f00-\u1ffc\x1e\x1f]*")
_SECOND_ACCENT = re.compile("([\u0301\u0342][^\u0301\x1e\x1f]*+)\u0301")
_INNER_SIGMA = re.compile(r"ς(?=\w)")


def without_optional_marks(words: str) -> str:
    """Lower-case words in the form that all their editions share."""
    for sign, pattern in _SIGNS.items():
        words = pattern.sub("", words) if sign in words else words
    return _GREEK.sub(_greek, _VOWELS.sub("", words).replace("ٱ", "ا"))


def _greek(words: re.Match[str]) -> str:
    """A grave accent, or a second acute, says only what word follows."""
    letters = unicodedata.normalize("NFD", words[0]).replace("\u0300", "\u0301")
    letters = letters.replace("\u0304", "").replace("\u0306", "")  # Editors' signs of length.
    # Unicode turns a lunate sigma into a final one, wherever it stands.
    letters = _INNER_SIGMA.sub("σ", _SECOND_ACCENT.sub(itemgetter(1), letters))
    return unicodedata.normalize("NFC", letters)
