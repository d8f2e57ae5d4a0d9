import pytest

from profiles.kinds.classify import judge_kind
from profiles.narrative.titles import clean_title
from profiles.work.units import Kind

LARGE, SMALL = (["cart.py", "lock.py"], 200, 0), (["cart.py"], 1, 2)


@pytest.mark.parametrize(
    ("fix", "feature"),
    [
        ("修复：结算时重复扣款", "【新功能】订单支持按日期筛选"),
        ("修复(购物车):重复扣款", "SHOP-3 新增（订单）：筛选"),
        ("[バグ修正] 二重請求", "機能追加: 日付フィルター"),
        ("버그 수정: 중복 결제", "기능: 날짜 필터"),
        ("Исправление: двойное списание", "Новая функция: фильтр по дате"),
        ("Fehlerbehebung: doppelte Abbuchung", "Neue Funktion: Datumsfilter"),
        ("Correctif\u00a0: double débit", "Nouvelle fonctionnalité : filtre par date"),
        ("Corrección de errores: cobro doble", "Nueva funcionalidad: filtro por fecha"),
        ("correção: cobrança dupla", "Funcionalidade: filtro por data"),
    ],
)
def test_a_declared_kind_holds_whatever_the_diff(fix, feature):
    assert judge_kind(fix, *LARGE) == (Kind.FIX, True)
    assert judge_kind(feature, *SMALL) == (Kind.FEATURE, True)


def test_the_prefix_is_no_part_of_the_title():
    assert clean_title("修复：结算时重复扣款") == "结算时重复扣款"


@pytest.mark.parametrize(
    ("subject", "kind"),
    [
        ("修复结算时重复扣款", Kind.FIX),
        ("二重請求を修正しました", Kind.FIX),
        ("날짜 필터 추가 (#4)", Kind.FEATURE),
        ("Добавлены тесты для корзины", Kind.TEST),
        ("Doppelte Abbuchung behoben", Kind.FIX),
        ("Ajoute un filtre par date", Kind.FEATURE),
        ("调整 support 页面的布局", Kind.CHORE),
        ("Перенос корзины в отдельный модуль", Kind.CHORE),
        ("Export der Rechnungen", Kind.CHORE),
        ("Rechnungsexport", Kind.CHORE),
        ("ปรับหน้าตะกร้า", Kind.CHORE),
        ("Allow café names in 中文", Kind.FEATURE),
    ],
)
def test_a_verb_gives_an_estimate_and_size_alone_gives_no_feature(subject, kind):
    assert judge_kind(subject, *LARGE) == (kind, False)
