"""Every setting, read from the environment or a `.env` file."""

import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import quote, urlsplit
from zoneinfo import ZoneInfo

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import AfterValidator, AliasChoices, BeforeValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from jobs.forge.registry import KINDS
from jobs.runtime.capacity import memory_limit_mb, processes_that_fit
from profiles.errors import BylinesError, ServerError

_ENV_FILE = Path(".env")


def _split(value: object) -> object:
    return tuple(filter(None, map(str.strip, value.split(",")))) if isinstance(value, str) else value


def _web_address(value: str) -> str:
    url = urlsplit(value)
    if url.scheme not in ("http", "https") or not url.hostname:
        raise ValueError("it must be a URL that starts with https:// or http://")
    return value.rstrip("/") + "/"


def _site_address(value: str) -> str:
    """The address goes into links and messages, so it may hold no secret."""
    url = urlsplit(_web_address(value.strip()))
    if "@" in url.netloc or url.query or url.fragment or url.port == 0:
        raise ValueError("it must be the site's address alone, with no user, password or query")
    return url._replace(netloc=url.netloc.lower()).geturl()


def _kinds_by_host(value: object) -> object:
    if not isinstance(value, str):
        return value
    kinds = {}
    for entry in filter(str.strip, value.lower().split(",")):
        host, _, kind = (part.strip() for part in entry.partition("="))
        kind = kind.replace("forgejo", "gitea")
        if not re.fullmatch(r"[\w.-]+(?::\d+)?", host) or kind not in KINDS:
            raise ValueError(f"write each entry like git.example.com=gitlab, with one of {', '.join(KINDS)}")
        kinds[host] = kind
    return kinds


def _url_with_query(value: str) -> str:
    """Checks the address, and leaves it as it is, since Azure's ends in a query."""
    _web_address(value.strip())
    return value.strip()


def _ticket_address(value: str) -> str:
    """Checks the address. One without a blank for the ticket gets the key at its end."""
    address = _url_with_query(value)
    if urlsplit(address).username is not None:
        raise ValueError("it goes into links that everybody sees, so it must have no user name or password")
    if re.search(r"[\s{}<>|]", address.replace("{key}", "").replace("{number}", "")):
        raise ValueError("it must be like https://example.atlassian.net/browse/{key}, with {key} or {number}")
    if "{" in address:
        return address
    return address + ("{key}" if address.endswith(("/", "=")) else "/{key}")


def _token(value: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[!-~]+", value.get_secret_value().strip()):
        raise ValueError("it holds a space or an unusual character, so copy it again")
    return SecretStr(value.get_secret_value().strip())


Words = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_split)]
BaseUrl = Annotated[str, AfterValidator(_web_address)]
"""Always ends in a slash."""
SiteUrl = Annotated[str, AfterValidator(_site_address)]
Token = Annotated[SecretStr, AfterValidator(_token)]


class Settings(BaseSettings):
    """docs/settings.md describes each. Names start with BYLINES_ unless they have an alias."""

    model_config = SettingsConfigDict(
        env_prefix="BYLINES_",
        env_file=_ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        validate_by_name=True,
    )

    home: Path = Field(default_factory=lambda: user_data_path("bylines"))
    database_url: SecretStr | None = Field(
        default=None, validation_alias=AliasChoices("BYLINES_DATABASE_URL", "DATABASE_URL")
    )
    timezone: str = "UTC"
    repos: Words = ()
    exclude: Words = ()
    skills_file: Path | None = None
    ticket_url: Annotated[str, AfterValidator(_ticket_address)] | None = None
    sync_minutes: int = Field(default=30, ge=1)
    git_timeout: int = Field(default=1800, ge=1, le=1_000_000)
    memory_mb: int = Field(default_factory=memory_limit_mb, ge=1)
    processes: int = Field(default_factory=lambda earlier: processes_that_fit(earlier["memory_mb"]), ge=1)

    command: str = "/bylines"
    admins: Words = ()
    allow_guests: bool = False
    allowed_hosts: Words = ("github.com", "gitlab.com", "bitbucket.org")
    quality: Literal["private", "self", "off"] = "private"
    digest_wait_minutes: int = Field(default=120, ge=0)
    answer_timeout: float = Field(default=30, gt=0, le=3_600)

    slack_bot_token: Token | None = Field(default=None, validation_alias="SLACK_BOT_TOKEN")
    slack_app_token: Token | None = Field(default=None, validation_alias="SLACK_APP_TOKEN")
    slack_signing_secret: Token | None = Field(default=None, validation_alias="SLACK_SIGNING_SECRET")
    slack_api_url: BaseUrl = Field(default="https://slack.com/api/", validation_alias="SLACK_API_URL")
    port: int = Field(default=3000, ge=0, le=65535, validation_alias="PORT")
    host: str = "0.0.0.0"
    public_url: BaseUrl | None = None

    github_token: Token | None = Field(default=None, validation_alias="GITHUB_TOKEN")
    github_api_url: BaseUrl = Field(default="https://api.github.com/", validation_alias="GITHUB_API_URL")
    gitlab_url: SiteUrl | None = Field(default=None, validation_alias="GITLAB_URL")
    gitlab_token: Token | None = Field(default=None, validation_alias="GITLAB_TOKEN")
    gitea_url: SiteUrl | None = Field(default=None, validation_alias="GITEA_URL")
    gitea_token: Token | None = Field(default=None, validation_alias="GITEA_TOKEN")
    forge_hosts: Annotated[dict[str, str], NoDecode, BeforeValidator(_kinds_by_host)] = {}
    forge_months: int | None = Field(default=None, ge=1, le=600)
    github_months: int = Field(default=12, ge=1, le=600)
    hold_private: bool = True

    llm_url: Annotated[str, AfterValidator(_url_with_query)] | None = None
    llm_api: Literal["chat", "responses", "anthropic"] | None = None
    llm_model: str | None = None
    llm_key: Token | None = None
    llm_reads_diffs: bool = False
    llm_timeout: float = Field(default=60, gt=0, le=86_400)
    llm_context: int = Field(default=4_096, ge=2_048)
    llm_answers: bool = False
    llm_answer_timeout: float = Field(default=120, gt=0, le=86_400)
    llm_max_calls: int = Field(default=8, ge=2, le=100)
    llm_max_tokens: int = Field(default=200_000, ge=1)
    llm_daily_questions: int = Field(default=50, ge=0)

    @field_validator("home", "skills_file")
    @classmethod
    def _absolute(cls, value: Path | None) -> Path | None:
        return value.expanduser().absolute() if value else None

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, value: str) -> str:
        try:
            ZoneInfo(value)
        except (KeyError, ValueError, OSError):
            raise ValueError("it must be a time zone such as Europe/Berlin or UTC") from None
        return value

    @field_validator("command")
    @classmethod
    def _slash_command(cls, value: str) -> str:
        if not re.fullmatch(r"/?[a-z0-9_-]{1,31}", value):
            raise ValueError("it must be a slash and one lower-case word, such as /bylines")
        return "/" + value.removeprefix("/")

    @field_validator("admins")
    @classmethod
    def _user_ids(cls, value: tuple[str, ...]) -> tuple[str, ...]:
        if not all(re.fullmatch(r"[UW][A-Z0-9_]+", user) for user in value):
            raise ValueError("it must list Slack member ids such as U012AB3CD, separated by commas")
        return value

    @field_validator("allowed_hosts")
    @classmethod
    def _hosts(cls, value: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(urlsplit(host).hostname or host if "://" in host else host for host in value)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def database(self) -> str:
        if self.database_url:
            return self.database_url.get_secret_value()
        return f"sqlite:///{quote(str(self.home / 'bylines.db'))}"

    @property
    def listens(self) -> bool:
        """Says whether `serve` opens a port. In Socket Mode it does so only if PORT is set."""
        return not self.slack_app_token or "port" in self.model_fields_set

    @property
    def mirrors(self) -> Path:
        return self.home / "mirrors"

    @property
    def pull_months(self) -> int:
        """Returns how many whole months of pull requests are read."""
        return self.forge_months or self.github_months

    @property
    def graphs(self) -> Path:
        """The folder of the scratch repositories in which blame runs."""
        return self.home / "graphs"

    def team_skills(self) -> str:
        try:
            return self.skills_file.read_text(encoding="utf-8-sig") if self.skills_file else ""
        except (OSError, UnicodeError):
            problem = f"BYLINES_SKILLS_FILE is not valid: {self.skills_file} is no UTF-8 file."
            raise ServerError(problem, "I can’t read my skills file. Ask an admin to run bylines doctor.") from None


def load_settings() -> Settings:
    try:
        _values_in_file()
        settings = Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        name = name if name.isupper() else f"BYLINES_{name.upper()}"
        reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise BylinesError(f"{name} is not valid: {reason}.") from None
    except (OSError, UnicodeError):
        raise BylinesError("The .env file cannot be read. Check its permissions, and save it as UTF-8.") from None
    if bool(settings.llm_url) != bool(settings.llm_model):
        raise BylinesError("BYLINES_LLM_URL and BYLINES_LLM_MODEL go together. Set both or neither.")
    if settings.llm_answers and not settings.llm_url:
        raise BylinesError("BYLINES_LLM_ANSWERS needs a model. Set BYLINES_LLM_URL and BYLINES_LLM_MODEL too.")
    return settings


def unknown_settings() -> list[str]:
    """A line for each name that looks like a setting and is none, and each line of `.env` that misses its aim."""
    documented = {
        field: info.validation_alias if isinstance(info.validation_alias, str) else f"BYLINES_{field.upper()}"
        for field, info in Settings.model_fields.items()
    }
    problems, in_file = [], _values_in_file()
    for name in sorted({*os.environ, *in_file}):
        prefix, _, field = name.lower().partition("_")
        if prefix == "bylines" and field in documented:
            if name not in os.environ and (slip := _slip_in(in_file[name])):
                problems.append(f"{name} in .env {slip}.")
        elif field and get_close_matches(prefix, ["bylines"], cutoff=0.85):
            nearest = get_close_matches(field, documented, n=1)
            cure = f"Did you mean {documented[nearest[0]]}?" if nearest else "docs/settings.md lists them."
            problems.append(f"{name} is no setting, so it is ignored. {cure}")
    return problems


def _slip_in(value: str | None) -> str:
    if value is None:
        return "has no value, so it is ignored. Write NAME=value"
    if re.search(r"\sBYLINES_\w+=", value):
        return "has another setting in its value. Give each a line of its own"
    if re.match(r"\$\w+/|sqlite:/+[~$](?!{)", value):
        return "has a $NAME or a ~ that is taken as a folder's name. Write ${HOME}"
    return ""


def _values_in_file() -> dict[str, str | None]:
    """Refuses a line that the library would skip. It may hold a secret, so only its number is given."""
    if not _ENV_FILE.is_file():
        return {}
    with _ENV_FILE.open(encoding="utf-8-sig") as file:
        entries = list(parse_stream(file))
    for key, value, (text, line), error in entries:
        # A name alone is how Docker's files pass a variable on.
        form = r"[A-Z][A-Z0-9_]*" if value is None else r"(?i)bylines_\w+|(?!bylines)[\w.-]+"
        if error or (key and not re.fullmatch(form, key)):
            number = line + text[: len(text) - len(text.lstrip())].count("\n")
            raise BylinesError(f"Line {number} of .env cannot be read. Write NAME=value, and close every quote.")
    return {entry.key: entry.value for entry in entries if entry.key}
