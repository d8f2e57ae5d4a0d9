"""Selecting commits by the terms of their subjects and paths, as far as those may be shown, and by their tickets."""

from collections.abc import Collection, Sequence

from profiles.messages.tickets import typed_key
from profiles.search.terms import BREAKING, SECURITY, project_term, ticket_term
from profiles.search.topics import Forms, terms_in
from storage.messages.screening import telltale_commits
from storage.reports.view import View
from storage.search.index import Selection, with_terms


def with_words(view: View, *choices: Sequence[Forms]) -> Selection:
    """Selects the commits that fit all the forms of any one choice."""
    return with_terms(view.session, view.repos, *choices, without=withheld_commits(view, terms_in(*choices)))


def withheld_commits(view: View, sought: Collection[str]) -> list[int]:
    """Returns the commits that have one of the terms only in a withheld name. Finding them would give it away."""
    return telltale_commits(view.session, view.repos, view.disclosure.redactor, words=(), terms=sought)


def breaking_changes(view: View) -> Selection:
    """Selects the commits whose message or pull request says that they break something for their users."""
    return with_terms(view.session, view.repos, [((BREAKING,),)])


def security_fixes(view: View) -> Selection:
    """Selects the commits whose message or pull request says that they mend a vulnerability."""
    return with_terms(view.session, view.repos, [((SECURITY,),)])


def ticket_forms(view: View, topic: str) -> Forms | None:
    """Returns what a ticket's commits are found by, or None if the topic is no ticket's key.

    In lower case, `shop-12` is a key only where some commit has a ticket of that project, since `flan-2` is a name.
    """
    key = typed_key(topic)
    if key is None:
        return None
    if not key.isupper():
        of_project = with_words(view, [((project_term(key),),)])
        if view.session.value(of_project.ids.limit(1)) is None:
            return None
    return ((ticket_term(key),),)
