"""Which words are plain English, so that names and topics stand out from them."""

from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.questions.dates import MONTHS, NUMBERS, ORDINALS, WEEKDAYS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


GRAMMAR = _words("""
    a about above across after again against all also am among an and another any anybody anyone anything are around as
    at be because been before being besides between both but by can could did do does doing done during each either else
    even ever every everybody everyone everything except excluding few for from had has have having he her here hers him
    his how i if in inside instead into is it its just many me might mine more most much must my myself no nobody none
    nor not now of off on once only onto or other others our ours out over please regarding same shall she should since
    so some somebody someone something still such than that the their theirs them then there these they this those
    though through till to too towards under until up upon us very via was we were what whatever when where whether
    which while who whoever whom whose why will with within without would yet you your yours
""")

CHATTER = _words("""
    able actually advice afternoon ago already always answer anymore anyway apart appreciate area areas asap aside ask
    asked asking assign available basically best better bit bother bug bylines care chance change changed changes charge
    chat cheers clue codebase colleague colleagues come comes company completely concerning confused consult contact
    contributed contributes cool curious deal deals deep deeply dev devs developer developers dm engineer engineers
    evening exactly experience experienced expert expertise experts explain familiar familiarity figure find fluent
    folks get gets getting give go-to going gone good got great guidance guru guy guys hand handled handles hands-on
    happen happens hello help helping hey hi hmm honestly idea ideally ideas issue issues kind kinda knew know knowing
    knowledge knowledgeable known knows last lately learn let like likely little look looking looks lost lot lots
    maintain maintained maintainer maintainers maintaining maintains make maybe mean modified morning mostly need needed
    needs new oh ok okay one ones own owned owner owners ownership owning owns pair part parts people perhaps person
    pick ping point poke pretty probably problem problems proficient question questions quick quickly reach really
    recommend related resident responsible review reviewer reviewers right say see show side skilled sme somewhere sorry
    sort speak specialist specialists specialises specializes start strong struggling stuck stuff subject suggest super
    sure take takes talk team teammate teammates tell thank thanks thing things think today top topic totally touch
    touched touches touching trouble try trying turn understand understanding understands urgent used uses using versed
    walk want wanted wants way well whiz wizard wonder wondering work worked working works written wrote yeah yes yo
    authored built created implemented added designed introduced broke originally repo repos repository repositories
""")
"""With `GRAMMAR`, the words of asking itself. They are trimmed from a topic."""

CUES = _words("""
    accomplished accomplishments achievements active activity alive background biography changelog breakdown bugs
    bugfixes
    collaborate collaborated collaborates collaboration collaborator collaborators commands commit commits committed
    committers compare contribute contributing contribution contributions contributor contributors counted current day
    days dead delivered depend depends details digest factor feature features first fixed fixes fixing half happened
    happening health highlights history info joined joiners landed language languages leaderboard leaves list merged
    missing month monthly months network newbies newcomer newcomers newsletter numbers overview past previous productive
    profile project projects quality quarter quarters rank ranking recap recent recently release report revert reverted
    reverts roundup self shipped shipping ships skill skills skillset stack stats statistics status strengths summarise
    summarize summary sync synced technologies test tests timeline together tracked update updates week weeks worst
    write writes year years yesterday january february march april august september october november december
""")
"""Words that decide what is asked. Typos are corrected to these and to the words of asking."""

_PLAIN = _words("""
    abandon access accelerate account achieve act add address admin agent ai alert algorithm allow alone along analytic
    android angular api app approve architecture arm art article asset async attention audit auth authentication author
    auto average aws azure back backend bad base bash basic batch begin believe big bill bio black block blog blue board
    body book boss bot bottom box brag branch break brief bright bring brown browser buddy budget build bunch bus
    business busy button buy cache call capital card careful case cat catch center chain channel chart check checkpoint
    choose ci city class clean clear cli click client close cloud cluster code coffee cold color comment common
    community compiler complete component computer config connect console content context control cook copy core cost
    count country couple cover coverage cpp cpu crash create cross css cuda customer cycle daily dark dashboard data
    database date debug deep default deliver demo deploy deployment design desktop detail device different dig dinner
    direct directory dive django doc docker document documentation dog domain door down draft draw drive driver drop due
    early easy eat edge edit editor effort email end engine enough entire env error event example face fact fail fair
    fall far fast feedback feel field file final fine finish fire fit fix flag flaky flow focus folder follow food force
    form format forward frame framework frank free fresh friend front frontend full fun function funny future game
    gateway gcp general gist git github glance go golang google gpu grace grade grant graph gray green group grow guess
    guide hack hall handle handler happy hard head hear heavy high hill hire hit hold holiday home hook hope host hot
    hour house html http huge human image impact important improve include index infra infrastructure input install
    integration interest interface internal intern intro introduce involve ios item java javascript jax job join joke
    keep kernel key king kotlin kubernetes lab land large late later latest launch layer lead least leave left legacy
    less level lib library life light limit line link lint linux live load local lock log logic login long loop love low
    lunch mac machine macos mail main major man manage manager map mark master match matter max meet meeting member
    memory merge message metric middle migration min mind minute miss mobile mode model module moment money monitor move
    movie music name native near never news next nice night node normal note nothing number object office often old
    onboard open operator ops option order org output overall overlap package page paragraph park parser partner pass
    patch path pay payment peer perf performance period php picture piece pipeline pizza place plan platform play plugin
    poem policy portal post postgres power pr prep prepare present president price private process prod product
    production program progress promo promotion prs public pull push put python pytorch query queue quiet quit raise ran
    random rate rather react read ready real reason recipe red redis refactor regression regular remember remind remove
    render request research resource rest result return rich risk road rock role roll room root rose round route router
    ruby rule run rundown runner runtime rust safe sale sample save scala scale scheduler schema scoop score screen
    script sdk search second security seem seen send senior sent server service session set setting setup share shell
    ship shop short sign signal simple sing single site size sky slack sloppy slow small smart snapshot snow software
    solid song soon source space spec speed spend spent sprint sql staff stage stand standup star state stay step stock
    stone stop storage store story stream string style suite summer support swift switch system table tag task tech
    template tensorflow term terraform text theme ticket time tiny tldr token tomorrow tool total track train trainer
    translate tree trend true turn type typescript ui unit unknown upgrade usage use user usual util value version video
    view vue wait wall watch water weather web website weekend weekly welcome west white whole wiki win window winter
    wise wood word worker workflow world worth wrap wrong young gave made took taken went came found kept told thought
    began brought led met said saw won wise jan feb mar apr may jun june jul july aug sep sept oct nov dec
""")

SHORTHAND = {
    short: full.replace("_", " ")
    for short, full in (
        pair.split("=")
        for pair in _words("""
            u=you ur=your r=are pls=please plz=please plss=please thx=thanks ty=thanks tnx=thanks abt=about bout=about
            w/=with w=with b/w=between re=about wat=what wut=what wht=what hu=who whois=who_is whos=who_is whats=what_is
            hows=how_is wheres=where_is thats=that_is theres=there_is im=i_am ive=i_have i'd=i_would i'll=i_will
            whove=who_have whod=who_would whatve=what_have whatd=what_did hes=he_is shes=she_is theyre=they_are
            theyve=they_have we're=we_are weve=we_have youre=you_are lets=let_us it's=it_is dont=do_not doesnt=does_not
            didnt=did_not isnt=is_not arent=are_not cant=can_not wont=will_not hasnt=has_not havent=have_not
            wasnt=was_not werent=were_not gimme=give_me lemme=let_me wanna=want_to gonna=going_to gotta=got_to
            yr=year yrs=years mo=month mos=months mth=month mths=months wk=week wks=weeks qtr=quarter ppl=people
            halp=help hlp=help hlep=help teh=the fav=favourite goto=go-to tl;dr=tldr sup=what_is_up wassup=what_is_up
            collab=collaborate collabs=collaborators contribs=contributions exp=experience any1=anyone sum1=someone
            some1=someone smth=something rn=right_now atm=at_the_moment btw=anyway fyi=anyway &=and +=and vs=versus
            self-review=self_review round-up=roundup first-time=first_time first-timers=newcomers co-authors=coauthors
            bus-factor=bus_factor month-by-month=month_by_month wrap-up=wrapup 1on1=1:1 1-on-1=1:1 1-1=1:1
            one-on-one=1:1 one-to-one=1:1 upto=up_to til=until whome=whom knos=knows noes=knows nows=knows
        """)
    )
}

FILLER = GRAMMAR | CHATTER
_CORRECT = sorted(FILLER | CUES)
_ORDINARY = FILLER | CUES | _PLAIN | {*MONTHS, *NUMBERS, *ORDINALS, *WEEKDAYS}
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ly", ""))


def is_ordinary(word: str) -> bool:
    """Whether a lower-case word is everyday English or shop talk, in any usual inflection."""
    if word in _ORDINARY or word in SHORTHAND or not any(letter.isalpha() for letter in word):
        return True
    stems = [word.removesuffix(end) + back for end, back in _ENDINGS if word.endswith(end)]
    stems += [stem[:-1] for stem in stems if stem[-2:] == stem[-1:] * 2]
    return any(len(stem) > 2 and stem in _ORDINARY for stem in stems)


@lru_cache(maxsize=4096)
def corrected(word: str) -> str:
    """The word of a question that this is a typo of, or else the word itself."""
    if not (3 <= len(word) <= 20 and word.isascii() and word.isalpha()):
        return word
    near = process.extract(word, _CORRECT, scorer=OSA.distance, score_cutoff=2 if len(word) > 8 else 1, limit=8)
    swapped = [right for right, _, _ in near if sorted(right) == sorted(word)]
    dropped = [right for right, _, _ in near if len(right) > len(word) > 3 or set(right) == set(word)]
    others = [right for right, _, _ in near if len(word) > 4 and right[0] == word[0]]
    return next(iter(swapped + dropped + others), word)
