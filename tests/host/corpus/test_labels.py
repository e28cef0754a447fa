import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

import textcode

BOOKS = {"Émile": ("Ann", "tale"), "b c": ("Ben", "essay"), "007": ("Ann", "essay")}


def write(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("---\nauthor: Header\n---\n" * name.endswith(".md") + "A ferry.")
    return folder


def authors(corpus):
    return [text.author for text in corpus]


@pytest.mark.parametrize(
    ("names", "expected", "source"),
    [
        ("Ann/X_a.md Ben/Y_b.md", ["Ann", "Ben"], "folder names"),
        ("texts/Ann_a.md texts/Ben_b.md", ["Ann", "Ben"], "file names"),
        ("A_a.txt A_b.txt B_c.txt B_d.txt e.txt", ["A", "A", "B", "B", None], "file names"),
        ("A_a.txt A_b.txt B_c.txt B_d.txt old/B_e.txt", ["A", "A", "B", "B", "B"], "file names"),
        ("Ann_a.md b.md", ["Header", "Header"], "the files' headers"),
        ("Ann/a.txt Ann/b.txt", ["Ann", "Ann"], "folder names"),
        ("Ann/tales/a.txt Ann/x/y/b.txt Ben/c.txt", ["Ann", "Ann", "Ben"], "folder names"),
        ("all/Ann/tales/a.txt all/Ben/tales/b.txt", ["Ann", "Ben"], "folder names"),
        ("known/Ann/a.txt known/Ben/b.txt unknown/c.txt", ["Ann", "Ben", None], "folder names"),
        ("primary_set/Ann_a.txt secondary_set/Ben_b.txt", ["Ann", "Ben"], "file names"),
        ("01_Emma.txt 02_Persuasion.txt", [None, None], None),
        ("O'Neil_a.txt O'Neil_b.txt O’Neil_c.txt", ["O'Neil"] * 3, "file names"),
        ("Ann_a.txt b.txt", [None, None], None),
        ("Ann_a.txt Ann_b.txt ann_c.txt", ["Ann", "Ann", "Ann"], "file names"),
    ],
)
def test_authors_come_from_one_source(tmp_path, names, expected, source):
    corpus = textcode.load_corpus(write(tmp_path, *names.split()))
    assert (authors(corpus), corpus.author_source) == (expected, source)


def test_folders_given_one_by_one_name_their_authors(tmp_path):
    write(tmp_path, "Ann/text_1.txt", "Ben/text_2.txt")
    assert authors(textcode.load_corpus([tmp_path / "Ann", tmp_path / "Ben"])) == ["Ann", "Ben"]


def test_folders_given_outrank_one_typist_and_a_stray_sub_folder(tmp_path):
    write(tmp_path, "Ann/a.md", "Ann/late/b.md", "Ben/c.md")
    corpus = textcode.load_corpus([tmp_path / "Ann", tmp_path / "Ben"])
    assert authors(corpus) == ["Ann", "Ann", "Ben"]


@pytest.mark.parametrize(
    ("names", "given", "label"),
    [
        ("x/Ann/a.txt x/Ben/b.txt y/Ann/c.txt y/Ben/d.txt", ["."], "folder"),
        ("x/Ann_a.txt x/Ann_b.txt y/Ben_c.txt y/Ben_d.txt", ["."], "prefix"),
        ("Ann/x/a.txt Ann/y/b.txt Ben/x/c.txt Ben/y/d.txt", ["Ann", "Ben"], "root"),
    ],
)
def test_a_layout_with_two_readings_offers_the_other(tmp_path, names, given, label):
    paths = [write(tmp_path, *names.split()) / each for each in given]
    corpus = textcode.load_corpus(paths)
    assert corpus.authors == ["x", "y"]
    assert f"If these are Ann and Ben, give --by {label}" in corpus.cautions[0]
    other = textcode.load_corpus(paths, by=label)
    assert (other.authors, other.cautions) == (["Ann", "Ben"], ())


def test_only_one_side_needs_the_label(tmp_path):
    write(tmp_path, "q.txt")
    result = textcode.compare(tmp_path / "q.txt", against="@sample", by="title", measure="burrows")
    assert len(result.tables["nearest"]) == 1


@given(
    rows=st.permutations(list(BOOKS.items())),
    order=st.permutations(range(3)),
    delimiter=st.sampled_from(",;\t"),
    heading=st.sampled_from(["file", "File Name", "", "Datei"]),
    naming=st.sampled_from(["{}", "{}.txt", " {}.TXT ", "C:\\corpus\\{}.xml", "./{}"]),
    case=st.sampled_from([str, str.upper, lambda name: name.lstrip("0")]),
    above=st.sampled_from(["", "My corpus\n\n", "Authors, 2024\n", "sep=;\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_metadata_as_people_save_it(
    tmp_path_factory, rows, order, delimiter, heading, naming, case, above, encoding
):
    folder = write(tmp_path_factory.mktemp("labels"), *(f"{name}.txt" for name in BOOKS))
    table = [(heading, "AUTHOR", "Genre"), ("", "", "")]
    table += [(naming.format(case(name)), *labels) for name, labels in rows]
    lines = (delimiter.join(row[column] for column in order) for row in table)
    (folder / "m.csv").write_bytes((above + "\r\n".join(lines)).encode(encoding))
    corpus = textcode.load_corpus(folder, metadata=folder / "m.csv")
    assert {text.name: (text.author, text.labels["genre"]) for text in corpus} == BOOKS
    assert corpus.cautions == ()


def test_metadata_from_a_workbook_groups_by_any_column(tmp_path):
    workbook = Workbook()
    for row in (["Books"], ["name", "Genre", "year"], ["a", "tale", 1847], [7, "essay", 1851.0]):
        workbook.active.append(row)
    workbook.save(tmp_path / "m.xlsx")
    write(tmp_path, "a.txt", "07.txt")
    for by, expected in (("GENRE", ["essay", "tale"]), ("decade", ["1850s", "1840s"])):
        assert (
            authors(textcode.load_corpus(tmp_path, metadata=tmp_path / "m.xlsx", by=by)) == expected
        )
    with pytest.raises(textcode.TextcodeError, match="Did you mean genre"):
        textcode.load_corpus(tmp_path, metadata=tmp_path / "m.xlsx", by="gendre")


def test_file_names_give_years_to_group_by(tmp_path):
    write(tmp_path, "Ann_The_Ferry_1847.txt", "Ben_Bank_1851.txt")
    corpus = textcode.load_corpus(tmp_path, by="decade", split=1)
    assert corpus.authors == ["1840s", "1850s"]
    assert corpus[0].labels["title"] == "The_Ferry"


def test_what_has_no_match_is_reported(cli, tmp_path):
    write(tmp_path, "Ann_a.txt", "Ben_b.txt")
    (tmp_path / "m.csv").write_text("file,author\nAnn_a,Cy\nlost.txt,Di\n")
    result = cli("check", tmp_path, "--metadata", tmp_path / "m.csv", "--format", "json").json
    assert [row["author"] for row in result["tables"]["texts"]] == ["Cy", None]
    assert all(name in " ".join(result["cautions"]) for name in ("Ben_b", "lost.txt"))


def test_one_table_serves_both_sides_of_a_command(tmp_path):
    sample = textcode.load_corpus("@sample")
    rows = "".join(f"{text.name},{text.author}\n" for text in sample if text.name < "G")
    (tmp_path / "m.csv").write_text(f"file,author\n{rows}")
    options = {"measure": "burrows", "metadata": tmp_path / "m.csv"}
    result = textcode.compare("@sample/detective", against="@sample/essayist", **options)
    assert not [caution for caution in result.cautions if "m.csv" in caution]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("file,author\n1,Ann\n", "could be x/1 and y/1"),
        ("file,author\nx/1,Ann\nx/1,Ben\n", "Lines 2 and 3 .* disagree"),
        ("file,author\nx/1,Smith, Ann\ny/1,Ben\n", "line 2 .* 3 cells"),
        ("x/1,Ann\ny/1,Ben\n", "no headings"),
        ("file,author\nz,Ann\n", "No row"),
        ("Just a note.\n", "not a table"),
    ],
)
def test_ambiguous_metadata_is_refused(tmp_path, table, cause):
    (tmp_path / "m.csv").write_text(table)
    with pytest.raises(textcode.TextcodeError, match=cause):
        textcode.check(write(tmp_path, "x/1.txt", "y/1.txt"), metadata=tmp_path / "m.csv")
