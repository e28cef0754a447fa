"""English words that the suffix rules would get wrong. The lists are model-written."""

# ruff: noqa: SIM905

_FALSE_S = """
    always perhaps towards afterwards backwards forwards upwards downwards onwards inwards outwards
    homewards northwards southwards eastwards westwards besides sometimes nowadays whereas alas
    unawares sideways anyways upstairs downstairs indoors outdoors overseas amidships oops this hers
    ours yours theirs ourselves yourselves themselves news series species means thanks clothes
    trousers pants scissors headquarters whereabouts surroundings belongings earnings tidings riches
    alms gallows barracks innings measles mumps diabetes herpes rabies billiards outskirts odds
    goods troops regards congratulations kudos amends annals auspices breeches corps chaos cosmos
    ethos pathos bathos asbestos rhinoceros lens bias atlas canvas alias pancreas christmas
    michaelmas xmas pyjamas pajamas jeans axis iris tennis debris pelvis penis trellis metropolis
    marquis cannabis hubris chassis eaves banns entrails betimes methinks messrs bourgeois chrysalis
    dais portcullis ibis précis apropos biceps forceps summons molasses
"""
_FALSE_ED = """
    hundred sacred naked wicked wretched kindred hatred rugged ragged jagged crooked dogged beloved
    infrared embed imbed biped moped hotbed seabed deathbed sickbed riverbed flatbed bloodshed
    watershed woodshed coed inbred thoroughbred accursed quadruped
"""
_FALSE_ING = """
    inning gelding fledgling
    something nothing anything everything plaything during notwithstanding morning evening ceiling
    darling sterling shilling farthing herring pudding sibling duckling dumpling sapling seedling
    starling stripling inkling underling foundling gosling hireling weakling nestling yearling
    offspring earring hamstring awning lightning viking cunning bunting gloaming changeling
    mainspring
"""
# Participles that are far more often nouns or adjectives in their own right.
_LEXICALIZED = """
    meeting building wedding painting feeling clothing stocking lodging dwelling blessing beginning
    meaning training marketing engineering housing parking shipping plumbing advertising funding
    pricing accounting lighting heating dressing landing understanding misunderstanding warning
    ending outing bedding icing seasoning stuffing interesting amazing charming exciting boring
    willing outstanding surprising disappointing annoying disgusting stunning astonishing
    fascinating promising overwhelming upcoming ongoing incoming outgoing forthcoming oncoming
    foregoing pending impending appalling daring entertaining refreshing rewarding satisfying
    embarrassing frustrating confusing convincing shocking thrilling amusing alarming striking
    loving missing interested tired pleased excited surprised satisfied disappointed delighted
    ashamed married worried scared concerned complicated sophisticated experienced impressed
    detailed talented skilled gifted aged united limited qualified dedicated devoted crowded bored
    embarrassed frustrated confused amazed accustomed renowned deceased outdated overpriced demented
    conceited belated antiquated dilapidated hearted minded haired legged privileged distinguished
    isolated seasoned spirited outstretched disinterested indebted secluded dejected tattered
    gnarled bareheaded newlywed handicapped disabled thrilled annoyed disgusted astonished exhausted
    frightened terrified shocked puzzled contented inexperienced inclined acquainted addicted
    natured tempered fashioned coloured colored sized famished preoccupied handwriting housekeeping
    thanksgiving upbringing uprising wrongdoing everlasting painstaking shortcoming proceeding
    gathering recording rating timing banking manufacturing financing shopping fishing boating
    camping catering consulting counseling counselling licensing networking processing programming
    scheduling staffing wiring flooring roofing siding lining coating casing padding piping tubing
    frosting topping bombing briefing booking listing posting ruling spelling schooling wellbeing
    reasoning longing craving greeting undertaking encouraging depressing disturbing distressing
    appealing challenging compelling comforting devastating enchanting frightening horrifying
    terrifying inspiring intriguing irritating misleading pleasing reassuring relaxing soothing
    tempting welcoming caring accommodating condescending insulting startling
"""
_NAMES = """
    james charles thomas nicholas francis lewis louis jones davis harris morris dennis denis doris
    phyllis agnes frances gladys douglas giles moses jonas silas elias tobias matthias lucas judas
    barnabas dorcas amos carlos jacques jules hughes holmes evans adams williams roberts edwards
    collins jenkins hopkins watkins perkins dickens hastings jennings reynolds chris hercules
    achilles ulysses socrates archimedes hermes hades mars paris athens naples wales thames brussels
    marseilles versailles texas kansas arkansas illinois dallas vegas angeles massachusetts orleans
    indies alps andes leeds netherlands philippines phineas mavis ellis norris willis barnes keats
    hawkins higgins wilkins saunders flanders alfred mildred wilfred winifred manfred ethelred
    mohammed ahmed jared irving fleming kipling beijing peking wyoming stirling ealing harding
"""

UNINFLECTED = frozenset((_FALSE_S + _FALSE_ED + _FALSE_ING + _LEXICALIZED + _NAMES).split())

IRREGULAR = dict(
    pair.split(":")
    for pair in """
    is:be has:have ads:ad ups:up
    wives:wife knives:knife lives:life halves:half calves:calf shelves:shelf selves:self elves:elf
    wolves:wolf thieves:thief loaves:loaf sheaves:sheaf scarves:scarf hooves:hoof wharves:wharf
    dwarves:dwarf housewives:housewife midwives:midwife bookshelves:bookshelf
    buses:bus gases:gas lenses:lens biases:bias viruses:virus bonuses:bonus campuses:campus
    crocuses:crocus geniuses:genius omnibuses:omnibus choruses:chorus circuses:circus focuses:focus
    canvases:canvas statuses:status quizzes:quiz crises:crisis analyses:analysis theses:thesis
    hypotheses:hypothesis parentheses:parenthesis diagnoses:diagnosis oases:oasis indices:index
    matrices:matrix vertices:vertex appendices:appendix monies:money
    led:lead misled:mislead fed:feed fled:flee bled:bleed bred:breed sped:speed
    agreed:agree disagreed:disagree freed:free decreed:decree guaranteed:guarantee
    died:die lied:lie tied:tie vied:vie untied:untie belied:belie skied:ski taxied:taxi
    dying:die lying:lie tying:tie vying:vie untying:untie belying:belie underlying:underlie
    embedded:embed embedding:embed
    singed:singe
    mimicked:mimic mimicking:mimic panicked:panic panicking:panic picnicked:picnic
    picnicking:picnic trafficked:traffic trafficking:traffic frolicked:frolic frolicking:frolic
    """.split()
)
