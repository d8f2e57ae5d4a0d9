"""What the skills vocabulary knows about the words of a title."""

from functools import cache

from profiles.skills.definitions import Definition
from profiles.skills.vocabulary import built_in_definitions


@cache
def field_names() -> dict[str, str]:
    """Each field as it is written inside a sentence. A team's own skills are not among them."""
    names = (skill.name for skill in _definitions() if skill.group == "field")
    return {name: name[0].lower() + name[1:] if name[1].islower() else name for name in names}


@cache
def known_topics() -> frozenset[str]:
    """The lower-case words and phrases that mean a technology or a field, whatever their context."""
    skills = (skill for skill in _definitions() if skill.group != "practice")
    return frozenset(
        phrase.lower()
        for skill in skills
        for phrase in (skill.name, *skill.lists["aliases"], *skill.lists["words"])
        if phrase.lower() not in skill.lists["ambiguous"]
    )


@cache
def technology_names() -> dict[str, str]:
    """By their lower case, but for those that are also everyday words."""
    skills = (skill for skill in _definitions() if skill.group == "technology")
    return {skill.name.lower(): skill.name for skill in skills if skill.name.lower() not in skill.lists["ambiguous"]}


@cache
def _definitions() -> list[Definition]:
    return built_in_definitions()
