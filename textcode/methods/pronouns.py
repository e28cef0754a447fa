"""Personal and possessive pronouns, which follow the narrator more than the author.

Forms that are more often another word, such as French "le" or German "sein", stay out.
"""

PRONOUNS = {
    "English": "i me my mine myself we us our ours ourselves you your yours yourself yourselves "
    "thou thee thy thine thyself ye he him his himself she her hers herself it its itself they "
    "them their theirs themselves",
    "French": "je j me m moi tu te t toi il elle lui nous vous ils elles eux leur leurs se soi "
    "mon ma mes ton ta tes son sa ses notre nos votre vos mien mienne miens miennes tien tienne "
    "sien sienne siens siennes nôtre nôtres vôtre vôtres",
    "German": "ich mich mir du dich dir er ihn ihm sie es wir uns ihr euch ihnen sich mein meine "
    "meinem meinen meiner meines dein deine deinem deinen deiner deines seine seinem seinen "
    "seiner seines ihre ihrem ihren ihrer ihres unser unsere unserem unseren unserer unseres "
    "euer eure eurem euren eurer eures",
    "Spanish": "yo me mí conmigo tú te ti contigo vos usted ustedes él ella ello ellos ellas le "
    "les se consigo nosotros nosotras nos vosotros vosotras os mi mis tu tus su sus mío mía míos "
    "mías tuyo tuya tuyos tuyas suyo suya suyos suyas nuestro nuestra nuestros nuestras vuestro "
    "vuestra vuestros vuestras",
    "Italian": "io me mi tu te ti egli ella lui lei esso essa essi esse sé si noi ci voi vi loro "
    "mio mia miei mie tuo tua tuoi tue suo sua suoi sue nostro nostra nostri nostre vostro vostra "
    "vostri vostre",
    "Portuguese": "eu me mim comigo tu te ti contigo você vocês ele ela eles elas lhe lhes si "
    "consigo nós vós vos meu minha meus minhas teu tua teus tuas seu sua seus suas nosso nossa "
    "nossos nossas vosso vossa vossos vossas dele dela deles delas",
    "Latin": "ego mei mihi me tu tui tibi te nos nobis nostri nostrum vos vobis vestri vestrum "
    "uos uobis sui sibi se sese is ea id eius ei eum eam eo eae eorum earum eis iis eos eas meus "
    "mea meum meo meam meae meis meos meas tuus tua tuum tuo tuam tuae tuis tuos tuas suus sua "
    "suum suo suam suae suis suos suas suorum noster nostra nostro nostram nostrae nostris "
    "nostros vester vestra",
    "Dutch": "ik mij me mijn jij je jou jouw gij ge u uw hij hem zij ze haar wij we ons onze "
    "jullie hen hun zich",
    "Swedish": "jag mig min mitt mina du dig din ditt dina han honom hans hon henne hennes vi oss "
    "vår vårt våra ni er ert era dem deras sig sin sitt sina",
    "Danish": "jeg mig min mit mine du dig din dit dine han ham hans hun hende hendes vi os vor "
    "vort vore vores jer jeres dem deres sig sin sit sine",
    "Norwegian": "jeg meg min mitt mine du deg din ditt dine han ham hans hun henne hennes vi oss "
    "vår vårt våre dere dem deres seg sin sitt sine",
    "Hungarian": "én engem nekem te téged neked ő őt neki mi minket nekünk ti titeket nektek ők "
    "őket nekik ön önök enyém tiéd övé miénk övék",
    "Polish": "ja mnie mi mną ty ciebie cię tobie ci tobą on jego go niego jemu mu niemu nim ona "
    "jej niej ją nią ono je my nas nam nami wy was wam wami oni one ich nich im nimi mój moja "
    "moje moją mojego mojej moim moich twój twoja twoje twoją twojego twojej nasz nasza nasze "
    "naszego naszej wasz wasza wasze siebie sobie sobą swój swoja swoje swoją swego swej swoim",
    "Czech": "já mě mne mi mně mnou ty tě tebe ti tobě tebou on jeho ho jemu mu něm ním ona ji jí "
    "ní ono my nás nám námi vy vás vám vámi oni jich jim nich nimi můj moje tvůj tvoje její náš "
    "naše váš vaše jejich svůj své",
    "Russian": "я меня мне мной ты тебя тебе тобой он его него ему нему им ним нём нем она её ее "
    "неё нее ей ней оно мы нас нам нами вы вас вам вами они их них ими ними себя себе собой мой "
    "моя моё мое мои твой твоя твоё твое твои наш наша наше наши ваш ваша ваше ваши свой своя "
    "своё свое свои",
    "Greek": "εγώ εμένα μου εσύ εσένα σου αυτός αυτή αυτό αυτοί αυτές αυτά αυτόν αυτήν εμείς "
    "εμάς μας εσείς εσάς σας",
    "Chinese": "我 你 您 他 她 它 咱 俺 们 吾 汝 尔",
}
