import threading

from jobs.runtime import turns


def test_an_answer_and_background_work_wait_for_the_answer_in_hand(monkeypatch):
    for name, seconds in (("_LONGEST_TURN", 60), ("_LONGEST_PAUSE", 60), ("_LULL", 0.01)):
        monkeypatch.setattr(turns, name, seconds)
    shared, done = turns.Turns(), []

    def answer():
        with shared.answering():
            done.append("answer")

    others = [threading.Thread(target=answer), threading.Thread(target=lambda: done.append(shared.give_way()))]
    with shared.answering():
        for each in others:
            each.start()
            each.join(0.05)
        assert done == []
    for each in others:
        each.join(30)
    assert len(done) == 2


def test_an_answer_that_takes_long_holds_up_nobody(monkeypatch):
    for name in ("_LONGEST_TURN", "_LONGEST_PAUSE", "_LULL"):
        monkeypatch.setattr(turns, name, 0.01)
    shared = turns.Turns()

    def work():
        shared.give_way()
        with shared.answering():
            pass

    with shared.answering():
        (other := threading.Thread(target=work)).start()
        other.join(30)
        assert not other.is_alive()
