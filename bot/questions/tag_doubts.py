"""Looking up a question's tags, once its repositories are known. A tag in doubt gets a question back, never a guess."""

from collections.abc import Mapping
from dataclasses import replace

from bot.questions.context import Context
from bot.questions.doubts import LABEL_LENGTH, clarify
from bot.questions.question import Choice, Intent, Problem, Question
from profiles.history.releases import RepoTags, came_before
from profiles.history.runs import difference
from profiles.history.tag_names import distance, nearest_tags
from profiles.history.tag_ranges import LAST_RELEASE, TagRange, TagWords, ranges_meant, tag_period, tags_meant
from profiles.periods import Period, TagPeriod
from profiles.scope import Aspect

_MOST_CHOICES = 10
_MOST_NEAREST = 4
_THE_LAST_RELEASE = (TagWords(up_to=LAST_RELEASE, one_release=True),)


def settle_tags(question: Question, context: Context) -> Question:
    """Returns the question with its `tag_words` turned into its scope's tags. So are those of its choices."""
    if question.choices:
        choices = (Choice(each.label, settle_tags(each.question, context)) for each in question.choices)
        return replace(question, choices=tuple(choices))
    if not question.tag_words or question.scope.has_tags:
        return question
    settled = _in_any_repository(question, context)
    if settled.problem and question.intent == Intent.RELEASES and question.tag_words == _THE_LAST_RELEASE:
        return replace(question, tag_words=())  # The list begins with the last release, whoever's it is.
    return settled


def with_tag(question: Question, typed: str, name: str) -> Question:
    """Returns the question with a tag's name in the place of the words that were typed."""

    def exact(end: str) -> str:
        return name if end == typed else end

    words = (TagWords(exact(each.after), exact(each.up_to), each.one_release) for each in question.tag_words)
    return replace(question, tag_words=tuple(words))


def _in_any_repository(question: Question, context: Context) -> Question:
    """Finds the one repository that has the question's tags, and settles them there. Otherwise it asks back."""
    left_out = question.scope.left_out.repos or ()
    tags = {repo: own for repo, own in context.history.tags(question.repos).items() if repo not in left_out}
    repos = [repo for repo, own in tags.items() if not _unknown_in(own, question)]
    if not repos:
        return _ask_about_unknown(question, tags, context)
    if len(repos) > 1:
        with_the_paths = [repo for repo in repos if _has_paths(repo, question, context)]
        repos = with_the_paths or repos
    if len(repos) > 1 and not question.repos and (talked_of := _of_the_conversation(repos, context)):
        question = replace(question, continued=(Aspect.REPOS,))
        repos = talked_of
    if len(repos) == 1:
        return _in_repository(question.about(repos=(repos[0],)), context)
    # Of many, those that tagged something last are offered.
    repos.sort(key=lambda repo: max(tag.at for tag in tags[repo].tags), reverse=True)
    offered = [(tags[repo].repo_name, question.about(repos=(repo,))) for repo in repos]
    return _ask(Problem.TAG_IN_SEVERAL_REPOS, _typed_tags(question)[0], question, offered, context)


def _of_the_conversation(repos: list[int], context: Context) -> list[int]:
    """Returns the conversation's repository, if it has just one, and that is among these."""
    talked_of = context.continued.repos if context.continued else ()
    return list(talked_of) if len(talked_of) == 1 and talked_of[0] in repos else []


def _in_repository(question: Question, context: Context) -> Question:
    """Settles the tags in the question's one repository: as its scope's tags, or as two periods to compare."""
    [repo] = question.repos
    tags = context.history.tags([repo]).get(repo)
    if tags is None:  # A sync has deleted them meanwhile.
        return clarify(Problem.NO_RELEASE)
    periods: list[Period] = [question.before] if question.before else []
    for words in question.tag_words:
        ranges = ranges_meant(words, tags, _places(question))
        if len(ranges) != 1:
            return _ask_about_ambiguous(question, tags, context)
        if not ranges[0].is_traced:
            return clarify(Problem.TAGS_NOT_TRACED)
        periods.append(tag_period(repo, tags, _forwards(ranges[0]), context.history.zone, context.today))
    only = periods[0]
    if len(periods) == 1 and isinstance(only, TagPeriod):
        if LAST_RELEASE not in _typed_tags(question):
            question = replace(question, tag_words=())
        return question.about(after_tag=only.after_tag, up_to_tag=only.up_to_tag)
    earlier, later = sorted(periods[-2:], key=lambda period: _order_in_time(period, tags))
    if isinstance(earlier, TagPeriod):
        earlier = replace(earlier, earlier=None)
    return replace(question.about(period=later), before=earlier, tag_words=())


def _order_in_time(period: Period, tags: RepoTags) -> tuple[object, ...]:
    """Returns a key that sorts periods by their end. Two releases of one day are told apart by what they reach."""
    name = period.up_to_tag if isinstance(period, TagPeriod) else None
    reach = next((tag.reach for tag in tags.tags if tag.name == name), None)
    return period.end, name is None, reach or ()


def _forwards(tag_range: TagRange) -> TagRange:
    """Returns the range with its earlier tag first, since people say "between v2 and v1" too."""
    after, up_to = tag_range
    if after and up_to and not came_before(after, up_to) and not difference(up_to.reach or (), after.reach or ()):
        return TagRange(up_to, after)
    return tag_range


def _ask_about_ambiguous(question: Question, tags: RepoTags, context: Context) -> Question:
    """Asks which tag is meant, for the first name that fits several."""
    for typed in _typed_tags(question):
        meant = tags_meant(typed, tags, _places(question))
        if len(meant) > 1:
            offered = [(tag.name, with_tag(question, typed, tag.name)) for tag in meant]
            return _ask(Problem.AMBIGUOUS_TAG, typed, question, offered, context)
    return clarify(Problem.NO_RELEASE)


def _ask_about_unknown(question: Question, tags: Mapping[int, RepoTags], context: Context) -> Question:
    """Offers the nearest tags of the repositories that have most of the question's other tags."""
    unknown = {repo: _unknown_in(own, question) for repo, own in tags.items()}
    fewest = min(map(len, unknown.values()), default=0)
    likeliest = [repo for repo in unknown if len(unknown[repo]) == fewest]
    if not likeliest:
        return clarify(Problem.NO_RELEASE)
    first_unknown = unknown[likeliest[0]][0]
    if first_unknown.startswith(LAST_RELEASE):
        return clarify(Problem.NO_RELEASE)
    nearest = []
    for repo in likeliest:
        own = tags[repo]
        typed = unknown[repo][0]
        nearest += [(repo, typed, tag.name) for tag in nearest_tags(typed, own.repo_name, own.tags, _MOST_NEAREST)]
    nearest.sort(key=lambda each: distance(each[1], each[2]))
    offered = []
    for repo, typed, name in nearest[:_MOST_NEAREST]:
        label = name if len(question.repos) == 1 else f"{name} in {tags[repo].repo_name}"
        offered.append((label, with_tag(question, typed, name).about(repos=(repo,))))
    return _ask(Problem.UNKNOWN_TAG, first_unknown, question, offered, context)


def _ask(
    problem: Problem, typed: str, pending: Question, offered: list[tuple[str, Question]], context: Context
) -> Question:
    # One more than is shown lets the reply say that there are others.
    offered = offered[: _MOST_CHOICES + 1]
    choices = (Choice(label[:LABEL_LENGTH], settle_tags(each, context)) for label, each in offered)
    return replace(clarify(problem, typed, pending), choices=tuple(choices))


def _typed_tags(question: Question) -> list[str]:
    """Returns the names of the question's tags as they were typed."""
    return [end for words in question.tag_words for end in (words.after, words.up_to) if end]


def _unknown_in(tags: RepoTags, question: Question) -> list[str]:
    """Returns the typed names that fit none of the repository's tags."""
    return [typed for typed in _typed_tags(question) if not tags_meant(typed, tags)]


def _has_paths(repo: int, question: Question, context: Context) -> bool:
    return any(context.history.has_path(path, [repo]) for path in question.scope.paths)


def _places(question: Question) -> list[str]:
    """Returns what may name the package whose last release is meant."""
    places = list(question.scope.paths)
    if question.scope.topic:
        places.append(question.scope.topic)
    return places
