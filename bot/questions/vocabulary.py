"""Which words are plain English, so that names and topics stand out from them."""

from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.questions.cues import cue_words, stems
from bot.questions.dates import MONTHS, NUMBERS, ORDINALS, WEEKDAYS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


GRAMMAR = _words("""
    a about above across after again against all also although am among an and another any anybody anyone anything are
    around as at be because been before behind being besides between beyond both but by can could did do does doing done
    during each either else even ever every everybody everyone everything except excluding few for from had has have
    having he her here hers him his how i if in inside instead into is it its just many me might mine more most much
    must my myself near no nobody none nor not now of off on once only onto or other others our ours out over please
    regarding same shall she should since so some somebody someone something still such than that the their theirs them
    then there these they this those though through till to too towards under unless until up upon us very via was we
    were what whatever when whenever where whether which while who whoever whom whose why will with within without would
    yet you your yours
""")

CHATTER = _words("""
    able according acting actually added advice afternoon ago already always answer anyhow anymore anyway anywhere apart
    appreciate approved area areas asap aside ask asked asking assign authored authority available badly basically best
    better bit blocked bother brains breaks broke buddy bug built bylines care chance change changed changes charge chat
    cheers clue codebase colleague colleagues come comes comfortable company completely concerning confused consult
    contact contributed contributes convince cool crashed crashing created curious currently deal deals dear deep deeply
    definitely designed dev developer developers devs dm dri drives driving dude engineer engineers evening exactly
    experience experienced expert expertise experts explain familiar familiarity figure find fluent folks generally get
    gets getting give gives go-to going gone good got great grok groks guidance guide guru gurus guy guys hand
    handled handles hands-on happen happens hates heck hell hello help helping hey hi hmm hmmm honest honestly idea
    ideally ideas implemented inside-out introduced involving issue issues keeps kind kinda kindly knew know knowing
    knowledge knowledgeable known knows last lately learn let like likely literally little lol look looking looks lost
    lot lots maintain maintained maintainer maintainers maintaining maintains make makes mate maybe mean mentor modified
    morning mostly nah nearby need needed needs new ninja nope oh ok okay omg one ones originally own owned owner owners
    ownership owning owns pair part parts people perhaps person personally pick ping poc point poke possibly pretty
    probably problem problems proficient properly question questions quick quickly reach really recommend regarding
    related repo repos repositories repository resident responsible review reviewed reviewer reviewers right savvy say
    see seems seriously show side simply sir skilled sme somehow somewhere sorry sort sorted speak specialises
    specialist specialists specializes specifically start stopped strong struggling stuck stuff subject suggest super
    sure take takes talk tbh team teammate teammates tell tf thank thanks thing things think throwing today top topic
    totally touch touched touches touching tour toward trouble try trying turn typically ugh umm unblock understand
    understanding understands urgent urgently used uses using usually versed walk want wanted wants way well whisperer
    whiz whom whos whose wizard wonder wondering work worked working works written wrote wtf yeah yes yo
""")
"""With `GRAMMAR`, the words of asking itself. They are trimmed from a topic."""

CUES = _words("""
    accomplished accomplishments achievements active activity alive april august background biography breakdown bugfixes
    bugs changelog collaborate collaborated collaborates collaboration collaborator collaborators commands commit
    commits committed committers compare contribute contributing contribution contributions contributor contributors
    counted current day days dead december delivered depend depends details digest factor feature features february
    first fixed fixes fixing half happened happening health highlights history info january joined joiners landed
    language languages leaderboard leaves list lookup march merged missing month monthly months network newbies newcomer
    newcomers newsletter november numbers october overview past post previous productive profile project projects
    quality quarter quarters rank ranking recap recent recently release report revert reverted reverts roundup self
    september shipped shipping ships skill skills skillset stack statistics stats status strengths summarise summarize
    summary sync synced technologies test tests timeline together tracked update updates week weeks whois worst write
    writes year years yesterday
""")
"""Words that decide what is asked. Typos are corrected to these and to the words of asking."""

INCIDENTAL = _words("""
    1:1 able absent access according act active advice advise afraid against ages annoy answer apology approach
    appropriate approval approve assigned assist assistance aware away awesome awful background baffle bang basic beg
    beginner behave behind big bit blame block blow boss bot brain break brief bring broken buddy bug busy call
    candidate catch chance check choice clear close clue clueless code coffee comfortable commit company confident
    connect context convince cool correct course cover crash crazy curiosity curse cursed customer cv day deadline debug
    decent demo depth desk desperate detail die direct discuss domain door doubt drive drown dumb email end enough error
    escalate escalation evidence exception explanation explode eye eyes fail failing far favor favour feedback feel
    fight find fire first fit fix framework free fresh friend gap gist give given go got gotten grab grasp grok guide
    gut guy hack hair hand handle happy hard haunted head headache hear heard hire hit hold holiday hook hope horrible
    hour human incident informed inherit inner input ins insight intern internal intricacy intro introduce involve job
    join keep kill kind knock land language lately later latest lead leave lend level lie life linkedin list live long
    look loop love luck mad made magic mail main manager matter meet meeting member mention mentor mess message met min
    mind minute misbehave miss moment month mystery nag name next nice night nightmare nuance nut obvious office
    official often ok on-call onboard oncall ooo opinion org original outage outs overview paged pain painful
    participate past persuade pester place player point pointer pointers possible pr previous primary programming
    project proof proper pto pull purpose put puzzle quiet quirk ramp random read ready real rec recent recently
    recommend recommendation record refer regular relevant remind reply rescue resend resource respond resume right rope
    run rundown said sake sanity save say screw sec second seek seem send senior sense set shadow share ship shipped
    shot sick sign sign-off signoff silly simple single sit skill skillset skip-level small smart sole somewhere soon
    spare speed spend spent sprint stack staff staffing stamp star stare start stay strength strongest stumped suggest
    suggestion suit suitable suited support suppose sure tag task teach tech technical technology tell terrible think
    thought three throw ticket time tip told tomorrow tonight tool top touch touchpoint tough tour tricky two
    unavailable unblock understood unsure use usual vacation walkthrough wall warn weakness week weekend weird welcome
    whole willing wise wish word working wrap wrestle write wrong year yell
""")
"""Words of the story around a question. They may be part of a topic, but are hardly ever all of it."""

CHANGES = _words("""
    add adjust allow apply avoid bump change clarify clean cleanup convert correct create delete deprecate disable
    discard drop enable ensure expose extend fix handle implement improve introduce keep make merge migrate minor move
    prevent raise reduce refactor remove rename replace restore revert rewrite simplify skip stop support switch try
    tweak update upgrade use wrap
""")
"""Verbs that open a commit subject."""

_PLAIN = _words("""
    abandon ability absolute academic accelerate accept access accident accord account accurate achieve acquire act
    action actual adapt add addition address admin adopt advance advantage affect afford afterwards age agenda agent
    agree ahead ai aim alert algorithm allow almost alone along aloud alright alternative altogether amaze amount
    analysis analytic android angular anniversary announce annual anticipate api app apparent appear application appoint
    approve approximate apr architecture argue arm arrange arrive art article aspect assess assessment asset assume
    async attach attempt attend attention attitude attribute audience audit aug auth authentication author auto
    automatic average awkward aws azure back backend bad balance bare barely base bash basic basis batch battle beat
    beautiful become bed beer began begin behalf behavior behaviour believe belong below benefit bet beyond big bill
    billing bio birthday black blank blind block blog blue blurb board body book boring born borrow boss bot bottom
    bound box boy brag branch break breakfast brief bright brilliant bring broad brought brown browser buddy budget
    build bulk bullet bunch burn bus business busy button buy cache calendar calibration call calm came camp capacity
    capital capture card career careful carry case cat catch cause celebrate center central certain chain challenge
    channel chaos character chart cheap cheat check checkpoint chief child choose chunk ci circumstance city claim class
    classic clean clear clever cli click client close cloud cluster code coffee cold collect college color combine
    comfort comment commitment common communicate community comparison compete compiler complain complete complex
    complicate component computer concept concern concise conclude concrete condition conference config confirm conflict
    congratulate connect consider consistent console constant contain content context continue contract contractor
    control conversation convince cook copy core corner cost count country couple cover coverage cpp cpu crack craft
    crap crash create creative credit crime critical cross crowd crush css cuda culture curiosity customer cut cycle
    daily damage damn dangerous dark dashboard data database date debug dec decide decision declare decline dedicate
    deep default define definite degree delay deliver demand demo department deploy deployment depth description deserve
    design desire desktop destroy detail determine develop development device difference different difficult dig dinner
    direct direction directory dirty disappear disaster discover discussion distance distribute dive divide django doc
    docker document documentation dog domain door double doubt down dozen draft draw dream drink drive driver drop dry
    due duty early earn ease easy eat edge edit editor educate effect effective efficient effort eh elaborate elevator
    email embarrass emergency employ employee empty encourage end energy engage engine engineering enjoy enormous enough
    enter entire env environment equal error escape especial essential establish estimate evaluate evaluation event
    eventual evidence exact examine example excellent exchange excite excuse exec exercise exist existence expand expect
    expensive explore express extent extra extreme face fact fail failure fair faith fall false family famous fancy
    fantastic far fashion fast fault favorite favourite fear feb feedback feel fellow field file final finally fine
    finish fire firm fit fix flag flaky flat flavor flavour flip floor flow fly focus fold folder follow food fool foot
    footprint force foreign forget forgot forgotten form formal format former fortunate forward found frame framework
    frank free frequent fresh friend front frontend full fun function funny fuss future gain game gap gateway gather
    gave gcp general genuine ghost gift girl gist git github glad glance global go goal god golang google govern gpu
    grace grade grant graph grateful gray green grind ground group grow guess guide gut habit hack halfway hall handful
    handle handler handy hang happy hard hardly harm hate head headline hear heart heavily heavy height helpful hero
    hesitate hidden hide high hill hint hire historical hit hold hole holiday holy home hook hope host hot hour house
    html http huge huh human hundred hungry hurry hurt ignore image imagine immediate impact important impossible
    impress impression impressive improve inbox incident include incoming increase incredible indeed independent index
    indicate individual industry influence inform infra infrastructure initial initiative input inquire install instance
    integration intend interest interface intern internal interview intro introduce investigate invite involve
    involvement ios item jan java javascript jax job join joke jul july jump jun june junior justify keep kept kernel
    key kick kid king kotlin kubernetes kudos lab lack lady land large late later latest laugh launch lay layer lead
    leader leadership lean least leave led left legacy legit length less lesson letter level lib library life lift light
    limit line link lint linux listen live load local locate lock log logic login lonely long loop loose lose loss loud
    love low lucky lunch mac machine macos made mail main maintenance major majority man manage manager manner map mar
    mark market massive master match material matter max may meaning meaningful meant meantime meanwhile measure medium
    meet meeting member memory mere merge message met method metric mid middle midyear migration milestone min mind
    minor minute miss mistake mix mobile mode model modern module moment momentum money monitor mood motivate mouth move
    movement movie multiple music name narrow nasty native natural nature near neat necessary neighbor neighbour neither
    nerd nervous never news next nice night node noise noisy nominate nope normal notable note noteworthy nothing notice
    nov nowadays nowhere number numerous object objective observe occasion occur oct odd offer office offsite often old
    omit onboard ongoing online open operator opportunity oppose opposite ops option order ordinary org organisation
    organise organization organize otherwise outage outcome outline output outside outstanding overall overdue overlap
    overnight owe pace pack package packet page pager panic paper paragraph pardon park parser particular partner party
    pass passion patch path patient pattern pause pay payment peek peer pending percent percentage perf perfect perform
    performance period permanent permission personal perspective phase phone php picture piece pile pipeline pitch pizza
    place plain plan platform play pleasant pleasure plenty plug plugin plus poem policy polite poor pop popular portal
    portfolio portion position positive post postgres potential power pr practical praise precise prefer prep
    preparation prepare presence present presentation president press pressure presumably pretend price principal print
    prior priority privacy private probation proceed process prod produce product production professional program
    progress promise promo promote promotion prompt proof proposal propose protect proud prove provide prs public pull
    pursue push put python pytorch quantity query queue quiet quit quite quote raise ran random range rapid rare rate
    rather raw react reaction read ready real realise reality realize reason reasonable recall receive recipe recognise
    recognition recognize recover recruit red redis refactor reference reflect refresher regard regardless region
    regression regular reject relate relation relative relax rely remain remark remember remind reminder remote remove
    render reorg repeat represent reputation request require requirement research reserve resolve resource respect
    response responsibility rest result retro retrospective return reveal reward rich rid ride ridiculous rise risk road
    rock role roll room root rose rough round route router routine ruby rule run rundown runner runtime rush rust sad
    safe said sale sample satisfy save saw scala scale scare scary scenario scene schedule scheduler schema school scoop
    scope score scratch screen script sdk search season seat second secret section security seem seen seldom select send
    senior sent sentence sep separate sept series serious serve server service session set setting settle setup several
    severe shape share sheet shell shift shine ship shock shoot shop short shoulder shout shoutout shut shy sight sign
    signal significant silent similar simple sing single site situation size skim sky slack sleep slide slight slip
    sloppy slow small smart smell smooth snapshot snow social society soft software solid solo solution solve sometime
    sometimes somewhat song soon sound source space spec special specific speech speed spell spend spent spin spirit
    split spoke spoken spot spread sprint sql squad staff stage stakeholder stand standing standup star state statement
    stay steady steal steer step stick stock stone stop storage store story straight strange stranger strategy stream
    stress stretch strict strike string structure study stupid style submit substantial succeed success successful
    sudden suffer sufficient suit suite sum summer supply support surface surprise surround survey survive suspect swamp
    sweet swift switch system table tackle tag taken target task taste taught tech template temporary tend tendency
    tensorflow term terraform text theme theory therefore thorough thought thousand thread throughout ticket tie tight
    time tiny tire title tldr token told tomorrow took tool total town townhall trace track trade traffic trail train
    trainer transfer transition translate travel treat tree trend trick trip trivial true truly truth turn twice type
    typescript typical ugly ui ultimate unable uncertain unclear unfortunate unique unit unknown unless unlike unusual
    upcoming upgrade upset urge usage use useful user usual util vague valid valuable value variety various vary vast
    version veteran video view visible visit voice volume volunteer vue wait wake wall warm warn waste watch water weak
    weakness wear weather web website weekend weekly weigh weight welcome went west whatsoever whenever wherever
    whichever white whole wide wiki wild win window winter wise won wonderful wood word worker workflow world worry
    worse worth worthwhile wrap writeup wrong yep young yourself zero
""")

SHORTHAND = {
    short: full.replace("_", " ")
    for short, full in (
        pair.split("=")
        for pair in _words("""
            &=and +=and 1-1=1:1 1-on-1=1:1 1on1=1:1 abt=about any1=anyone arent=are_not atm=at_the_moment b/w=between
            b4=before bout=about btw=anyway bus-factor=bus_factor cant=can_not co-authors=coauthors collab=collaborate
            collabs=collaborators contribs=contributions contributer=contributor contributers=contributors didnt=did_not
            doesnt=does_not dont=do_not dunno=do_not_know exp=experience fav=favourite first-ever=first
            first-time=first_time first-timers=newcomers fyi=anyway gimme=give_me gonna=going_to goto=go-to gotta=got_to
            halp=help hasnt=has_not hav=have havent=have_not hes=he_is hlep=help hlp=help hows=how_is hu=who i'd=i_would
            i'll=i_will idk=i_do_not_know im=i_am isnt=is_not it's=it_is ive=i_have knos=knows lang=language
            langs=languages lemme=let_me lets=let_us mo=month month-by-month=month_by_month mos=months mth=month
            mths=months noes=knows nows=knows one-on-one=1:1 one-to-one=1:1 pls=please plss=please plz=please ppl=people
            q=question qtr=quarter r=are re=about regards=about rn=right_now round-up=roundup sb=somebody shes=she_is
            smth=something some1=someone sum1=someone sup=what_is_up techs=technologies teh=the thats=that_is
            theres=there_is theyre=they_are theyve=they_have tho=though thru=through thx=thanks til=until tl;dr=tldr
            tmr=tomorrow tmrw=tomorrow tmw=tomorrow tnx=thanks ty=thanks u=you upto=up_to ur=your vs=versus w/=with
            w=with wanna=want_to wasnt=was_not wassup=what_is_up wat=what wats=what_is we're=we_are werent=were_not
            weve=we_have whas=what_is whatd=what_did whats=what_is whatve=what_have whens=when_is wheres=where_is
            who're=who_are whod=who_would whois=who_is whome=whom whos=who_is whove=who_have wht=what wit=with wk=week
            wks=weeks wont=will_not wrap-up=wrapup wrt=about wth=with wut=what youre=you_are yr=year yrs=years
        """)
    )
}

FILLER = GRAMMAR | CHATTER
_ORDINARY = FILLER | CUES | INCIDENTAL | CHANGES | _PLAIN | {*MONTHS, *NUMBERS, *ORDINALS, *WEEKDAYS}


def is_ordinary(word: str) -> bool:
    """Whether a lower-case word is everyday English or shop talk, in any usual inflection."""
    if word in SHORTHAND or not any(letter.isalpha() for letter in word):
        return True
    return any(stem in _ORDINARY or stem in cue_words() for stem in stems(word))


@cache
def _correct() -> list[str]:
    return sorted(FILLER | CUES | {word for word in cue_words() if len(word) > 4})


@lru_cache(maxsize=4096)
def corrected(word: str) -> str:
    """The word of a question that this is a typo of, or else the word itself."""
    if not (3 <= len(word) <= 20 and word.isascii() and word.isalpha()):
        return word
    swaps = [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)]
    near = [
        right
        for right, _, _ in process.extract(
            word, _correct(), scorer=OSA.distance, score_cutoff=1 + (len(word) > 8), limit=8
        )
    ]
    asking = [right for right in near if right in FILLER or right in CUES]
    likeliest_first = (
        *(right for right in swaps if right in asking or (len(word) > 3 and right in SHORTHAND)),
        *(right for right in asking if len(right) > len(word) > 3 or set(right) == set(word)),
        *(right for right in swaps[1:] if len(word) > 3 and is_ordinary(right)),
        *(right for right in near if len(right) > len(word) > 3 and right[0] == word[0]),
        *(right for right in near if len(word) > (4 if right in asking else 6) and right[0] == word[0]),
    )
    right = next(iter(likeliest_first), word)
    return SHORTHAND.get(right, right)
