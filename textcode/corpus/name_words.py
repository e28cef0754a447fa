"""The words by which a reader tells names from titles in a file's name. Lists are model-written.

They only tip a balance: the pattern of the names in a folder decides wherever it can.
"""

import re
import unicodedata


def bare(word: str) -> str:
    """In lower case and without accents, as these lists are matched."""
    letters = unicodedata.normalize("NFKD", word.casefold().replace("ł", "l").replace("ı", "i"))
    return re.sub("[\u0300-\u036f]", "", letters).strip(".,")


def _words(listing: str) -> frozenset[str]:
    return frozenset(bare(listing).split())


# Without those that are as often surnames, such as Scott, Lewis and Lawrence.
GIVEN_NAMES = _words("""
    adam adalbert agatha agnes albert aldous aleksander aleksandr aleksei alessandro alexander
    alexandre alexei alfred alice alphonse amelia ana anatole andre andrea andreas andrei andrew
    andrzej ann anna anne annette anthony anton antoine antonio arnold arthur astrid august auguste
    barbara ben benito benjamin bernard bertolt boleslaw boris bram carl carlo carlos carmen
    caroline catherine cecilia charles charlotte christian christina christoph christopher clara
    claude clemens daniel david denis dmitri dorothy edgar edith edmond edmund eduard eduardo edward
    eleanor eliza elisabeth elizabeth ellen emil emile emilia emilio emily emma erich ernest ernst
    eugene eva fanny federico fedor ferenc fernando frances francesco francis francisco francois
    frank franz frederic frederick friedrich fyodor gabriel gaston georg george georges giovanni
    giuseppe gottfried graham gunter gustav gustave guy hannah hans harold harriet harry hector
    heinrich helen henri henrik henry henryk herbert herman hermann honore ian isaac isabel isabella
    italo ivan jack jacob jacques jakob james jan jane janos jean jerzy joanna joao johan johann
    johannes john jonathan jorge jose josef joseph jozef juan jules julia julian juliusz karel karen
    karl kate katherine knut laura laurence leo leon leopoldo lev louis louisa louise lucy ludwig
    luigi luis manuel marcel margaret marguerite maria marie mario mark martha mary matthew maurice
    max michael michel miguel mikhail nathaniel nicholas nicolas nikolai olga oliver oscar otto
    pablo patrick paul pedro peter philip philippe pierre rafael ralph ramon raymond rebecca richard
    robert roger rudolf rudyard ruth samuel sara sarah selma sergei simon sophie stanislaw stefan
    stephen susan theodor theodore theophile thomas tobias tom umberto vicente victor virginia
    vladimir walter wilhelm wilkie willa willem william wladyslaw wolfgang zofia
    александр алексей анна андрей антон аркадий борис василий владимир дмитрий евгений иван лев
    леся максим марина мария михаил николай ольга павел пётр сергей тарас татьяна фёдор юрий
""")

GENERATIONS = _words("pere fils jr sr junior senior elder younger maior minor")

# Between a given name and a surname, or at the start of a surname.
PARTICLES = _words("da de del della der des di do dos du la le ten ter van von zu")

# Articles, prepositions and the like, with which the titles of one author often start alike.
TITLE_WORDS = PARTICLES | _words("""
    a an the and of on in to at by for from with my our his her no mr mrs miss sir lady lord king
    new old two three saint st l d les un une au aux en et sur sous mon ma mes madame monsieur
    die das dem den ein eine im am aus vom zum zur auf uber und mein meine herr frau el los las una
    al por con y don dona il lo i gli uno nel o os as um uma na em het een op det ett et pa om az
    egy bir w z po pan pani ad pro contra in ο η το οι τα в во на о об из по за к с и не
""")

# What a file is, and not whose.
KINDS_OF_TEXT = _words("""
    text doc document file sample item entry page data corpus work book novel story tale essay
    letter poem sonnet play drama speech article paper review post tweet email message note diary
    address column news blog report editorial song hymn ode epistle oration excerpt passage
    sermon lecture draft copy final version edition prose verse poetry fiction stories known unknown
    questioned disputed train test early late track untitled scan output chunk segment
    texte lettre roman conte nouvelle poeme discours brief briefe gedicht gedichte rede datei
    texto carta cuento novela poema testo lettera romanzo tekst list powiesc wiersz epistula oratio
    текст письмо письма роман рассказ повесть статья стихи
""")


def is_kind_of_text(word: str) -> bool:
    return not KINDS_OF_TEXT.isdisjoint((bare(word), bare(word).removesuffix("s")))
