from tests.support.histories import History
from training.train_kinds import Example, read_history


def test_prefixed_commits_become_examples_without_their_prefix(tmp_path):
    history = History(tmp_path / "shop")
    history.commit("feat(cart): count items\n\nShown in the header.", {"cart.py": "a\nb\n", "logo.png": b"\0"})
    history.commit("Tweak the cart\n\nfix: only quoted here", {"cart.py": "a\nc\n"})
    history.commit("fix: count once", {"cart.py": "a\n"})

    examples = [example._replace(message=example.message.strip()) for example in read_history(history.path)]

    assert examples == [
        Example("count once", ["cart.py"], 0, 1, "fix"),
        Example("count items\n\nShown in the header.", ["cart.py", "logo.png"], 2, 0, "feature"),
    ]
