"""The prompts that an assistant offers its user, one for each common job."""

from collections.abc import Mapping
from dataclasses import dataclass

from profiles.errors import BylinesError


@dataclass(frozen=True, slots=True)
class Blank:
    """Something that the user fills in."""

    name: str
    description: str
    default: str | None = None
    """None means that it is required."""


@dataclass(frozen=True, slots=True)
class JobPrompt:
    """A prompt for one job, whose template has a place for each blank."""

    name: str
    title: str
    description: str
    blanks: tuple[Blank, ...]
    template: str

    def filled(self, given: Mapping[str, str]) -> str:
        """Returns the prompt's text, or raises an error that names a blank that is unknown or missing."""
        names = [blank.name for blank in self.blanks]
        unknown = sorted(given.keys() - names)
        if unknown:
            raise BylinesError(f"{self.name} has no argument {unknown[0][:60]}. It takes: {', '.join(names)}.")
        values = {}
        for blank in self.blanks:
            values[blank.name] = given.get(blank.name, "").strip() or blank.default
            if values[blank.name] is None:
                raise BylinesError(f"The argument {blank.name} is required: {blank.description}")
        return self.template.format(**values)


_PERSON = Blank("person", "A name, a handle or an address.")

_ONE_TO_ONE = """\
Prepare my notes for a one-to-one with {person}, covering {period}.
Call get_profile for their role, and find_changes for their work in that period. Read the largest with get_change.
Call find_open_pulls for what they have in flight, and list that too.
Write two or three sentences on what they worked on and what it was for. Then give up to five changes that are worth \
mentioning, each with its link, and three questions that the work raises. Do not assess or compare them."""

_SELF_REVIEW = """\
Draft a self-review for {person}, in the first person, covering {period}.
Call get_profile for the main work, and find_changes in the order "largest" for what it consisted of. Read the main \
changes with get_change.
Group the work under the names that the team uses. For each group say what was built, what for, and to what effect \
where a commit says so, with links. Claim nothing that the commits do not show, and leave no placeholders."""

_RELEASE_NOTES = """\
Write release notes for {repo}, covering {release}.
Call get_repository for its tags, and then find_changes with `after_tag` and `up_to_tag`, through all pages. Call \
find_people with the same range, and again with the status "new".
Use this order: security, breaking changes, features, fixes, and then the contributors with their handles and the \
first-timers. Leave out upkeep and whatever was reverted. Link each entry, and write Markdown that is ready to paste."""

_HANDOVER = """\
Write a handover document for the work of {person}.
Call plan_handover for the code that depends on them and their open pull requests, get_profile for their main work, \
and find_changes in the order "newest" for what they did last.
For each area say what it is, how much of it only they have written, and who could take it over, with the evidence. Do \
not propose somebody who has gone quiet or left without saying so. End with what git cannot tell, such as access."""

_PROMPTS = (
    JobPrompt(
        "one_to_one",
        "Prepare a one-to-one",
        "Notes on a teammate's recent work, with questions to ask.",
        (_PERSON, Blank("period", "Such as: since 10 June.", "the last 30 days")),
        _ONE_TO_ONE,
    ),
    JobPrompt(
        "self_review",
        "Draft a self-review",
        "Your own work in the first person, with links.",
        (Blank("period", "Such as: 2026.", "the last 12 months"), Blank("person", _PERSON.description, "me")),
        _SELF_REVIEW,
    ),
    JobPrompt(
        "release_notes",
        "Write release notes",
        "What went into a release, and who made it.",
        (
            Blank("repo", "The repository's name."),
            Blank("release", "A tag, or a range of tags.", "what has not been released yet"),
        ),
        _RELEASE_NOTES,
    ),
    JobPrompt(
        "handover",
        "Plan a handover",
        "What depends on somebody who is leaving, and who could take it over.",
        (_PERSON,),
        _HANDOVER,
    ),
)
PROMPTS: dict[str, JobPrompt] = {prompt.name: prompt for prompt in _PROMPTS}
