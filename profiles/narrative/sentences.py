"""The pieces that summaries are put together from."""

from collections.abc import Iterable

from profiles.narrative.headlines import capitalise
from profiles.narrative.story import Story
from profiles.periods import month_name
from profiles.projects.cover import Project
from profiles.prose import Prose, Span, counted, joined, plain, prose

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_FEWEST_MONTHS_TO_TELL = 4
_LONGEST_WORD = 10


def project_name(project: Project) -> Span:
    """Returns the name for a sentence. It links to the project's largest item."""
    return Span(project.name, project.items[0].url, code=project.is_code)


def project_title(project: Project) -> str:
    """Returns the name for a heading or a button. A path, or a package such as `caddyhttp`, keeps its case."""
    name = project.name
    is_run_together = name.startswith(project.repo.rpartition("/")[2]) or (name.isalpha() and len(name) > _LONGEST_WORD)
    has_no_vowel = set("aeiouy").isdisjoint(name)
    if project.is_code or (project.is_prefix and is_run_together) or has_no_vowel:
        return name
    return capitalise(name)


def project_span(project: Project) -> str:
    """Returns words such as "February to May 2026"."""
    first, last = project.months
    if first == last:
        return month_name(last)
    start = month_name(first).partition(" ")[0] if first[:4] == last[:4] else month_name(first)
    return f"{start} to {month_name(last)}"


def project_facts(project: Project, story: Story) -> str:
    """Returns words such as "31 commits, February to May 2026", or nothing where only the largest work was read."""
    if not story.complete:
        return ""
    commits = counted(project.commits, "commit")
    if len({item.month for item in story.items}) < _FEWEST_MONTHS_TO_TELL:
        return commits
    return f"{commits}, {project_span(project)}"


def number(count: int) -> str:
    """Spells out the numbers from one to nine, and gives the others in digits."""
    return NUMBERS[count - 1] if 0 < count <= len(NUMBERS) else f"{count:,}"


def capitalised(text: Prose) -> Prose:
    """Gives the text a capital, unless it begins with code."""
    if not text or text[0].code:
        return text
    return (Span(capitalise(text[0].text), text[0].url, text[0].bold), *text[1:])


def paragraph(sentences: Iterable[Prose]) -> Prose:
    """Joins the sentences that are not empty, and gives each a full stop unless it has one."""
    ended = []
    for sentence in filter(None, sentences):
        has_stop = plain(sentence).rstrip("”").endswith((".", "!", "?"))
        ended.append(sentence if has_stop else prose(sentence, "."))
    return joined(ended, " ")
