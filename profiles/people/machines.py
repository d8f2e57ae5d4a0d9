"""Recognising machines: bots, CI accounts, export accounts and AI tools."""

import re
from collections.abc import Sequence

from profiles.people.addresses import LONGEST_ADDRESS, is_no_reply
from profiles.people.assistants import is_reviewer, tool_behind
from profiles.people.signature import Signature
from profiles.people.spellings import LONGEST_NAME, without_asides
from profiles.people.words import NOBODY, PARTICLES
from profiles.text import word_set

_WORD = re.compile(r"[^\W_]+")
_CAMEL_BOT = re.compile(r"[a-z]Bot(?![a-z0-9_])")
_SERVICES = word_set("""
    allcontributors appveyor autofixci azuredevops azurepipelines bitbucketpipelines bors buildbot buildkite circleci
    codecov copybara crowdin cvs2svn deepsource dependabot dependabotpreview githubaction githubactions gitlabci
    gitlabrunner goreleaser goreleaserbot greenkeeper hostedweblate imgbot mergebot mergify precommitci pytorchmergebot
    releasebot releaseplease renovate renovatebot semanticrelease snyk teamcity transifex travisci weblate
    codacy deepsourceautofix elasticmachine gitter kibanamachine meeseeksdev meeseeksmachine restyled restyledio
    scalasteward stylecibot
""")
# Each of these is also somebody's name, so it marks a machine only with no other sign of a person.
_ALSO_NAMES = word_set("ci jenkins hudson robot")
_LAST_WORDS = word_set("bot robot automation automaton autoroll autoroller authors contributors contributor")
_JOB_WORDS = word_set("""
    account action actions agent auto automated automatic automation bot build builder builds cd ci continuous cron
    deploy deployer deployment github gitlab integration jenkins job merge nightly pipeline pipelines publisher release
    releases robot runner server service svc sync system updater workflow
""")
# The words that are left out here also turn up in people's names and handles.
_SURE_JOB_WORDS = _JOB_WORDS - {"account", "agent", "auto", "github", "gitlab", "job", "runner", "server", "system"}
# What a service calls its account, after its own name. Alone they prove nothing: Badger is a surname.
_DUTIES = word_set("""
    autofix autofixer badger badges bot bumper butler deployer export exporter fixer formatter generator importer linter
    machine migrator mirror publisher releaser scanner updater upgrader
""")
_NAME_AND_DUTY = re.compile(rf"(?:the)?(.{{3,}}?)(?:{'|'.join(sorted(_DUTIES))})")
_MAILBOX_WORDS = word_set("bot robot ci cicd automation jenkins actions action")
_SIGNS = _JOB_WORDS | _SERVICES | _ALSO_NAMES | _LAST_WORDS | _MAILBOX_WORDS | {"team", "developers", "project"}


def is_machine(signatures: Sequence[Signature]) -> bool:
    """Says whether every signature is a machine's. Hiding a person would be worse than listing a bot."""
    if not signatures:
        return False
    for signature in signatures:
        if not all(is_machine_signature(name, email) for name, email in signature.effective):
            return False
    return True


def is_machine_signature(name: str, email: str) -> bool:
    """Says whether the name and address are those of a machine."""
    name = name[:LONGEST_NAME]
    email = email[:LONGEST_ADDRESS].strip().lower()
    if "[bot]" in email or "[bot]" in name.lower() or tool_behind(name, email) or is_reviewer(email):
        return True
    words = _WORD.findall(name.lower())
    if is_service(name) or ("Bot" in name and _CAMEL_BOT.search(name)):
        return True
    local, _, domain = email.partition("@")
    mailbox = _WORD.findall(local)
    if _is_a_services_account("".join(words), local, domain):
        return True
    if _SIGNS.isdisjoint(words) and _SIGNS.isdisjoint(mailbox):
        return domain.endswith(".gserviceaccount.com")
    words = _WORD.findall(without_asides(name).lower())
    return _name_is_a_machines(words, mailbox) or _mailbox_is_a_machines(words, mailbox)


def is_service(name: str) -> bool:
    """Says whether the name is that of a well-known service, such as Dependabot."""
    return "".join(_WORD.findall(name.lower())) in _SERVICES


def _is_a_services_account(name: str, local: str, domain: str) -> bool:
    """Says whether the name is that of a service or of the sending domain, as in "fossabot <badges@fossa.io>"."""
    if name_and_duty := _NAME_AND_DUTY.fullmatch(name):
        service = name_and_duty[1]
        if service in _SERVICES or service in _SURE_JOB_WORDS:
            return True
        host = domain.rpartition(".")[0]
        label = "".join(_WORD.findall(host.rpartition(".")[2]))
        # "Tom Badger <tom@tom.dev>" is a person, and so is "Talbot <talbot@tal.dev>".
        impersonal = local in _DUTIES | NOBODY | _JOB_WORDS or is_no_reply(local)
        return impersonal and service == label
    if not name or name in NOBODY or not is_no_reply(local):
        return False
    # The name is the sender's, as in "Acme <acme-noreply@…>" and "Acme <noreply@acme.com>".
    return name == local.partition("-")[0] or name in domain.split(".")[-2:-1]


def _name_is_a_machines(words: list[str], mailbox: list[str]) -> bool:
    """Says whether the words of a name are a machine's. `mailbox` has the words before the @ of the address."""
    if not words:
        return False
    mailbox_names_nobody = all(word in _SIGNS or word in NOBODY for word in mailbox)
    if len(words) == 1:
        return mailbox_names_nobody and (words[0] in _SURE_JOB_WORDS or words[0] in ("github", "gitlab"))
    if words[-1] in _LAST_WORDS:
        return words[-2] not in PARTICLES and not _is_initial_and_surname(words, mailbox)
    if words[-1] in ("team", "developers") or words[-2:] == ["service", "account"]:
        return True
    name_names_nobody = all(word in _JOB_WORDS or word in NOBODY for word in words)
    if name_names_nobody and mailbox_names_nobody and not _SURE_JOB_WORDS.isdisjoint(words):
        return True
    job_words = [word for word in words if word in _JOB_WORDS or word in _SERVICES]
    return len(job_words) > 1 or words[0] in _SERVICES


def _is_initial_and_surname(words: list[str], mailbox: list[str]) -> bool:
    """Says whether it is like "Jan Bot <jbot@>". Bot is a surname too, and that is how a person's mailbox looks."""
    return words[-1] == "bot" and words[0] not in _SIGNS and "".join(mailbox) == words[0][0] + "bot"


def _mailbox_is_a_machines(words: list[str], mailbox: list[str]) -> bool:
    """Says whether the mailbox ends in a word such as "bot" or "ci", and the name is not plainly a person's."""
    if not mailbox or mailbox[-1] not in _MAILBOX_WORDS | _SERVICES:
        return words[-1:] == ["ci"] and mailbox[-1:] == ["noreply"]
    if mailbox[-1] in _ALSO_NAMES and len(mailbox) > 1 and not _JOB_WORDS.intersection(mailbox[:-1]):
        return False
    if words[-1:] == ["jenkins"] and len(words) > 1:
        return False
    # People commit from CI under their own names, and stay people.
    return len(words) < 2 or (not _JOB_WORDS.isdisjoint(words) and words[-2] not in PARTICLES)
