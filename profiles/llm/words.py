"""Words that tell nothing about a change, and words that are not somebody's name just because somebody has it."""

from profiles.text import word_set

GRAMMAR = word_set("""
    a about above across after again against all along already also although always am among an and another any are
    around as at be because been before behind being below between both but by can cannot could did do does doing done
    down during each either else even ever every few first for from further had has have having here how however if in
    inside instead into is it its itself just last later less like longer many may might more most much must never next
    no nor not now of off often on once one only onto or other others otherwise out over own per previously rather same
    several shall should since so some still such than that the their them then there these they this those though
    three through to too two under unless until up upon us very via was we well were what when whenever where whether
    which while who whose why will with within without would yet you your
""")

PLAIN_WORDS = word_set("""
    add address adjust allow apply avoid became become began begin bring brought build built call came case cause change
    code come cover create develop enable ensure expose extend feature fix functionality gave get give given got handle
    help implement include including introduce issue keep kept land led left let made make mean meant move need new part
    prevent problem provide put ran related replace require resolve rework rewrite rewrote run set show start stop
    support switch taken take taught took turn update use used user using way went work write written wrote
""")
"""Any account of work may use these, in any inflection, whatever words the commits have."""

SHOP_TALK = word_set("""
    action agent alpha api app array auto backup base basic batch bench best beta big bill binary bit black block blue
    board book box branch bridge browser buffer bug bump cache channel chart chat check child class clean cleanup clear
    client close cluster command common config console context control copy cross cursor daily dark data date day debug
    deep design device disk doc docs draft drop echo edge editor end engine error event example extra false fast field
    file filter final flow force fork form frame free front future gate general global good grant graph green grid group
    guard hand hard hash head high home hook http image import index init input job join key lambda lane large layer
    light line link lint linux list little load lock log long loop low mac machine magic main major manual map mark
    master match math max memory merge message meta min mini minor mode model module monitor name native net network
    node note object old open option order output page parse pass patch path pin ping pipeline platform plugin point
    pool port post power price print project proxy pull push query queue quick random range read real red remove rename
    report request reset return revert review rich round route rule safe sample save scale schema script search send
    sharp shell short sign simple site size small smart soft sort source space stack stage star state static step stone
    storage store stream string strong style sum sync table tag task tech tests text time token tool tools top trace
    tree true type unit value vector version view wait watch white win window windows worker world zero
""")
"""Some are also people's names or handles. Where one is written as a word would be, it is taken for the word."""
