"""The accents and vowel signs that one edition of a word has and another lacks."""

import re
import unicodedata

# Hebrew points and cantillation, Arabic and Syriac vowels, and the stress of Russian readers.
_OPTIONAL = re.compile(
    "[\u034f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a\u064b-\u0652\u0656-\u065f"
    "\u0670\u06d6-\u06ed\u0730-\u074a\u08f0-\u08f3]|(?<=[а-џ])[\u0300\u0301]|(?<=i)\u0307"
)
_GREEK = re.compile("[\u0370-\u03ff\u1f00-\u1fff]")
_MARKED = re.compile("[\u0300-\u03ff\u0591-\u08f3\u1f00-\u1fff]")


def without_optional_marks(word: str) -> str:
    """A lower-case word in the form that all its editions share."""
    if word.isascii() or not _MARKED.search(word):
        return word
    if _GREEK.match(word):
        return _greek(word)
    return _OPTIONAL.sub("", word).replace("ٱ", "ا") or word


def _greek(word: str) -> str:
    """A grave accent, or a second acute, says only what word follows."""
    letters = unicodedata.normalize("NFD", word).replace("\u0300", "\u0301")
    letters = letters.replace("\u0304", "").replace("\u0306", "")  # Editors' signs of length.
    if letters.count("\u0301") + letters.count("\u0342") > 1 and "'" not in letters:
        letters = "".join(letters.rsplit("\u0301", 1))
    # Unicode turns a lunate sigma into a final one, wherever it stands.
    if "ς" in letters[:-1]:
        letters = re.sub(r"ς(?=\w)", "σ", letters)
    return unicodedata.normalize("NFC", letters)
