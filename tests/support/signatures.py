"""Signatures written as git shows them."""

from dataclasses import replace

from profiles.people.signature import Signature


def signature(text, **fields):
    name, _, email = text.removesuffix(">").rpartition("<")
    return replace(Signature(0, name.strip(), email, commits=1, last_at=0), **fields)


def signatures(*texts):
    """Each is text or a Signature, and gets its position as its id."""
    return [replace(signature(each) if isinstance(each, str) else each, id=n) for n, each in enumerate(texts)]
