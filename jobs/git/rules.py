"""Loading, in an idle worker, what reading a batch will need. This module itself loads nothing."""


def load_rules(team_skills: str) -> None:
    """Imports the reader, and loads the words and the skills that it goes by."""
    import jobs.git.reader  # noqa: F401
    from profiles.narrative.words import lexicon
    from profiles.skills.vocabulary import load_vocabulary

    lexicon()
    load_vocabulary(team_skills)
