"""The person of a `Request`, for the self-review."""

from bot.answers.people.lead import show_absence
from bot.answers.request import Request
from bot.render.reply import Reply
from bot.tools.people import subject
from bot.tools.people.person import Absence, read_absence
from storage.people.people import Person

Subject = subject.Subject


def read_subject(request: Request) -> Subject:
    return subject.read_subject(request.reading)


def nothing_found(request: Request, person: Person) -> Reply:
    return show_absence(person.name, read_absence(request.reading) or Absence(None), request.frame)
