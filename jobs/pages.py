"""Importing a saved profile page."""

from pathlib import Path

from jobs.installation import Installation
from profiles.errors import BylinesError
from profiles.pages import LARGEST_PAGE, parse_page
from storage.pages import save_page


def import_page(site: Installation, path: Path) -> tuple[str, bool]:
    """Whose page it is, and whether anything changed. The caller settles afterwards."""
    try:
        with path.open("rb") as file:
            page = parse_page(file.read(LARGEST_PAGE + 1))
    except OSError as error:
        raise BylinesError(f"It cannot be read ({error.strerror}). Check the path.") from None
    with site.db.write() as tx:
        return page.name, save_page(tx, page)
