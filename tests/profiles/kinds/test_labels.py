import pytest

from profiles.kinds.labels import kind_from_labels
from profiles.work.units import Kind


@pytest.mark.parametrize(
    ("labels", "kind"),
    [
        (["size/L", "type: feature"], Kind.FEATURE),
        (["kind/cleanup"], Kind.REFACTOR),
        (["C-bug"], Kind.FIX),
        ([":bug: Bug"], Kind.FIX),
        (["✨ enhancement"], Kind.FEATURE),
        (["documentation", "bug"], Kind.FIX),
        (["bug", "documentation"], Kind.FIX),
        (["area/docs", "needs: tests", "not a bug"], None),
        ([], None),
    ],
)
def test_labels_give_the_kind_that_they_name(labels, kind):
    assert kind_from_labels(labels) is kind
