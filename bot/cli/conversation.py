"""A conversation in a terminal."""

import time
from dataclasses import replace
from datetime import date

from bot.assistant import Answer, Assistant
from bot.cli.asker import terminal_viewer
from bot.cli.options import Format
from bot.cli.printing import print_answer
from bot.cli.terminal import say, today_in, waiting_for
from bot.cli.welcome import welcome
from bot.model.screen import failure_words, in_place_of_the_model, report_of, show_turn
from bot.model.turns import Turn
from bot.questions.context import Context
from bot.questions.instant import without_command
from bot.questions.question import Intent, Question
from bot.render.reply import Reply
from jobs.installation import Installation
from jobs.llm.failures import ModelFailure
from profiles.errors import BylinesError
from profiles.prose import prose


class Conversation:
    """Answers one question after another, and remembers what a follow-up needs."""

    def __init__(self, installation: Installation, email: str, today: date | None, shape: Format) -> None:
        self._assistant = Assistant(installation)
        self._viewer = terminal_viewer(self._assistant.toolbox, email)
        self._today = today or today_in(installation)
        self._shape = shape
        self._is_chat = False
        self._suggestions: dict[str, str] = {}
        """The suggested questions, by the number that asks each."""
        self._previous: Question | None = None
        self._turns: list[Turn] = []

    def open(self) -> None:
        """Begins a chat: it says who "me" is, and suggests some questions."""
        self._is_chat = True
        lines, questions = welcome(self._assistant, self._viewer, self._today)
        for line in lines:
            say(line)
        self._suggestions = {str(number): question for number, question in enumerate(questions, 1)}

    def refuse(self, refusal: BylinesError) -> None:
        """Prints the refusal as an answer, so that a script still gets one for each question."""
        reply = Reply(prose(str(refusal)))
        print_answer(Answer(Question(Intent.NONE), reply), self._shape)

    def answer(self, text: str) -> None:
        """Prints the answer to a question, or to the suggestion with that number."""
        if text in self._suggestions and not self._may_have_asked_back():
            text = self._suggestions[text]
            self._previous = None
            say(text)
        context = self._assistant.context(self._viewer, self._today, self._previous)
        try:
            question = self._assistant.understand(text, context)
        except BylinesError as refusal:
            self.refuse(refusal)
            return
        if self._assistant.is_for_the_model(text, question, context, self._turns):
            answer = self._from_the_model(text, question, context)
        else:
            answer = self._built_in(question)
        self._previous = answer.question
        print_answer(answer, self._shape, in_chat=self._is_chat)

    def _may_have_asked_back(self) -> bool:
        """Says whether a number could be meant as a reply to the last answer."""
        return bool(self._previous and (self._previous.choices or self._previous.intent == Intent.MODEL))

    def _built_in(self, question: Question) -> Answer:
        whole = self._shape in (Format.MARKDOWN, Format.HTML, Format.JSON)
        with_report = self._shape is Format.JSON
        return self._assistant.answer(question, self._viewer, self._today, whole=whole, with_report=with_report)

    def _from_the_model(self, text: str, question: Question, context: Context) -> Answer:
        try:
            with waiting_for("Looking that up"):
                turn = self._assistant.model.answer(text, self._viewer, context, self._turns, time.monotonic())
        except ModelFailure as failure:
            say(str(failure))
            answer = self._built_in(without_command(question))
            return replace(answer, reply=in_place_of_the_model(answer.reply, failure_words(failure.fault)))
        if turn is None:
            return self._built_in(without_command(question))
        self._turns.append(turn)
        return Answer(Question(Intent.MODEL), show_turn(turn), results=[report_of(turn)])
