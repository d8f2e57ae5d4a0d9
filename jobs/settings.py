"""Every setting, read from the environment or a `.env` file."""

import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Literal
from urllib.parse import quote, urlsplit
from zoneinfo import ZoneInfo

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from jobs.git.user import current_clone, is_committed
from jobs.runtime.capacity import memory_limit_mb, processes_that_fit
from jobs.setting_types import BaseUrl, ForgesByHost, SiteUrl, TicketUrl, Token, UrlWithQuery, Words
from profiles.errors import BylinesError, ServerError

_ENV_FILE = Path(".env")
_SERVICE_NAMES = re.compile(r"\b(?:SLACK|GITHUB|GITLAB|GITEA)_")


class Settings(BaseSettings):
    """Every setting. Each field's docstring is its entry in docs/settings.md, which `make docs` writes."""

    model_config = SettingsConfigDict(
        env_prefix="BYLINES_",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        validate_by_name=True,
    )

    home: Path = Field(default_factory=lambda: user_data_path("bylines"))
    """The folder for the SQLite file and the git mirrors. The default is your data folder, such as
    `~/.local/share/bylines`.
    """
    database_url: SecretStr | None = None
    """The database, as `sqlite:////path/to/file.db` or `postgresql://user:password@host/name`. The default is
    `bylines.db` in the home folder. `postgres://` is accepted. Write an `@` in a password as `%40`.
    """
    platform_database_url: SecretStr | None = Field(default=None, validation_alias="DATABASE_URL")
    """The database that a hosting platform provides. It is used if `BYLINES_DATABASE_URL` is not set. Other programs
    read this name too, so a database that has their tables is refused.
    """
    timezone: str = "UTC"
    """The zone in which days and months begin. It can be changed later."""
    repos: Words = ()
    """Sources to add at start-up, as for `bylines repo add`. One that you remove comes back while it is listed here."""
    exclude: Words = ()
    """Paths whose lines do not count as written, in `.gitignore` style. `!PATTERN` exempts a path from the built-in
    rules.
    """
    skills_file: Path | None = None
    """A TOML file of your own [skills](skills.md)."""
    ticket_url: TicketUrl | None = None
    """The address of a ticket's page, which makes [links of keys](asking.md#tickets). It is like
    `https://acme.atlassian.net/browse/{key}`, or for Azure Boards
    `https://dev.azure.com/acme/_workitems/edit/{number}`. With neither blank, the key goes at the end.
    """
    sync_minutes: int = Field(default=30, ge=1)
    """Minutes between two syncs of a repository."""
    git_timeout: int = Field(default=1800, ge=1, le=1_000_000)
    """Seconds that one git command may take."""
    memory_mb: int = Field(default_factory=memory_limit_mb, ge=1)
    """The memory, in MiB, that a command and its child processes should fit in. The default is the limit of the
    container or service, or else the machine's memory. Set it where the host hides its limit, or to leave room for
    other programs.
    """
    processes: int = Field(default_factory=lambda earlier: processes_that_fit(earlier["memory_mb"]), ge=1)
    """How many processes read a large history. The default is one for each 150 MiB of memory above 360, up to the
    number of cores, and from 1 to 8.
    """

    slack_bot_token: Token | None = Field(default=None, validation_alias="SLACK_BOT_TOKEN")
    """The `xoxb-` token, which `serve`, `digest send` and the Slack checks of `doctor` need."""
    slack_app_token: Token | None = Field(default=None, validation_alias="SLACK_APP_TOKEN")
    """The `xapp-` token, which selects [Socket Mode](slack.md#socket-mode)."""
    slack_signing_secret: Token | None = Field(default=None, validation_alias="SLACK_SIGNING_SECRET")
    """The secret that verifies requests over [HTTP](slack.md#http)."""
    slack_api_url: BaseUrl = Field(default="https://slack.com/api/", validation_alias="SLACK_API_URL")
    """The base URL of every call to Slack."""
    port: int = Field(default=3000, ge=0, le=65535, validation_alias="PORT")
    """The HTTP port. In Socket Mode, a port is opened only if this is set."""
    host: str = "0.0.0.0"
    """The address to listen on."""
    public_url: BaseUrl | None = None
    """The address at which `PORT` is reached, such as `https://bylines.example.com`. Members see it with their
    [token](tools.md).
    """
    command: str = "/bylines"
    """The slash command's name. Set it before you print the manifest."""
    admins: Words = ()
    """The Slack member ids of further admins, besides the workspace's admins and owners."""
    allow_guests: bool = False
    """Whether guests of the workspace get answers."""
    allowed_hosts: Words = ("github.com", "gitlab.com", "bitbucket.org")
    """Hosts that an admin may add repositories from in Slack, besides your forges'."""
    quality: Literal["private", "self", "off"] = "private"
    """Who sees quality signals and AI usage: `private` (anybody, in a private reply), `self` (only the person) or
    `off`.
    """
    digest_wait_minutes: int = Field(default=120, ge=0)
    """How long a digest waits for its repositories to sync."""
    answer_timeout: float = Field(default=30, gt=0, le=3_600)
    """Seconds that one question may take before it is given up."""

    github_token: Token | None = Field(default=None, validation_alias="GITHUB_TOKEN")
    """The [token](forges.md#tokens) for organisations, private repositories and pull requests."""
    github_api_url: BaseUrl = Field(default="https://api.github.com/", validation_alias="GITHUB_API_URL")
    """The address of GitHub's API. For GitHub Enterprise Server it is like `https://git.example.com/api/v3`."""
    gitlab_url: SiteUrl | None = Field(default=None, validation_alias="GITLAB_URL")
    """The address of your GitLab, such as `https://gitlab.com` or `https://example.com/gitlab`."""
    gitlab_token: Token | None = Field(default=None, validation_alias="GITLAB_TOKEN")
    """The [token](forges.md#tokens) for GitLab, which is not used without `GITLAB_URL`."""
    gitea_url: SiteUrl | None = Field(default=None, validation_alias="GITEA_URL")
    """The address of your Gitea or Forgejo."""
    gitea_token: Token | None = Field(default=None, validation_alias="GITEA_TOKEN")
    """The [token](forges.md#tokens) for Gitea or Forgejo, which is not used without `GITEA_URL`."""
    forge_hosts: ForgesByHost = {}
    """Which forge runs on other hosts, for [links](forges.md#links), as in `git.example.com=gitlab`. The forges are
    `github`, `gitlab`, `gitea` and `bitbucket`.
    """
    forge_months: int | None = Field(default=None, ge=1, le=600)
    """How many whole months of pull requests are read from each forge, besides the current one. Lowering it deletes
    nothing. The default is `BYLINES_GITHUB_MONTHS`.
    """
    github_months: int = Field(default=12, ge=1, le=600)
    """The same, for every forge, where `BYLINES_FORGE_MONTHS` is not set."""
    hold_private: bool = True
    """Whether private repositories that `ORG/*` finds are [held](privacy.md#held-repositories) until an admin opens
    them. Where it is `false`, admins can switch holding on from Home.
    """

    llm_url: UrlWithQuery | None = None
    """The address of a [model's API](model.md#set-it-up), such as `http://127.0.0.1:8080/v1`."""
    llm_api: Literal["chat", "responses", "anthropic"] | None = None
    """Which API the endpoint speaks: `chat`, `responses` or `anthropic`. The default goes by the URL, so only a
    gateway needs this.
    """
    llm_model: str | None = None
    """The model's name, required with the URL. Changing it rewrites every summary."""
    llm_key: Token | None = None
    """The API key, if the endpoint needs one."""
    llm_reads_diffs: bool = False
    """Whether diffs are sent to the model too, for its opinion on quality."""
    llm_timeout: float = Field(default=60, gt=0, le=86_400)
    """Seconds that one call may take."""
    llm_context: int = Field(default=4_096, ge=2_048)
    """The tokens that a summary's prompt and reply may take together."""
    llm_answers: bool = False
    """Whether questions, and what the tools give for them, go to the model."""
    llm_answer_timeout: float = Field(default=120, gt=0, le=86_400)
    """Seconds that one question may wait for the model."""
    llm_max_calls: int = Field(default=8, ge=2, le=100)
    """Calls of the model for one question. Each may make four lookups on average."""
    llm_max_tokens: int = Field(default=200_000, ge=1)
    """Tokens for one question, sent and received, over all its calls."""
    llm_daily_questions: int = Field(default=50, ge=0)
    """Questions that one member may put to the model in a day. A terminal has no limit."""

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
        if url := self.database_url or self.platform_database_url:
            return url.get_secret_value()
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
        """Returns the folder of the scratch repositories in which blame runs."""
        return self.home / "graphs"

    def team_skills(self) -> str:
        try:
            return self.skills_file.read_text(encoding="utf-8-sig") if self.skills_file else ""
        except (OSError, UnicodeError):
            problem = f"BYLINES_SKILLS_FILE is not valid: {self.skills_file} is no UTF-8 file."
            raise ServerError(problem, "I can’t read my skills file. Ask an admin to run bylines doctor.") from None


def load_settings() -> Settings:
    """Reads the settings, and raises an error that names the first bad one."""
    try:
        has_values = bool(_values_in_file())
        settings = Settings(_env_file=_ENV_FILE if has_values else None)  # type: ignore[call-arg]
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


def variable_of(field: str) -> str:
    """Returns the name of the environment variable that sets a field of `Settings`."""
    alias = Settings.model_fields[field].validation_alias
    return alias if isinstance(alias, str) else f"BYLINES_{field.upper()}"


def unknown_settings() -> list[str]:
    """Returns a warning for each name that looks like a setting and is none, and for each likely slip in `.env`."""
    documented = {field: variable_of(field) for field in Settings.model_fields}
    in_file = _values_in_file()
    problems = []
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


def why_env_file_is_ignored() -> str:
    """Returns why the `.env` in this folder is not read, or nothing if it is read or there is none.

    People run Bylines in their own clones. A `.env` there is often their application's, whose database we must not
    touch. One that is committed could send their history or their tokens wherever its author likes.
    """
    if not _ENV_FILE.is_file() or current_clone() is None:
        return ""
    if is_committed(_ENV_FILE):
        return "The .env file here is ignored, because it came with the repository."
    text = _ENV_FILE.read_text("utf-8", errors="replace")
    if "bylines_" in text.lower() or (_SERVICE_NAMES.search(text) and "DATABASE_URL" not in text):
        return ""
    return "The .env file here is ignored, because it seems to be another program’s: it has no BYLINES_ setting."


def _slip_in(value: str | None) -> str:
    """Describes a likely mistake in a value from `.env`, or returns nothing."""
    if value is None:
        return "has no value, so it is ignored. Write NAME=value"
    if re.search(r"\sBYLINES_\w+=", value):
        return "has another setting in its value. Give each a line of its own"
    if re.match(r"\$\w+/|sqlite:/+[~$](?!{)", value):
        return "has a $NAME or a ~ that is taken as a folder's name. Write ${HOME}"
    return ""


def _values_in_file() -> dict[str, str | None]:
    """Reads `.env`, and refuses a line that the library would skip. Only its number is said, as it may be a secret."""
    if not _ENV_FILE.is_file() or why_env_file_is_ignored():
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
