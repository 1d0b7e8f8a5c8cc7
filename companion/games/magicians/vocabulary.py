"""The words that a question card may be printed with, in Swedish, Norwegian and English."""

THINGS = {
    "hat": "hatt hatten hattar hattarna hatter hattene hat hats hattad hatted",
    "glasses": "glasögon glasögonen briller brillene glasses eyeglasses spectacles brille bebrillet bespectacled",
    "hair": "hår håret hårig hårigt håriga håra hårete hårede hair haired",
    "wand": "trollstav trollstaven trollstavar trollspö trollspöet tryllestav tryllestaven tryllestaver stav staven "
    "wand wands",
    "cape": "cape capen caper capes mantel manteln mantelen slängkappa kappa kappan kappe kappen kapper cloak "
    "mantlad kappet kappede caped cloaked",
    "star": "stjärna stjärnan stjärnor stjärnorna stjerne stjernen stjerna stjerner stjernene stjärn star stars",
    "potion": "trolldryck trolldrycken trolldrycker dryck drycken trylledrikk trylledrikken trylledrikker trolldrikk "
    "trolldrikken drikk drikken elixir eliksir potion potions",
    "socks": "strumpor strumporna strumpa sockor sockorna sockar sokker sokkene sokk strømper strømpene strømpe socks "
    "sock stockings",
    "book": "bok boken boka böcker böckerna bøker bøkene book books spellbook",
    "cat": "katt katten katta katter katterna kattene cat cats",
    "shoes": "skor skorna sko skon skoen skoene skodd shoes shoe shod",
}
COLOURS = {
    "yellow": "gul gult gula gule yellow",
    "green": "grön grönt gröna gröne grønn grønt grønne green",
    "blue": "blå blått blåa blåe blue",
    "red": "röd rött röda röde rød rødt røde red",
    "purple": "lila lilla violett violetta fiolett fiolette purple violet",
    "orange": "orange orangea oranget oransje brandgul brandgula",
    "pink": "rosa skär skärt skära pink",
    "brown": "brun brunt bruna brune brown",
    "black": "svart svarta svarte sort sorte black",
    "white": "vit vitt vita vite hvit hvitt hvite white",
    "grey": "grå grått gråa gråe grey gray",
}
NEGATIONS = """inte ej icke ingen inget inga utan saknar saknas aldrig varken förutom utom ikke ikkje uten mangler intet
    verken hverken unntatt not no without never neither nor except lack lacks lacking missing doesnt dont hasnt havent
    isnt arent"""
# With one of these, a card asks for more than whether the magician has the thing.
QUALIFIERS = """lång långt långa korta stor stort stora liten litet små ljus ljust ljusa mörk mörkt mörka spetsig
    randig randiga prickig prickiga rund runda lockigt rakt öppen två tre flera fler lang langt lange korte store lite
    lys lyst lyse mørk mørkt mørke spiss stripete runde krøllete åpen flere long short big large small little tall light
    dark pointy pointed striped spotted round curly straight open two three more blond blont blonde gold golden silver
    guld gull sølv vilken vilket vilka vad hur hvilken hvilket hvilke hva hvor which what how"""
# A compound of a thing and one of these is still the plain thing, as in "glasögonprydd" and "hårfarge".
ENDINGS = "prydd klädd kledd försedd bärande bärare bærende bærer ägare eier färg färgen farge fargen"
IDIOMS = {"redhead": "red hair", "redheaded": "red hair", "rödtott": "rött hår", "rødtopp": "rødt hår"}
BESIDE = "kort eller or och og and"  # The same, but only right beside the thing. "Kort" is both "short" and "card".
WITH = "med som with that"  # Or right after it.
TAKING = "ta tag tar plocka stjäl stjel sno take takes steal"
DRAWING = "dra drag trekk välj velg få får draw pick choose get"  # These may be about the pile.
CARDS = "kort kortet magikerkort handkort håndkort card"
OPPONENTS = """motspelare motspelares motståndare medspelare spelare motspiller motspillers motstander medspiller
    spiller opponent opponents player players"""
VERBS = """har bär håller äger finns syns se ser är använder bærer holder eier finnes er bruker does do has have is are
    can wear wears hold holds carry carries own owns see got"""
# With a verb, one of these makes a question of words whose question mark is missing.
ADDRESSING = "du din ditt dina dine you your fråga spør ask"
# What may stand right before the thing without changing the question.
PLAIN = f"""{VERBS} en ett et ei den det de din ditt dina dine sin sitt sina sine du han hon hun hen någon något några
    noen noe i på sig dig seg deg med par magisk magiska magiske magiker magikers magikerns magikerens trollkarl
    trollkarls trollkarlens trollmann trollmanns trollmannens person figur karaktär a an the any some your their his
    her you he she they it there with of on in pet magic magical magician magicians wizard wizards character spell
    fråga spør spørsmål från om question"""
MAGIC = ("troll", "trylle", "magi", "wizard")  # A compound that begins so is still the plain thing.
