import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from textcode_plugins.tokenizers.suffixes import split_suffix

SPLIT = """
    playing=play+ING lights=light+NVs children's=children+'s turned=turn+Ved
    running=run+ING hoped=hope+Ved hopped=hop+Ved tries=try+NVs tried=try+Ved dying=die+ING
    boxes=box+NVs watches=watch+NVs headaches=headache+NVs heroes=hero+NVs shoes=shoe+NVs
    movies=movie+NVs counties=county+NVs wives=wife+NVs houses=house+NVs classes=class+NVs
    critics=critic+NVs added=add+Ved spurred=spur+Ved purred=purr+Ved called=call+Ved
    travelled=travel+Ved compelled=compel+Ved felled=fell+Ved smelled=smell+Ved agreed=agree+Ved
    danced=dance+Ved changing=change+ING singing=sing+ING belonged=belong+Ved
    visited=visit+Ved invited=invite+Ved opened=open+Ved created=create+Ved treated=treat+Ved
    becoming=become+ING blossomed=blossom+Ved developed=develop+Ved breathing=breathe+ING
    being=be+ING seeing=see+ING used=use+Ved unlocked=unlock+Ved has=have+NVs goes=go+NVs
"""
WHOLE = """
    thing during news bed king spring nothing morning hundred need indeed his was this us
    glass famous crisis politics always james unopened interesting said don't 1990s
"""


@pytest.mark.parametrize("case", SPLIT.split())
def test_spelling_is_restored(case):
    word, tokens = case.split("=")
    assert split_suffix(word) == tuple(tokens.split("+"))


@pytest.mark.parametrize("word", WHOLE.split())
def test_false_suffixes_are_left_alone(word):
    assert split_suffix(word) == (word,)


@settings(derandomize=True, deadline=None)
@given(
    st.text("abcdeilnorsuy'é", min_size=1, max_size=8),
    st.sampled_from(["", "s", "es", "ies", "ed", "ied", "ing", "'s"]),
)
def test_any_word_gives_a_root_and_then_only_marks(stem, ending):
    root, *marks = split_suffix(stem + ending)
    assert root
    assert set(marks) <= {"ING", "NVs", "Ved", "'s"}
