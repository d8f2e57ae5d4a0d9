"""Importing a saved profile page."""

from pathlib import Path

from jobs.installation import Installation
from profiles.errors import BylinesError
from profiles.imports.saved_page import LARGEST_PAGE, parse_page
from storage.imports.store import save_page


def import_page(installation: Installation, path: Path) -> tuple[str, bool]:
    """Stores the page in a file. Returns the name of its person, and whether anything changed.

    The caller runs `update_derived` afterwards.
    """
    try:
        with path.open("rb") as file:
            page = parse_page(file.read(LARGEST_PAGE + 1))
    except OSError as error:
        raise BylinesError(f"It cannot be read ({error.strerror}). Check the path.") from None
    with installation.db.write() as session:
        return page.name, save_page(session, page)
