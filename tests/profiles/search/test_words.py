import random

import pytest

from profiles.people.redaction import Redactor
from profiles.search.words import index_words, sought_words


def finds(typed, text):
    words = set(index_words(text).split())
    sought = sought_words(typed)
    assert sought
    return all(any(words.issuperset(form) for form in word.forms) for word in sought)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("Why did we decide to move away from SQLite?", "Moving off sqlite"),
        ("token cache", "Drop `TokenCache`."),
        ("TokenCache", "token_cache.py"),
        ("read_into", "in `Buffer::read_into()`"),
        ("404 1.82", "Return 404 under v1.82.0"),
        ("sha256", "SHA-256"),
        ("SHOP-12", "feature/shop-12-refunds"),
        ("CVE-2024-1234", "(cve-2024-1234)"),
        ("C++", "Build as C++."),
        ("cafe resume", "Café résumés"),
        ("почему двойное списание", "Убрали двойные списания"),
        ("为什么订单筛选", "订单支持按日期筛选"),
        ("锁", "修复死锁"),
        ("redis 缓存", "用Redis缓存订单"),
        ("キャッシュの削除", "古いキャッシュを削除する"),
        ("결제를", "중복 결제가 발생"),
        ("भुगतान", "दोहरा भुगतान रोकें"),
    ],
)
def test_a_text_is_found(typed, text):
    assert finds(typed, text)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("SHOP-12", "SHOP-123 in the shop, 12 times"),
        ("A1-23", "A12-3"),
        ("1.8", "1.82"),
        ("C++", "C#"),
        ("read_into", "read"),
        ("订单", "单独订阅"),
        ("schema change", "schema"),
    ],
)
def test_what_only_looks_alike_is_not(typed, text):
    assert not finds(typed, text)


def test_every_text_that_is_redacted_has_the_words_that_screening_looks_for():
    chance = random.Random(23)
    forms = ["Ann-Marie de McLeod", "@cora-2", "José Núñez", "Иван Петров", "王小明", "İlkay Işık", "github.com/c4t"]
    for _ in range(600):
        form = chance.choice(forms)
        name = "".join(word + chance.choice(["", " ", "_", ".", "-", "\n"]) for word in form.split())
        name = chance.choice([name, name.upper(), name.lower()])
        text = chance.choice(["", "old_", "谢", "a/", "v1.2-"]) + name + chance.choice(["", "_x", "的", ".5", "'s"])
        redactor = Redactor({form: "someone"})
        assert (redactor(text) == text) == (redactor("a " * 200 + text).endswith(text)), text
        if redactor(text) != text:
            words = set(index_words(text).split())
            assert any(words.issuperset(spelling) for spelling in redactor.forms[0].spellings), text
            lost = words.difference(index_words(redactor(text)).split())
            assert all(redactor.forms_behind([word]) for word in lost), text
