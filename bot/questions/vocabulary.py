"""Which words are plain English, so that names and topics stand out from them."""

import gzip
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.questions.time_words import MONTHS, NUMBERS, ORDINALS, WEEKDAYS
from profiles.text import word_set
from profiles.work.units import Kind

GRAMMAR = word_set("""
    a about above across after again against all also although am among an and another any anybody anyone anything are
    around as at be because been before behind being besides between beyond both but by can could did do does doing done
    during each either else even ever every everybody everyone everything except excluding few for from had has have
    having he her here hers him his how i if in inside instead into is it its just many me might mine more most much
    must my myself near no nobody none nor not now of off on once only onto or other others our ours out over per please
    regarding same shall she should since so some somebody someone something still such than that the their theirs them
    then there these they this those though through till to too towards under unless until up upon us very via was we
    were what whatever when whenever where whether which while who whoever whom whose why will with within without would
    yet you your yours
""")
"""Articles, pronouns, prepositions and other words that only hold a sentence together."""

CHATTER = word_set("""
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
"""Everyday words with which people ask, and which name no topic."""

CUES = word_set("""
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

CHANGES = word_set("""
    add adjust allow apply avoid bump change clarify clean cleanup convert correct create delete deprecate disable
    discard drop enable ensure expose extend fix handle implement improve introduce keep make merge migrate minor move
    prevent raise reduce refactor remove rename replace restore revert rewrite simplify skip stop support switch try
    tweak update upgrade use wrap
""")
"""Verbs that open a commit subject."""

_SHORTHAND_PAIRS = word_set("""
    &=and +=and 1-1=1:1 1-on-1=1:1 1on1=1:1 abt=about any1=anyone arent=are_not atm=at_the_moment b/w=between b4=before
    bout=about btw=anyway bus-factor=bus_factor cant=can_not co-authors=coauthors collab=collaborate
    collabs=collaborators contribs=contributions contributer=contributor contributers=contributors didnt=did_not
    doesnt=does_not dont=do_not dunno=do_not_know exp=experience fav=favourite first-ever=first first-time=first_time
    first-timers=newcomers fyi=anyway gimme=give_me gonna=going_to goto=go-to gotta=got_to halp=help hasnt=has_not
    hav=have havent=have_not hes=he_is hlep=help hlp=help hows=how_is hu=who i'd=i_would i'll=i_will idk=i_do_not_know
    im=i_am isnt=is_not it's=it_is ive=i_have knos=knows lang=language langs=languages lemme=let_me lets=let_us mo=month
    month-by-month=month_by_month mos=months mth=month mths=months noes=knows nows=knows one-on-one=1:1 one-to-one=1:1
    pls=please plss=please plz=please ppl=people q=question qtr=quarter r=are re=about regards=about rn=right_now
    round-up=roundup sb=somebody shes=she_is smth=something some1=someone sum1=someone sup=what_is_up techs=technologies
    teh=the thats=that_is theres=there_is theyre=they_are theyve=they_have tho=though thru=through thx=thanks til=until
    tl;dr=tldr tmr=tomorrow tmrw=tomorrow tmw=tomorrow tnx=thanks ty=thanks u=you upto=up_to ur=your vs=versus w/=with
    w=with wanna=want_to wasnt=was_not wassup=what_is_up wat=what wats=what_is we're=we_are werent=were_not weve=we_have
    whas=what_is whatd=what_did whats=what_is whatve=what_have whens=when_is wheres=where_is who're=who_are
    whod=who_would whois=who_is whome=whom whos=who_is whove=who_have wht=what wit=with wk=week wks=weeks wont=will_not
    wrap-up=wrapup wrt=about wth=with wut=what youre=you_are yr=year yrs=years
""")
SHORTHAND = dict(pair.replace("_", " ").split("=") for pair in _SHORTHAND_PAIRS)
"""The plain words for each abbreviation or contraction."""

FILLER = GRAMMAR | CHATTER
"""The words of asking, as against the names and topics that are asked about."""
ENGLISH_FILE = "english.txt.gz"
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ly", ""))
_KIND_WORDS = {
    Kind.FEATURE: "feature feat functionality enhancement",
    Kind.FIX: "bug bugfix fix hotfix patch defect regression",
    Kind.REFACTOR: "refactor cleanup clean restructure rework debt",
    Kind.PERFORMANCE: "performance perf optimisation optimization optimise optimize speedup speed faster",
    Kind.DOCS: "doc documentation document",
    Kind.TEST: "test",
    Kind.CI: "ci",
    Kind.BUILD: "build dependency dep bump",
    Kind.REVERT: "revert rollback",
    Kind.STYLE: "style format lint",
    Kind.CHORE: "chore housekeeping maintenance upkeep",
}
_KINDS = {word: kind for kind, words in _KIND_WORDS.items() for word in words.split()}


def stems(word: str) -> set[str]:
    """Returns the word, and all that it could be an inflection of."""
    found = [word.removesuffix(ending) + restored for ending, restored in _ENDINGS if word.endswith(ending)]
    with_doubled_letter = [stem for stem in found if stem[-2:] == stem[-1:] * 2]  # As "shipp" from "shipped".
    found += [stem[:-1] for stem in with_doubled_letter]
    return {word} | {stem for stem in found if len(stem) > 2 or stem == "pr"}


def kind_named(word: str) -> Kind | None:
    """Returns the kind of work that a lower-case word names, as "bugfixes" does."""
    if word == "building":  # As in "building features".
        return None
    for stem in sorted(stems(word.replace("-", ""))):
        if stem in _KINDS:
            return _KINDS[stem]
    return None


@lru_cache(maxsize=20_000)
def is_ordinary(word: str) -> bool:
    """Says whether a lower-case word is everyday English or shop talk, in any usual inflection."""
    if word in SHORTHAND or not any(letter.isalpha() for letter in word):
        return True
    return not english().isdisjoint(stems(word))


@cache
def english() -> frozenset[str]:
    """Returns all ordinary words: those above, and those that `training.train_questions` found in the examples."""
    gathered = gzip.decompress(files("bot.questions").joinpath(ENGLISH_FILE).read_bytes()).decode().split()
    return FILLER | CUES | CHANGES | {*gathered, *MONTHS, *NUMBERS, *ORDINALS, *WEEKDAYS}


@cache
def _question_words() -> list[str]:
    return sorted(FILLER | CUES)


@lru_cache(maxsize=4096)
def corrected(word: str) -> str:
    """Returns the word of a question that this is a typo of, or else the word itself."""
    if not (3 <= len(word) <= 20 and word.isascii() and word.isalpha()):
        return word
    likeliest = next(_corrections(word), word)
    return SHORTHAND.get(likeliest, likeliest)


def _corrections(word: str) -> Iterator[str]:
    """Yields what the word may have been meant as, the likeliest first. A short word gets fewer guesses."""
    most_slips = 2 if len(word) > 8 else 1
    matches = process.extract(word, _question_words(), scorer=OSA.distance, score_cutoff=most_slips, limit=8)
    near = [candidate for candidate, _, _ in matches]
    swaps = [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)]
    is_short = len(word) <= 3
    for candidate in swaps:
        if candidate in near or (not is_short and candidate in SHORTHAND):
            yield candidate
    for candidate in near:
        lost_a_letter = not is_short and len(candidate) > len(word)
        if lost_a_letter or set(candidate) == set(word):
            yield candidate
    if not is_short:
        yield from filter(is_ordinary, swaps[1:])
    if len(word) > 4:
        yield from (candidate for candidate in near if candidate[0] == word[0])
