"""Words that people use for one another when they ask about a change in other words than its author's."""

from functools import cache

from profiles.search.words import SoughtWord, index_words

_GROUPS = """
    add introduce implement
    remove delete drop eliminate
    replace switch migrate swap
    move relocate
    merge combine fold unify consolidate join
    split separate break divide
    keep retain preserve remember store persist save
    ignore discard drop skip throw
    skip bypass avoid omit
    reject refuse deny forbid disallow prevent
    allow permit accept tolerate let
    disable deactivate
    enable activate
    start begin launch spawn boot
    stop halt shutdown terminate kill exit quit
    restart reboot respawn relaunch
    crash panic die abort segfault
    hang deadlock stuck stall freeze
    fail error failure exception
    retry reattempt resend
    wait block sleep pause
    delay defer postpone lazy
    immediately eagerly instantly
    finish complete done
    check verify validate detect
    show display render print
    hide conceal mask redact
    send emit transmit post deliver
    receive arrive incoming
    fetch load retrieve download
    return give
    reply response answer respond
    create make build construct generate
    copy clone duplicate
    clear reset wipe flush purge free
    destroy teardown tear cleanup
    edit modify update alter
    overwrite override clobber
    restore recover import
    convert transform translate
    parse decode deserialize
    encode serialize
    compress gzip encode
    truncate shorten shorter trim cut
    limit cap bound maximum max
    minimum min least
    increase raise bump grow
    decrease reduce lower shrink
    small tiny little smaller
    large big huge larger bigger
    fast quick faster speed performance
    slow slower latency overhead
    old previous prior earlier legacy former
    oldest earliest first
    latest newest recent
    same identical equal duplicate
    different differ mismatch
    wrong incorrect invalid bad broken
    missing absent lack
    empty blank
    unused idle inactive
    pending outstanding queued
    several multiple many
    automatic automatically auto
    manual manually hand
    async asynchronous
    sync synchronous
    concurrent parallel simultaneous
    temporary temp tmp
    config configuration configure setting option
    argument parameter param arg flag
    function method fn helper
    boolean bool
    integer int number
    string text
    directory folder dir
    database db
    dependency library crate package
    binary executable
    repository repo
    documentation docs
    environment env
    authentication auth login signin
    certificate cert
    credential secret password token
    permission privilege access
    memory ram heap oom
    lock mutex
    log logger
    notification alert notify
    email mail
    url link uri
    host hostname domain
    address addr ip
    connection conn socket
    timeout deadline expire
    container docker dockerfile
    dialog modal popup
    dropdown select listbox menu
    colour color
    theme mode scheme
    image picture icon
    initialize initialise init setup
    behaviour behavior
    statistics stats metrics
    job task
"""


def synonyms_of(word: SoughtWord) -> SoughtWord | None:
    """Returns one sought word that stands for all the synonyms of this one, or None if it has none."""
    if len(word.forms) != 1:
        return None
    stems = _synonyms().get(word.forms[0][0])
    if not stems:
        return None
    return SoughtWord(word.typed, tuple((stem,) for stem in stems))


@cache
def _synonyms() -> dict[str, list[str]]:
    found: dict[str, set[str]] = {}
    for line in _GROUPS.splitlines():
        group = set(index_words(line).split())
        for stem in group:
            found.setdefault(stem, set()).update(group - {stem})
    return {stem: sorted(others) for stem, others in found.items()}
