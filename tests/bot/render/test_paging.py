import json

from hypothesis import given
from hypothesis import strategies as st

from bot.render.paging import paged


@given(st.lists(st.sampled_from(["\n", "\n\n", "word ", "👩" * 30, "x" * 300, '"'])).map("".join))
def test_pages_fit_and_lose_nothing(source):
    pages = paged(source, 120)
    assert "".join(pages) == source
    assert max(len(json.dumps(page)[1:-1]) for page in pages) <= 120
