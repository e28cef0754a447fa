"""The Brown Corpus's tags, and the 89 categories into which the NETgram paper folds them."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache

BLANK_NAME = "DUM"
CATEGORIES = {
    BLANK_NAME: "start of a sentence",
    ".": "end of a sentence",
    "(": "opening bracket",
    ")": "closing bracket",
    "*": "negation",
    "--": "dash",
    ",": "comma",
    ":": "colon",
    "ABL": "pre-qualifier",
    "ABN": "pre-quantifier",
    "ABX": "both",
    "AP": "post-determiner",
    "AP$": "possessive post-determiner",
    "AT": "article",
    "BE": "be, base form",
    "BED": "be, past plural",
    "BEDZ": "be, past singular",
    "BEG": "be, -ing form",
    "BEM": "be, first person",
    "BEN": "be, past participle",
    "BER": "be, present plural",
    "BEZ": "be, third person",
    "CC": "coordinating conjunction",
    "CD": "cardinal number",
    "CD$": "possessive number",
    "CS": "subordinating conjunction",
    "DO": "do, base form",
    "DOD": "do, past",
    "DOZ": "do, third person",
    "DT": "singular determiner",
    "DT$": "possessive determiner",
    "DTI": "determiner of either number",
    "DTS": "plural determiner",
    "DTX": "either, neither",
    "EX": "existential there",
    "FW": "foreign word",
    "HV": "have, base form",
    "HVD": "have, past",
    "HVG": "have, -ing form",
    "HVN": "have, past participle",
    "HVZ": "have, third person",
    "IN": "preposition",
    "JJ": "adjective",
    "JJR": "comparative adjective",
    "JJS": "superlative in sense",
    "JJT": "superlative adjective",
    "MD": "modal verb",
    "NN": "singular noun",
    "NN$": "possessive noun",
    "NNS": "plural noun",
    "NNS$": "possessive plural",
    "NP": "proper noun",
    "NP$": "possessive name",
    "NPS": "plural proper noun",
    "NPS$": "possessive plural name",
    "NR": "noun of time or place",
    "NR$": "possessive time or place",
    "NRS": "plural of time or place",
    "OD": "ordinal number",
    "PN": "indefinite pronoun",
    "PN$": "possessive indefinite",
    "PP$": "possessive before a noun",
    "PP$$": "possessive standing alone",
    "PPL": "singular reflexive",
    "PPLS": "plural reflexive",
    "PPO": "object pronoun",
    "PPS": "third-singular subject",
    "PPSS": "other subject pronoun",
    "QL": "qualifier",
    "QLP": "qualifier after its word",
    "RB": "adverb",
    "RB$": "possessive adverb",
    "RBR": "comparative adverb",
    "RBT": "superlative adverb",
    "RN": "nominal adverb",
    "RP": "particle",
    "TO": "infinitive to",
    "UH": "interjection",
    "VB": "verb, base form",
    "VBD": "verb, past",
    "VBG": "verb, -ing form",
    "VBN": "verb, past participle",
    "VBZ": "verb, third person",
    "WDT": "wh-determiner",
    "WP$": "possessive wh-pronoun",
    "WPO": "object wh-pronoun",
    "WPS": "subject wh-pronoun",
    "WQL": "wh-qualifier",
    "WRB": "wh-adverb",
}
_DROPPED = ("``", "''", "'", "NIL")
# The Penn Treebank took over many of Brown's tags, but none of these.
_TELLTALE = re.compile(r"AT|AP|AB.|BE.*|CS|DO.?|DT[ISX]|HV.?|NNS?\$|NP\$|PP[LOS]S?|QL|WP[OS]")
# Marks of titles, headlines and cited words, two of them also in a shortened form.
_SETTING = re.compile(r"-(?:TL|HL|NC|T|N)\b")


@lru_cache(maxsize=4096)
def fold(tag: str) -> str:
    """A tag's category, or "" for one whose word the paper leaves out."""
    tag = _SETTING.sub("", tag.upper())
    if tag in _DROPPED:
        return ""
    if tag.startswith("FW-"):
        return "FW"
    first = tag.partition("+")[0]
    return "JJ" if first == "JJ$" else first.removesuffix("*") or tag[:1]


def is_known(category: str) -> bool:
    return not category or (category in CATEGORIES and category != BLANK_NAME)


def is_tag_set(counts: Mapping[str, int]) -> bool:
    """Whether tags as written are Brown's, allowing for a few slips."""
    foreign = sum(count for tag, count in counts.items() if not is_known(fold(tag)))
    return foreign <= sum(count for tag, count in counts.items() if _TELLTALE.fullmatch(fold(tag)))


def are_categories(tags: Collection[str]) -> bool:
    """Whether tags as read are the paper's categories."""
    return all(map(is_known, tags)) and any(map(_TELLTALE.fullmatch, tags))
