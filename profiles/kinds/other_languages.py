"""The words for kinds of work in languages other than English, and whether a subject is in English at all."""

import re

from profiles.narrative.words import lexicon, singular
from profiles.text import word_set
from profiles.work.units import Kind

# Chinese, Japanese, Korean, Russian, Ukrainian, German, French, Spanish, Portuguese and Italian, without spaces.
_NAMES = {
    Kind.FEATURE: """
        新功能 功能 新增 新增功能 特性 新特性 添加 增加 需求 新機能 機能 機能追加 追加 기능 기능추가 새기능 신규
        신규기능 추가 фича функция функционал функциональность новаяфункция новое добавлено добавление додано
        funktion neuefunktion neu erweiterung fonctionnalité nouvellefonctionnalité fonction ajout nouveauté
        évolution funcionalidad nuevafuncionalidad función nuevafunción característica nuevo nueva funcionalidade
        novafuncionalidade recurso novorecurso novo funzionalità
    """,
    Kind.FIX: """
        修复 修復 修正 修补 错误修复 问题修复 缺陷 修复bug bug修复 バグ修正 不具合修正 不具合 バグ 수정 버그
        버그수정 오류수정 핫픽스 исправление исправления исправлено исправил фикс багфикс исправлениеошибки баг ошибка
        исправлениеошибок виправлення виправлено fehler fehlerbehebung fehlerkorrektur korrektur behoben
        correctif correction bogue corrigé corrección correccion arreglo corregido correção
        correcao conserto corrigido correzione
    """,
    Kind.REFACTOR: """
        重构 重構 代码重构 リファクタ リファクタリング 리팩토링 리팩터링 рефакторинг refaktorierung
        refaktorisierung umbau refactorisation refonte refactorización refactorizacion refatoração refatoracao
    """,
    Kind.PERFORMANCE: """
        性能 性能优化 效能 パフォーマンス 高速化 性能改善 성능 성능개선 최적화 производительность оптимизация
        leistung optimierung performances rendimiento optimización desempenho otimização
    """,
    Kind.DOCS: """
        文档 文檔 文件说明 ドキュメント 文書 문서 문서화 документация доки документація doku dokumentation
        documentación documentacion documentação documentacao documentazione
    """,
    Kind.TEST: """
        测试 測試 单元测试 テスト 테스트 тест тесты тести prueba pruebas teste testes
    """,
    Kind.BUILD: """
        构建 構建 依赖 ビルド 依存関係 빌드 의존성 сборка зависимости abhängigkeiten dépendances compilación
        dependencias dependências
    """,
    Kind.CI: """
        持续集成
    """,
    Kind.STYLE: """
        格式 格式化 代码格式 代码风格 スタイル 整形 스타일 стиль форматирование formatierung stil estilo
        formatação
    """,
    Kind.REVERT: """
        回滚 回退 撤销 差し戻し 取り消し 되돌리기 롤백 откат rückgängig annulation reversión reversão
    """,
    Kind.CHORE: """
        杂项 杂务 维护 发布 雑務 雑用 リリース 기타 잡무 배포 рутина релиз wartung tâche entretien mantenimiento
        tarea manutenção tarefa
    """,
}
DECLARED_NAMES = {name: kind for kind, names in _NAMES.items() for name in names.split()}
"""The kind that each word declares when it stands before a colon or in brackets. The words are in lower case."""

# Japanese and Korean end with the verb, German often does, and the others begin with it.
_FIRST_WORDS = {
    Kind.REVERT: "回滚 回退 撤销 откат",
    Kind.FIX: """
        修复 修復 修正 解决 исправ почин пофикс фикс виправ beheb korrigier corrig correg correção corrección correctif
        répar arregl solucion consert
    """,
    Kind.REFACTOR: "重构 рефактор refatora refactoriza refactorisa",
    Kind.FEATURE: """
        新增 添加 增加 支持 实现 добав реализова додав додан ajout implément añad agreg
        implementar implementad adicion aggiun
    """,
}
_LAST_WORDS = {
    Kind.REVERT: "差し戻し 되돌리기 롤백",
    Kind.FIX: "修复 修正 버그수정 오류수정 문제수정 해결 behoben beheben korrigiert korrigieren gefixt repariert",
    Kind.REFACTOR: "重构 リファクタ リファクタリング 리팩토링 리팩터링",
    Kind.FEATURE: "追加 実装 추가 구현 hinzugefügt hinzufügen hinzu implementiert",
}
# Adding a test or mending a typo is upkeep, whatever the verb.
_UPKEEP_WORDS = {
    Kind.DOCS: "文档 错别字 注释 ドキュメント 誤字 문서 오타 주석 опечатк документац tippfehler documentaci documentaç",
    Kind.TEST: "测试 テスト 테스트 тест pruebas testes",
}
_POLITE_ENDING = re.compile(r"(?:する|した|しました|함|했습니다)$")
_REFERENCE = re.compile(r" ?\([#!]\d{1,9}\)")
_FIRST_OF_OTHER_SCRIPTS = "\u0400"
_WORD = re.compile(r"[^\W\d_]++(?:-[^\W\d_]++)*")
_ENGLISH_ENDINGS = ("ing", "ed", "ly", "ness", "ity", "ship", "ful", "less")
_FOREIGN_GRAMMAR = word_set("""
    der die das den dem des ein eine einen und für mit nach von zu zum zur bei beim auf aus nicht im wird werden jetzt
    le la les du de un une et pour avec dans sur par au aux pas el los las del una para por con que se sin
    um uma da dos das na nas nos ao não com em il di della che het een van voor
""")


def kind_from_verb(rest: str) -> Kind | None:
    """Returns the kind that a subject's verb gives, such as the first word of "Исправлена ошибка в корзине"."""
    text = _REFERENCE.sub("", rest[:200].lower()).rstrip(" .。")
    if text.isascii() and text.partition(" ")[0] in lexicon().verbs:
        return None
    kind = _kind_at_either_end(_POLITE_ENDING.sub("", text))
    if kind in (Kind.FEATURE, Kind.FIX):
        for upkeep, words in _UPKEEP_WORDS.items():
            if any(word in text for word in words.split()):
                return upkeep
    return kind


def is_english(rest: str) -> bool:
    """Says whether the rules for English can read a subject. English that only quotes other words still is."""
    words = [word.lower() for word in _WORD.findall(rest[:200])]
    if not words:
        return False
    if words[0] in lexicon().verbs and _FOREIGN_GRAMMAR.isdisjoint(words):
        return True
    foreign = [word for word in words if word in _FOREIGN_GRAMMAR or not word.isascii()]
    known = [word for word in words if len(word) > 1 and word not in foreign and _is_known(word)]
    if any(max(word) >= _FIRST_OF_OTHER_SCRIPTS for word in foreign):
        return len(known) > 2 * len(foreign)
    return len(known) > len(foreign)


def _kind_at_either_end(text: str) -> Kind | None:
    for kind, words in _FIRST_WORDS.items():
        if text.startswith(tuple(words.split())):
            return kind
    for kind, words in _LAST_WORDS.items():
        if text.replace(" ", "").endswith(tuple(words.split())):
            return kind
    return None


def _is_known(word: str) -> bool:
    """Says whether the word is in one of the lists of English words, or has an English ending."""
    lists = lexicon()
    known = (lists.empty, lists.verbs, lists.general, lists.nouns, lists.broad)
    return any(word in each or singular(word) in each for each in known) or word.endswith(_ENGLISH_ENDINGS)
