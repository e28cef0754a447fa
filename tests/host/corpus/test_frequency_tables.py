import csv

import pytest

import textcode
from textcode.plugin import TextcodeError


def distances(*arguments, **options):
    table = textcode.compare(*arguments, **{"measure": "eder", **options}).tables["distances"]
    return {(row["a"], row["b"]): row["distance"] for row in table}


@pytest.fixture(scope="module")
def rows():
    table = textcode.frequencies("@sample", words=60).tables["frequencies"]
    return [list(table.columns), *map(list, table.rows())]


@pytest.fixture(scope="module")
def expected():
    return pytest.approx(distances("@sample", words=40), abs=1e-6)


def saved(path, rows, encoding="utf-8", **dialect):
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_a_saved_table_repeats_the_study(cli, tmp_path, expected, extension):
    path = tmp_path / f"table.{extension}"
    assert cli("frequencies", "@sample", "--words", 1200, "--output", path).status == 0
    assert distances(path, words=40) == expected
    assert textcode.load_corpus(path).authors == textcode.load_corpus("@sample").authors


FORMS = {
    "transposed": lambda path, rows: saved(path, zip(*rows, strict=True)),
    "tabs in UTF-16": lambda path, rows: saved(
        path.with_suffix(".txt"), rows, "utf-16", delimiter="\t"
    ),
    "decimal commas": lambda path, rows: saved(
        path, [[str(cell).replace(".", ",") for cell in row] for row in rows], delimiter=";"
    ),
    "a title and empty rows": lambda path, rows: saved(path, [["My study"], [], *rows, []]),
    "a row of totals": lambda path, rows: saved(
        path, [*rows, ["Total", *map(sum, list(zip(*rows[1:], strict=True))[1:])]]
    ),
    "old Mac lines": lambda path, rows: saved(path, rows, lineterminator="\r"),
    "numbered by pandas": lambda path, rows: saved(
        path, [[number if number >= 0 else "", *row] for number, row in enumerate(rows, -1)]
    ),
    "as R writes it": lambda path, rows: saved(
        path.with_suffix(".txt"),
        [[row[0] for row in rows[1:]], *list(zip(*rows, strict=True))[1:]],
        delimiter=" ",
        quoting=csv.QUOTE_NONNUMERIC,
    ),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_any_form_of_the_table_gives_the_same(tmp_path, rows, expected, form):
    assert distances(form(tmp_path / "table.csv", rows), words=40) == expected


def test_columns_in_another_order_are_ranked(tmp_path, rows):
    shuffled = zip(
        *[next(zip(*rows, strict=True)), *sorted(list(zip(*rows, strict=True))[1:])], strict=True
    )
    table = textcode.frequencies(saved(tmp_path / "t.csv", shuffled), words=2).tables["frequencies"]
    assert list(table.columns) == rows[0][:3]


def test_features_are_taken_as_given_and_counts_become_shares(tmp_path):
    header = ["name", "he", "He", "body", "text", "name", "author"]
    body = [["one", 5, 1, 1, 2, 1, "Ash"], ["two", 2, 8, 4, 4, 2, "Birch"]]
    corpus = textcode.load_corpus(saved(tmp_path / "t.csv", [header, *body]))
    assert corpus.authors == ["Ash", "Birch"]
    shares = corpus.words.frequencies(["he", "He", "body", "name"])
    assert shares.tolist() == [[0.5, 0.1, 0.1, 0.1], [0.1, 0.4, 0.2, 0.1]]


def test_the_default_is_a_delta_and_says_so(tmp_path, rows):
    result = textcode.compare(saved(tmp_path / "t.csv", rows), skip_words="pronouns")
    assert result.summary["measure"] == "cosine-delta"
    assert "cosine-delta" in result.cautions[0]
    assert "he" not in result.tables["loadings"]["feature"]


def test_a_text_is_ranked_against_a_table(tmp_path, rows):
    table = saved(tmp_path / "t.csv", rows)
    assert distances("@sample/gossip", against=table, words=40) == pytest.approx(
        distances("@sample/gossip", against="@sample", words=40), abs=1e-6
    )
    cased = saved(table, [[word.title() for word in rows[0]], *rows[1:]])
    with pytest.raises(TextcodeError, match="does not count as words: The"):
        distances("@sample/gossip", against=cased)


def test_a_word_that_a_table_lacks_is_not_taken_for_unused(tmp_path, rows):
    with pytest.raises(TextcodeError, match="has no figures for"):
        distances(saved(tmp_path / "t.csv", rows), against="@sample")


@pytest.mark.parametrize("cell", ["n/a", "-1", ""])
def test_a_text_in_a_numbers_place_is_named(cli, tmp_path, rows, cell):
    spoilt = [list(row) for row in rows]
    spoilt[3][1] = cell
    run = cli("compare", saved(tmp_path / "t.csv", spoilt))
    assert run.status == 1
    assert f"has '{cell}' under the" in " ".join(run.err.split())
    assert "Line 4" in run.err


@pytest.mark.parametrize(
    "command",
    [
        ["compare", "--measure", "codes"],
        ["compare", "--features", "characters"],
        ["compare", "--ngram", "2"],
        ["compare", "--split", "100"],
        ["breaks"],
        ["describe"],
        ["check"],
        ["tokenize"],
        ["concordance", "--query", "the"],
        ["search", "--query", "the"],
        ["train", "elman"],
    ],
    ids=" ".join,
)
def test_what_needs_running_text_says_so(cli, tmp_path, rows, command):
    run = cli(*command, saved(tmp_path / "t.csv", rows))
    assert run.status == 1
    assert "needs running text" in " ".join(run.err.split())


def test_texts_with_many_numbers_beside_them_stay_texts(tmp_path):
    body = [[f"it was the {n} time that we had seen it so", *range(30)] for n in ("first", "last")]
    corpus = textcode.load_corpus(
        saved(tmp_path / "t.csv", [["text", *map("m{}".format, range(30))], *body])
    )
    assert corpus[0].string().startswith("it was the first")


@pytest.mark.parametrize("table", ["table_with_frequencies.txt", "frequencies-300.csv"])
@pytest.mark.parametrize("measure", ["burrows", "eder", "simple"])
def test_deltas_from_stylos_table_match_stylo(data, table, measure):
    folder = data.parent / "reference/stylo-federalist"
    with (folder / f"distances-100-{measure}.csv").open() as file:
        theirs = {row["text"]: row for row in csv.DictReader(file)}
    ours = distances(folder / table, measure=measure, words=100)
    assert len(ours) == 85 * 84 // 2
    assert max(abs(value - float(theirs[a][b])) for (a, b), value in ours.items()) < 1e-6


def test_galbraith_is_beside_rowling(data):
    nearest = textcode.compare(data / "tables/galbraith.csv").tables["nearest"]
    assert [row["nearest_author"] for row in nearest if row["author"] == "galbraith"] == ["rowling"]


def test_a_questioned_books_own_names_do_not_decide(data, tmp_path):
    with (data / "tables/galbraith.csv").open(encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    known, questioned = (
        saved(
            tmp_path / f"{side}.csv", [header, *(r for r in rows if ("galbraith" in r[0]) == side)]
        )
        for side in (False, True)
    )
    assert textcode.attribute(known, questioned).tables["verdicts"]["author"] == ["rowling"]
