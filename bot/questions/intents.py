"""What kind of question an outline such as "what did P do in R T" is. The first rule that fits decides."""

import re
from enum import Enum, auto
from functools import cache

from bot.questions.question import Intent, Problem
from profiles.work import Kind


class About(Enum):
    """What a rule needs the question to be about."""

    ANYTHING = auto()
    PERSON = auto()
    NO_PERSON = auto()


_GAP = r"(?: \S+){0,3}?"
_WORKER = (
    "(?:engineers?|dev(?:eloper)?s?|programmers?|coders?|performers?|employees?|contributors?|committers?|people|person"
    "|members?|teammates?|workers?|reports?|one)"
)
_WHO = "(?:who|whom|anyone|anybody|someone|somebody|(?:which|what|any) " + _WORKER + "|people|folks)"
_DID = (
    r"(?:did|done|do|doing|work(?:s|ed|ing)?|ship\w*|fix\w*|built|build\w*|land\w*|merged?|deliver\w*|commit\w*"
    r"|contribut\w+|accomplish\w*|achiev\w+|chang\w+|add(?:ed)?|wr[io]te|written|made|touch\w*|push\w*|implement\w*)"
)
_SUBJECT = "(?:P|i|he|she|they)"

_RULES: tuple[tuple[Intent | Problem, About, str], ...] = (
    (
        Intent.COUNTED,
        About.ANYTHING,
        r"(?:commits?|numbers?|lines|prs?|work|contributions|stats|counts?|figures|totals?)(?: \S+){0,5}?"
        r" (?:missing|counted|calculated|computed|not show\w*|not appear\w*|not count\w*|wrong|so low|too low|off$"
        r"|not match\w*|not add up|left out|excluded|come from|differ\w*|lower than|not there)"
        rf"|missing{_GAP} (?:commits|contributions)|how (?:do|does|did) (?:you|bylines|it) (?:count|calculate|compute)"
        rf"|what (?:is|was|gets|got) (?:counted|left out|excluded)|explain{_GAP} (?:numbers|counts?|stats)"
        rf"|why(?: \S+){{0,6}}? (?:only|so few|zero|no|not)(?: \S+){{0,4}}? commits?|where are (?:my|P) commits"
        rf"|^counted|how did you (?:get|arrive at|work out)",
    ),
    (
        Problem.RANKING,
        About.ANYTHING,
        rf"(?:better|worse|stronger|weaker|faster|slower|smarter|harder|(?:more|less|fewer) \S+){_GAP} than (?:P|me|i)"
        rf"|P{_GAP} (?:better|worse|more|less)(?! (?:lines|commits) T){_GAP} than|P versus|versus P"
        rf"|compared? (?:P|me|my)"
        r"|(?:P|i) (?:compares?|stacks? up)|(?:better|worse|more|stronger|faster|harder)(?: \S+){0,3} P or"
        rf"|(?:should|can|do|to) (?:(?:i|we) )?(?:fire|sack|promote|lay off|let go|pip)|let P go"
        rf"|(?:be|get|gets) (?:fired"
        r"|promoted|laid off|let go|sacked)|deserves?|under-?perform\w*|slack(?:ing|ers?)|laz(?:y|iest)|dead ?weight"
        r"|pulling (?:\S+ )?weight|(?:rate|grade|score|rank|judge) (?:P|me|my|every\w+|all|the team|our|them|people)",
    ),
    (
        Intent.DEPENDS,
        About.ANYTHING,
        r"(?:bus|truck|lottery) factor|hit by a bus|single points? of failure|key[ -]person|knowledge (?:silos?|risk)"
        r"|(?:depends?|depending|dependent|rel(?:y|ies)|reliant|rests?|hinges?) (?:\S+ )?on (?:P|me|him|her|them"
        r"|one|a single"
        rf"|just one|only one)|(?:if|when|once|after) {_SUBJECT} (?:\S+ ){{0,2}}?(?:leaves?|left|quits?|resign\w*|goes"
        r"|go on|went|retires?|away|gone|out|moves? on)|(?:P|i) (?:is|am) (?:leaving|quitting|going on)|(?:lose|lost) P"
        r"|only (?:P|i|one person|1 person) (?:\S+ )?(?:knows?|owns?|understands?|touch\w*|maintains?)|^depends"
        r"|P (?:is )?the (?:only|sole)|(?:take over|cover|backup|back up|replace|step in|fill in) (?:\S+ )?P"
        r"|hand-?over|offboard\w*|siloed|(?:lose|do|happens?|manage) without (?:P|me)|what does P own",
    ),
    (
        Intent.NETWORK,
        About.PERSON,
        rf"who(?:m| else)? (?:do|does|did|has|have|is|am|are|was) {_SUBJECT}(?: \S+){{0,4}}? (?:with|alongside)"
        rf"|who{_GAP} (?:works?|worked|working|pairs?|paired|codes?)(?: \S+){{0,2}}? (?:with|alongside) (?:P|me"
        rf"|him|her|them)"
        r"|(?:who|whom) (?:\S+ )?reviews? (?:P|my|his|her|their) (?:code|prs|work)|peer review\w*"
        r"|feedback (?:on|for|about) (?:P|me)",
    ),
    (
        Intent.QUALITY,
        About.PERSON,
        rf"{_SUBJECT}{_GAP} (?:writes?|writing|written|adds?|adding|includes?|including|skips?){_GAP} (?:tests?"
        rf"|docs|documentation)"
        r"|(?:use|uses|using|used|rely on) (?:\S+ )?(?:ai|copilot|llms?|claude|cursor|chatgpt)",
    ),
    (
        Intent.SKILLS,
        About.PERSON,
        rf"(?:does|do|did|would|might) {_SUBJECT} (?:\S+ )?(?:know|understand)(?! P)|(?:if|whether) P knows"
        rf"|{_SUBJECT}{_GAP} (?:familiar|experienced?|expert|proficient|skilled|comfortable|fluent|knowledgeable)"
        rf"(?: \S+)? (?:with|in|on|at|about)|{_SUBJECT}{_GAP} (?:good|great|strong|strongest|best|decent) (?:at"
        rf"|with|in)"
        r"|how (?:good|strong) (?:is|am) \S+ (?:at|with|in)|(?:ask|go to) P (?:about|for)"
        r"|(?:can|could|would) P (?:be able to )?(?:help|write|code|do|review|handle)"
        r"|is P (?:\S+ ){1,4}(?:expert|to ask)",
    ),
    (
        Problem.RANKING,
        About.ANYTHING,
        rf"(?:who|which \S+){_GAP} (?:most|least|fewest|more) (?:commits|lines|code|bugs|prs|work|features|productive)"
        rf"|(?:best|worst|weakest|strongest|smartest|slowest|fastest|10x|star|bottom|greatest|lowest|highest)(?: \S+)?"
        rf" (?!person|one|people){_WORKER}(?! (?:to (?:ask|talk|help|review|contact|ping)|for (?!R)))"
        r"|(?:best|worst|cleanest|buggiest|sloppiest) (?:quality )?code"
        r"|(?:most|least) (?:productive|valuable|talented)",
    ),
    (
        Intent.REPO,
        About.NO_PERSON,
        rf"(?:who|is anyone|does anyone|how many){_GAP} (?:works?|worked|working|contribut\w+|commit\w*|active"
        rf"|involved)(?: the)?(?: most)? (?:on|to|in)"
        r"(?: the)?(?: repo)? R(?: repo| project)?(?: the most| most)?(?: T)?$(?<!time R)",
    ),
    (
        Intent.NEWCOMERS,
        About.NO_PERSON,
        r"newcomers?|newbies?|joiners|(?:new|newest|fresh|first time) (?:contribut\w+|committers?|people|folks|faces"
        r"|hires?|dev(?:eloper)?s|engineers|members|authors|starters|names|teammates|blood)(?!.* (?:ask|talk))"
        r"|first (?:T )?(?:timers|commits?|contributions?|prs?)|for the first time"
        r"|(?:who|anyone|anybody|someone) (?:is |are |was |has |have |T |just )*(?:new|joined|join|started|onboarded)",
    ),
    (
        Intent.EXPERTS,
        About.ANYTHING,
        rf"^(?:experts?|owners?)|{_WHO}(?: \S+){{0,5}}? (?:knows?|knew|owns?|owned|understands?|maintains?|maintaining"
        r"|familiar|experienced?|expertise|knowledge\w*|responsible|in charge|speciali[sz]\w+|handles"
        r"|looks? after|versed"
        r"|context|takes care|deals? with|proficient|fluent)(?! (?:what|who|how many|if) (?:P|is P|did|happened))"
        rf"|{_WHO}(?: \S+){{0,5}}? (?:ask|talk|speak|ping|bug|bother|contact|reach|dm|consult|poke|go to|turn to|chat"
        r"|help|explain|review|pair|walk|assign|loop in|tag|message|see about|teach|answer|show me around"
        r"|onboard me|look (?:at|into))|who (?:do|should|can|could|would) (?:i|we) (?!fire|promote|thank)\S+"
        r"|(?:best|right|go-to|go to|point|good) (?:person|people|guy|one|contact|reviewers?)|point of contact",
    ),
    (
        Problem.RANKING,
        About.ANYTHING,
        r"rank(?:ed|ing|ings)?|leaderboard|scoreboard|league table|worst|mvp|top performers?|productivity|rockstar"
        rf"|(?:least|less) (?:active|work)|the least|hardest|compare{_GAP} {_WORKER}|(?:sort|order){_GAP} by"
        rf"|out of (?:10|ten|5)"
        r"|who is (?:the |our |my )?(?:best|better|top|greatest|fastest|slowest"
        r"|smartest)(?! (?:at|with|for|on|to|contrib\w+))"
        rf"|(?:is|am) (?:P|i) (?:\S+ ){{0,2}}(?:good|bad|productive|competent|great)(?: {_WORKER}| enough)?$"
        r"|how (?:good|productive|bad) (?:is|am|was) (?:P|i)(?! code| commits| tests)"
        r"|(?:a|P) (?:raise|bonus|rating|grade|score)",
    ),
    (
        Intent.EXPERTS,
        About.NO_PERSON,
        r"experts?|expertise|go-to|gurus?|sme|specialists?|(?:code ?)?owners?|ownership|maintainers?|reviewers?|stuck"
        r"|authority|(?:need|want|get|use)(?: some| a)? (?:help|hand|advice|guidance) (?:with|on)"
        r"|questions? (?:about|on)"
        rf"|struggling|whose|{_WHO}(?: \S+){{0,3}}? (?:good|best|strong|great|strongest) (?:at|with|for|on|in)"
        rf"|{_WHO}{_GAP} (?:wrote|written|built|created|authored|implemented|designed|introduced|added|touch\w+"
        rf"|modified"
        r"|changed|edited|been (?:in|into|near)|fix|debug|used|uses|dealt|broke|set up|made"
        r"|(?:works?|worked|working|hacked)(?: \S+){0,2}? (?:on|with|in))"
        r"(?! (?:T|what|$))|^help(?: me)? with|our \S+(?: \S+)? (?:person|guy|people|wizard)",
    ),
    (
        Problem.OFF_TOPIC,
        About.ANYTHING,
        r"(?:P|my|his|her|their) (?:salary|pay|phone|birthday|age|password|calendar|schedule|address|home|vacation|pto)"
        r"|how old|(?:P|i) (?:earns?|lives?|gets? paid|married)|^how (?:do|can) i (?!see|find|get|compare)\S+"
        r"|^(?:(?:can|could|will) you )?(?:deploy|restart|delete|create|book|order|schedule|revert|run|clone|install"
        r"|translate|invite|approve|kick|ban|call|email|ping) (?:a|an|the|my|P|R)",
    ),
    (
        Intent.NETWORK,
        About.PERSON,
        r"collaborat\w+|network|together|co-?authors?|co-?authored|co-?workers|teammates|peers|overlap\w*|in common"
        r"|(?:work|works|worked|working|pair|pairs|paired|pairing)(?: \S+){0,2}? (?:with|alongside)(?: P| me| T|$)"
        r"|same (?:stuff|things?|files?|code|areas?|projects?|repos?)|cross(?:ed)? paths|connections?|connected|circle"
        r"|know (?:P|each other)|partners?|colleagues|alongside|close(?:st|ly)",
    ),
    (
        Intent.QUALITY,
        About.PERSON,
        r"quality|revert\w*|roll(?:ed)? ?backs?|tests|test(?:ed|ing)?|coverage|buggy|sloppy|careful|reliab\w+|rework\w*"
        r"|maintainab\w+|correctness|regressions?|churn|ai|copilot|ai-\w+|llm|break(?:s|ing)?|hygiene|signals|hold up"
        r"|(?:good|clean|solid|stable|big|large|small|safe|risky)(?: \S+){0,2} (?:code|commits|changes|prs)"
        r"|(?:commit|pr) size"
        r"|(?:code|commits|changes|prs)(?: \S+){0,2} (?:good|clean|solid|stable|small|big|large|huge|tiny"
        r"|documented)|how is \S+ code"
        r"|(?:introduce|cause)s?(?: \S+){0,3} bugs|follow-?up fix\w*|need(?:s|ed)? (?:fix\w+|to be fixed)",
    ),
    (
        Intent.SKILLS,
        About.PERSON,
        r"skill\w*|stack|languages?|technolog\w+|tech|strengths?|expertise|expert|speciali[sz]\w+|special(?:i?t\w+)"
        r"|good at|best at|frameworks?|tools|forte|strong (?:suits?|points?|areas?)|competenc\w+|superpowers?|knowledge"
        rf"|(?<!should ){_SUBJECT} (?:knows?|codes? in|programs? in|writes? in)|experience|what can {_SUBJECT} do"
        rf"|wheelhouse|shines?|excels?"
        rf"|(?:has|have|does|do|did) {_SUBJECT} (?:T )?(?:used?|worked with|work with|written|write|touched"
        rf"|done any) (?!T)"
        r"|front-?end or|back-?end or|what areas",
    ),
    (
        Intent.HISTORY,
        About.PERSON,
        r"history|timeline|month by month|(?:by|per|each) month|monthly"
        r"|self (?:review|assessment|eval\w*|appraisal)|brag"
        r"|up to|(?:performance|perf|annual|year|mid-?year|my) review|promo\w*|accomplishments|achievements|changelog",
    ),
    (
        Intent.PROFILE,
        About.PERSON,
        r"profile|who (?:is|am|was) (?:P|i|he|she)|tldr|bio|biography|background|intro\w*|1:1|one on one|overview"
        r"|rundown"
        rf"|(?:what (?:does|do)|how (?:is|am)) {_SUBJECT} (?:\S+ )?(?:do|doing|work on)(?! T)"
        rf"|(?:know|tell me|more) about P(?: T)?$"
        r"|(?:have|got) on (?:P|me)|should i know|role|lowdown|snapshot|whoami",
    ),
    (
        Intent.HISTORY,
        About.PERSON,
        rf"{_DID}|activity|active|busy|bugs?|bugfix\w*|features?|prs?|pull requests?|refactor\w*|recap|highlights|wins"
        r"|progress|output|impact|focus\w*|spen[dt]|latest|log|(?:anything|something|much) (?:new )?(?:from|by)"
        r"|P (?:year|month|week|quarter)|lines"
        r"|new (?:with|from)|happen\w*|going on|updates?|digest",
    ),
    (
        Intent.PROFILE,
        About.PERSON,
        r"summar\w+|stats|statistics|info\w*|details|describe|look ?up|brief|numbers|card|pull up|meeting|prep\w*",
    ),
    (
        Intent.DIGEST,
        About.NO_PERSON,
        r"digest|recap|round ?up|newsletter|wrap ?up|(?:monthly|weekly|quarterly) \S+|(?:month|year|T) in review"
        r"|^(?!.*\bR\b)what .*(?:ship|shipped|happened|landed|done) T"
        r"|(?:across|in) (?:all|every) (?:\S+ )?repos? T"
        r"|^(?!.*\bR\b).*(?:T (?:summary|report|highlights|update)|(?:summar\w+|report|highlights)(?: \S+){0,2} T)",
    ),
    (
        Intent.REPO,
        About.NO_PERSON,
        r"^repo(?:sitory)?|contributors?|committers?|contribut(?:es|ed|ing|ions)|going on|happen(?:ed|ing)"
        r"|what is (?:new|up)"
        r"|maintained|dead|alive|abandoned|active|activity|busiest|busy|hot ?spots|shipped|landed|merged|commits"
        rf"|what{_GAP} (?:ship|changed|miss|released|get done|got done)|catch me up"
        rf"|(?:features|bugs|fixes){_GAP} (?:R|T)"
        rf"|(?:we|team|everyone){_GAP} (?:{_DID}|up to)|R.* (?:{_DID}|stats|overview|summary|health\w*|status"
        rf"|languages?|stack"
        r"|history|info|updates?|news|highlights)|(?:stats|overview|summar\w+|health\w*|status|state|languages?|history"
        r"|info|updates?|news|highlights|changes|profile|latest|tldr|rundown|tell me|describe|explain|how is).* R",
    ),
)

_WHOLE: tuple[tuple[Intent | Problem, str], ...] = (
    (
        Intent.HELP,
        r"|help(?: me)?(?: out)?|(?:i )?need (?:some )?help|\S+ help|usage|commands?|options|menu|start"
        r"|get(?:ting)? started"
        r"|(?:.* )?(?:examples?|commands|instructions|example questions)(?: .*)?|(?:who|what) are you(?: .*)?|man"
        r"|info|about"
        r"|(?:.* )?what (?:\S+ ){0,4}?(?:can|do|could|should) (?:you|i|this bot|bylines) (?:do|ask|say|type"
        r"|answer|help|tell me)"
        r"(?: (?:you|me|for|with|here|about|exactly))*|(?:.* )?what you (?:can )?do"
        r"|what (?:is|does) (?:this|bylines)(?: .*)?"
        r"|(?:.* )?how (?:do|does|can|to|should) (?:(?:i|you|this|it|bylines|the) )?(?:bot |thing )?(?:use|work"
        r"|help|start"
        r"|get started)(?: (?:this|you|it|bot|thing|bylines|me))*|how are you(?: doing)?|are you there|ping|test"
        r"|what is up",
    ),
    (
        Problem.THANKS,
        r"(?:\S+ ){0,3}(?:thanks?|cheers|appreciated?|thankyou)(?: (?!P|R|T|who|what|and|now)\S+){0,5}"
        r"|(?:(?:great|cool|nice|perfect|awesome|ok|okay|got it|good|bye|goodbye|lovely|one|job|bot|that helps|ta) ?)+",
    ),
    (
        Intent.STATUS,
        r"(?:(?:what is|show|me|the|your|sync|bot|bylines|system|check|current) )*(?:status|health)(?: check)?"
        r"|(?:when|is|are|did|has|have|how|last)(?: (?!P)\S+){0,5} (?:sync\w*|up to date|fresh|stale|refreshed"
        r"|indexed)(?: \S+){0,3}"
        r"|are you (?:up|working|alive|ok|running|online|healthy)|when (?:\S+ ){1,3}last updated?|sync",
    ),
    (
        Intent.REPOS,
        r"(?:(?:list|show|me|all|the|our|your|of|tracked|available|what|which|are|how many|give|a|see|every) )*"
        r"(?:repos|repositories|projects|repo list)(?: (?:do|are|you|we|can|i|have|track\w*|know|about|ask|being"
        r"|there|list"
        r"|watch\w*|cover\w*|available|connected|index\w*|monitor\w*|follow\w*|access|to|see|added|of|is|bylines"
        r"|does|T))*"
        r"|what (?:do|are) you (?:track|watch|index|monitor)\w*",
    ),
)

_PLEASANTRIES = (
    r"^(?:(?:hi|hey|hello|heya|hiya|howdy|yo|greetings|(?:good )?(?:morning|afternoon|evening)|bylines|please|so"
    r"|um|sorry"
    r"|(?:can|could|would) you(?= (?:please|show|list|tell|give|send|get|help)))(?: there| bot| team| all)?(?: "
    r"|$))+|(?: please)+$"
)
_SELF = (
    r"(?:my|mine|myself)(?! (?:team|reports?|manager|boss|org|colleague|teammate|1:1|meeting|new|direct|one on one))"
    rf"|(?:did|have|(?<!how )do|am|was|had|if|when|what|only) i(?! (?:miss|ask|need|get|see|use|want|find))"
    rf"|i (?:have |am )?(?:been )?{_DID}"
    r"|(?:about|on|of|with|by|to|profile|history|skills|network|quality|is|and|describe|summari[sz]e|rate) me|^me"
    r"|whoami"
    r"|(?:profile|history|skills|stats|network|quality|same|numbers) for me|self \S+|brag|P and i|why .*i"
)
_KINDS = (
    (Kind.FIX, r"bugs?|bugfix\w*|fix(?:es|ed|ing)?"),
    (Kind.FEATURE, "features?"),
    (Kind.REFACTOR, r"refactor\w*"),
    (Kind.DOCS, "docs|documentation"),
    (Kind.PERFORMANCE, r"(?:performance|perf) (?:work|improvements|changes)|optimi[sz]ations"),
)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})(?:(?<= )|(?!\S))")


def says(outline: str, pattern: str) -> bool:
    """Whether the outline has whole words that fit the pattern."""
    return bool(_compiled(pattern).search(outline))


def without_pleasantries(outline: str) -> str:
    return re.sub(_PLEASANTRIES, "", outline)


def whole_intent(outline: str) -> Intent | Problem | None:
    """Questions about the bot itself, which name no person or repository."""
    return next((intent for intent, pattern in _WHOLE if re.fullmatch(pattern, outline)), None)


def intent_of(outline: str, *, about_person: bool) -> Intent | Problem | None:
    unfit = About.NO_PERSON if about_person else About.PERSON
    return next((intent for intent, about, pattern in _RULES if about is not unfit and says(outline, pattern)), None)


def speaks_of_self(outline: str) -> bool:
    return says(outline, _SELF)


def kind_of(outline: str) -> Kind | None:
    kinds = [kind for kind, pattern in _KINDS if says(outline, pattern)]
    return kinds[0] if len(kinds) == 1 else None
