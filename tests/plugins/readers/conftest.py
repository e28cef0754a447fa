import pytest

import textcode


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Saves a file, and gives the corpus that it reads as."""
    folder = tmp_path_factory.mktemp("files")

    def read(name, data, **options):
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return textcode.load_corpus(folder / name, no_cache=True, **options)

    return read


@pytest.fixture(scope="module")
def words_of(read):
    """Saves a file, and gives its words as measures count them."""

    def words_of(name, data, **options):
        words = read(name, data, **options).words
        return " ".join(words.vocabulary[each] for each in words[0])

    return words_of
