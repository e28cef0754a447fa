"""Authors and books as a reader of the file names sees them."""

import struct
import zipfile
import zlib

import pytest

import textcode


def write(folder, names, text="A ferry."):
    paths = [folder / f"{name}.txt" for name in names.split("|")]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return paths


def labels(folder, names, what="author", **options):
    write(folder, names)
    corpus = textcode.load_corpus(folder, **options)
    found = {text.name: getattr(text, what) or "" for text in corpus}
    return "|".join(found[name] for name in names.split("|")), " ".join(corpus.cautions)


def two_each(*authors, form="{}_{}"):
    titles = iter(["Amelia", "The_Ferry", "Cold_Bank", "Night"] * len(authors))
    return "|".join(form.format(author, next(titles)) for author in authors for _ in range(2))


@pytest.mark.parametrize(
    "authors",
    [
        "Henry_Fielding Henry_James",
        "henry_fielding henry_james jane_austen",
        "Bronte_Anne Bronte_Charlotte",
        "Bronte_Anne Bronte_Charlotte Dickens",
        "Bronte_A Bronte_C Dickens",
        "Mann_Heinrich Mann_Thomas Fontane_Theodor",
        "Jane_Austen George_Eliot Wilkie_Collins Ouida_Ramee",
        "Толстой_Лев Толстой_Алексей Чехов_Антон",
        "Okafor_Chidi Okafor_Ngozi Adeyemi_Tunde",
        "Guy_de_Maupassant Guy_Debord Le_Fanu Le_Guin",
        "Mary_Elizabeth_Braddon Mary_Elizabeth_Coleridge H_G_Wells",
        "Dumas_pere Dumas_fils Hugo",
        "Mary_Shelley Dickens Austen",
        "Austen,_Jane Eliot,_George",
    ],
)
def test_first_and_last_names(tmp_path, authors):
    expected = "|".join(each.replace("_", " ") for each in authors.split() for _ in range(2))
    names = two_each(*authors.split())
    assert labels(tmp_path, names.lower() if authors.islower() else names) == (expected, "")


@pytest.mark.parametrize(
    "form", ["{0} - {1}", "{1} - {0}", "{0} – {1}", "{1} by {0}", "{1} ({0})", "{0} - 1850 - {1}"]
)
@pytest.mark.parametrize("authors", [("Austen, Jane", "Eliot, George"), ("Okafor", "Le Fanu")])
def test_names_parted_by_punctuation(tmp_path, form, authors):
    names = two_each(*authors, form=form).replace("_", " ")
    assert labels(tmp_path, names) == ("|".join(sorted(authors * 2, key=authors.index)), "")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Austen, Jane - Emma|Eliot, George - Silas_Marner", "Austen, Jane|Eliot, George"),
        ("鲁迅《呐喊》|鲁迅《彷徨》|老舍《茶馆》|老舍《离婚》", "鲁迅|鲁迅|老舍|老舍"),
        ("Prus-Lalka|Prus-Faraon|Reymont-Chłopi|Reymont-Bunt", "Prus|Prus|Reymont|Reymont"),
        (
            "Bronte_Anne_1|Bronte_Anne_2|Bronte_Emily_1|Bronte_Emily_2",
            "Bronte Anne|Bronte Anne|Bronte Emily|Bronte Emily",
        ),
        (
            "Mann_Karl_X1|Mann_Karl_X2|Mann_Paul_Y1|Mann_Paul_Y2|Mann_Otto_Z|Prus_Lalka|Prus_Faraon",
            "Mann Karl|Mann Karl|Mann Paul|Mann Paul|Mann Otto|Prus|Prus",
        ),
        ("royal-book|royal-road|red-chamber|red-cliff", "|||"),
        ("Letter - 1|Letter - 2|Essay - 1|Essay - 2", "|||"),
        ("Ann/Emma - 1|Ann/Emma - 2|Ben/Tess - 1|Ben/Tess - 2", "Ann|Ann|Ben|Ben"),
    ],
)
def test_other_layouts(tmp_path, names, expected):
    assert labels(tmp_path, names) == (expected, "")


@pytest.mark.parametrize(
    "names",
    [
        "Trollope_The_Warden|Trollope_The_Bertrams|Dickens_Hard_Times|Dickens_Bleak_House",
        "Trollope_The_Warden|Trollope_The_Bertrams|Trollope_A_Ride|Trollope_A_Tale",
        "Zola_La_Terre|Zola_La_Curee|Zola_Le_Reve|Zola_Le_Ventre",
        "Mann_Der_Zauberberg|Mann_Der_Tod|Mann_Die_Betrogene|Mann_Die_Hungernden",
        "Prus_W_gorach|Prus_W_walce|Prus_Z_legend|Prus_Z_zywotow",
        "Cicero_Pro_Milone|Cicero_Pro_Archia|Cicero_De_Natura_Deorum|Cicero_De_Officiis",
        "Shakespeare_Henry_IV|Shakespeare_Henry_V|Shakespeare_Richard_II|Shakespeare_Richard_III",
        "Alcott_Little_Women|Alcott_Little_Men|Twain_Tom_Sawyer|Twain_Tom_Abroad",
        "Austen_Jane_Emma|Austen_Jane_Persuasion|Eliot_George_Romola|Eliot_George_Middlemarch",
        "James_Ambassadors_1903|James_Roderick_1875|Scott_Rob_Roy|Scott_Old_Mortality",
        "Ann_Letter_Home|Ann_Letter_Abroad|Ann_Essay_Tides|Ann_Essay_Clocks",
        "Ann_Ferry_ch1|Ann_Ferry_ch2|Ann_Clock_ch1|Ann_Clock_ch2",
    ],
)
def test_a_title_is_no_part_of_the_name(tmp_path, names):
    expected = "|".join(name.partition("_")[0] for name in names.split("|"))
    assert labels(tmp_path, names) == (expected, "")


def test_a_hero_is_no_brother(tmp_path):
    names = "Alger_Tom_Rises|Alger_Tom_Falls|Alger_Frank_Rises|Alger_Frank_Falls"
    write(tmp_path, names, "Tom met Frank. " * 5)
    corpus = textcode.load_corpus(tmp_path)
    assert (corpus.authors, corpus.cautions) == (["Alger"], ())


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Henry_Fielding_Amelia|Henry_James_Ambassadors", "Henry Fielding|Henry James"),
        ("Henry_Fielding_book1|Henry_James_book1", "Henry Fielding|Henry James"),
        ("Bronte_Anne_Agnes_Grey|Bronte_Charlotte_Shirley", "Bronte Anne|Bronte Charlotte"),
    ],
)
def test_too_few_files_get_a_message_whose_remedy_works(tmp_path, names, expected):
    assert "give --by full_name" in labels(tmp_path, names)[1]
    assert labels(tmp_path, names, by="full_name") == (expected, "")


def test_a_dash_that_could_be_read_either_way_gets_a_message(tmp_path):
    authors, cautions = labels(tmp_path, "Emma - Austen|Romola - Eliot")
    assert (authors, "which part" in cautions) == ("|", True)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("old/Austen_Emma|new/Austen_Persuasion", ["Austen"]),
        ("old/Hamilton_61|new/Hamilton_62", ["Hamilton"]),
        ("old/Austen_Emma|new/Eliot_Romola", ["Austen", "Eliot"]),
        ("old/Austen, Jane - Emma|new/Eliot, George - Romola", ["Austen, Jane", "Eliot, George"]),
        ("Ann/text_1|Ben/text_2", ["Ann", "Ben"]),
        ("Ann/Letter_Home|Ben/Letter_Abroad", ["Ann", "Ben"]),
        ("Ann/Emma_ch01|Ann/Emma_ch02|Ben/Tess_ch01", ["Ann", "Ben"]),
    ],
)
def test_files_named_one_by_one(tmp_path, names, expected):
    assert textcode.load_corpus(write(tmp_path, names)).authors == expected


@pytest.mark.parametrize(
    "form",
    [
        *("{a}/{t}_ch0{n}", "{a}_{t}_Chapter_{n}", "{a}/{t} - Chapter {n} - Title{n}"),
        *("{a}/{t}/chapter{n}", "{a}/{t}/vol{n}/ch1", "{a}/{t}Ch{n}", "{a}_{t}_vol{n}"),
        *("{a}/{t}.part-{r}", "{a}/{t}_Kapitel_{r}", "{a}/{t}_{n}.Kapitel", "{a}/{t}_глава_{n}"),
        *("{a}/{t}第{n}回", "{a}/{t}_rozdział{n}", "{a}, J. - {t} (tome {n})"),
        *("{a}/{t}_c0{n}", "{a}/ch{n}_{t}", "{a}/0{n} {t}", "{a}/{t} ({n})", "{a}/{t}_{r}"),
        *("{a}/{t}_0{n}", "{a}_{t}_{n}", "{a}/{t}/00{n}", "{a}/{t}/0{n} Title {r}"),
    ],
)
def test_chapter_files_are_one_book(tmp_path, form):
    works = [("Okafor", "Ferry"), ("Okafor", "Clock"), ("Tunde", "Bank"), ("Tunde", "Tide")]
    names = [form.format(a=a, t=t, n=n, r="I" * n) for a, t in works for n in (1, 2, 3)]
    books = labels(tmp_path, "|".join(names), "book")[0].split("|")
    assert [books.index(book) // 3 for book in books] == sorted([0, 1, 2, 3] * 3)
    assert len(set(books)) == 4
    assert len(textcode.load_corpus(tmp_path).authors) == 2


@pytest.mark.parametrize(
    "form",
    [
        *("{a}_{n}", "{a}_6{n}", "{a}/known0{n}", "{a}/{a}_{n}", "{a}/{n}", "{a}_book{n}"),
        *("{a}/Letter_{n}", "{a}/letters/0{n}", "{a}/Federalist_{n}", "{a}_{a}Tale_185{n}"),
        *("{a}/Switch{a}_{n}{n}", "{a}/{n}7newsML", "{a}/vol{n}"),
    ],
)
def test_numbered_works_stay_apart(tmp_path, form):
    names = "|".join(form.format(a=a, n=n) for a in ("Okafor", "Tunde") for n in (1, 2, 3))
    assert labels(tmp_path, names, "book")[0] == names


def test_an_epilogue_stays_with_its_chapters_and_no_title_is_offered_as_author(tmp_path):
    names = "Ann/Emma_ch1|Ann/Emma_ch2|Ann/Emma_epilogue|Ben/Tess_ch1|Ben/Tess_ch2"
    assert labels(tmp_path, names, "book") == ("Ann/Emma|" * 3 + "Ben/Tess|Ben/Tess", "")


def test_a_code_that_reads_like_a_chapter_is_none(tmp_path):
    names = "ca01|ca02|cg01|cg02|ch01|ch02"
    assert labels(tmp_path, names, "book")[0] == names


def test_a_label_overrules_the_names(tmp_path):
    (tmp_path / "m.csv").write_text("file,author,book\na,Ann,1\nb,Ann,1\nc,Ben,1\nX_ch1,Ben,2\n")
    books = labels(tmp_path, "a|b|c|X_ch1|X_ch2", "book", metadata=tmp_path / "m.csv")[0]
    assert books == "Ann/1|Ann/1|Ben/1|2|X_ch2"


def test_chapters_do_not_vouch_for_each_other(tmp_path):
    for text in textcode.load_corpus("@sample"):
        number = ["Clock", "Ferry", "Lighthouse"].index(text.labels["title"]) + 1
        write(tmp_path, f"{text.author}/Tales_ch{number}", text.string())
    with pytest.raises(textcode.TextcodeError, match="second book"):
        textcode.evaluate(tmp_path, method="burrows")


@pytest.mark.parametrize("nobody", ["unknown", "?", "NA", "N/A", "Unbekannt", "[unknown]", "不详"])
def test_nobody_is_no_author(tmp_path, nobody):
    rows = [f"{author},The ferry was late again." for author in ("Ann", nobody, "Na")]
    (tmp_path / "t.csv").write_text("\n".join(["author,text", *rows]), encoding="utf-8")
    assert [text.author for text in textcode.load_corpus(tmp_path / "t.csv")] == ["Ann", None, "Na"]


class RawName(zipfile.ZipInfo):
    def _encodeFilenameFlags(self):
        return self.raw, 0


@pytest.mark.parametrize(
    ("code_page", "names", "text"),
    [
        ("gbk", "鲁迅_呐喊 鲁迅_彷徨 老舍_骆驼祥子 老舍_茶馆", "A ferry."),
        ("gbk", "巴金_家 巴金_春", "春天到了，我们回家。"),
        ("cp950", "紅樓夢", "他夢見一座紅色的樓。"),
        ("cp932", "夏目漱石/こころ 表現/ソナタ", "A ferry."),
        ("cp949", "이광수_무정", "A ferry."),
        ("cp866", "Толстой_Война Чехов_Степь", "Паром опять опоздал."),
        ("cp866", "Гоголь_Нос", "A ferry."),
        ("cp852", "Żeromski_Popioły Čapek_Válka", "A ferry."),
        ("cp437", "Brontë_Jane Pérez_Niño Åberg_Öl", "A ferry."),
        ("utf-8", "Brontë_Jane 說_書", "A ferry."),
        ("ascii", "鲁迅_呐喊 Чехов_Степь", "A ferry."),
    ],
)
def test_names_in_a_zip(tmp_path, code_page, names, text):
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
        for number, name in enumerate(names.split()):
            info = RawName(str(number))
            info.raw = f"{name}.txt".encode(code_page, "replace")
            if code_page == "ascii":  # as 7-Zip adds the Unicode Path
                field = struct.pack("<BI", 1, zlib.crc32(info.raw)) + f"{name}.txt".encode()
                info.extra = struct.pack("<HH", 0x7075, len(field)) + field
            archive.writestr(info, text)
    assert textcode.load_corpus(tmp_path / "t.zip").names == sorted(names.split())
