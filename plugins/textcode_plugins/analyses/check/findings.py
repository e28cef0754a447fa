"""The problems that `check` names, worst first, with what to do about each."""

from typing import NamedTuple

REMEDIES = {
    "unreadable": "Mend or convert the file; it is left out.",
    "empty": "Remove the file or restore its text; it is left out.",
    "no reader": "Save it as plain text, or move it out of the folder.",
    "much left out": "If that is the author's text, save the file as plain text.",
    "no language": "Try --encoding; for a PDF, run OCR or get a new copy.",
    "duplicate": "Keep one copy.",
    "near duplicate": "Keep one edition.",
    "contained": "Keep either the whole or its parts.",
    "shared passage": "Cut the shared text out of one of them.",
    "repeated passage": "Cut the repetition, unless it is the author's.",
    "garbled": "Try --encoding, or get a new copy if the damage is in the file.",
    "OCR noise": "Find a proofread edition; noise looks like a style.",
    "mixed languages": "Compare texts in one language, and cut long passages in others.",
    "very short": "Join it to other texts by its author, or distrust its results.",
    "similar author names": "If they are one person, spell the name one way.",
    "no author": "Name its author in the file name, a folder or --metadata.",
    "single text": "Add another: with one, author and book cannot be told apart.",
    "imbalance": "Add texts by the smaller authors, or leave out some by the largest.",
}


class Finding(NamedTuple):
    text: str
    problem: str
    detail: str
