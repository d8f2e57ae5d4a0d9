"""A stand-in for an OpenAI-compatible endpoint, on loopback.

`with FakeModel() as model:` gives `model.url` for BYLINES_LLM_URL and `model.calls`, which holds every request. By
default it writes a faithful summary or opinion. Set `model.respond` to a function from a Call to a text or a Raw.
"""

import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from profiles.llm.summary import Use

OPINION = """\
Correctness: The new values are assigned once and never read [1].
Maintainability: The names are short and the change is easy to follow [1].
Architecture: The change stays inside one module [1].
Performance: The diffs show nothing about speed."""


@dataclass(frozen=True)
class Call:
    path: str
    headers: dict
    """With names in lower case."""
    body: dict

    @property
    def material(self):
        """What the text is to be about. A second try has it too."""
        asked = [each["content"] for each in self.body["messages"] if each["role"] == "user"]
        return asked[-2] if self.is_second_try else asked[-1]

    @property
    def is_second_try(self):
        return self.body["messages"][-1]["content"].startswith("Write all of it again")

    @property
    def use(self):
        """That of a summary; None for an opinion."""
        return next((use for use in Use if use.instructions == self.body["messages"][0]["content"]), None)

    @property
    def titles(self):
        return re.findall(r"^\[\d+\] (.+)", self.material, re.MULTILINE)


@dataclass(frozen=True)
class Raw:
    """Any HTTP response. With `pause`, the body comes a byte at a time, each after that many seconds."""

    body: bytes
    status: int = 200
    headers: dict = field(default_factory=dict)
    pause: float = 0


def completion(text, finish_reason="stop"):
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return json.dumps({"id": "chatcmpl-1", "object": "chat.completion", "choices": [choice]}).encode()


def failure(status, message="It failed."):
    return Raw(json.dumps({"error": {"message": message}}).encode(), status)


def content_filter():
    """As Azure refuses a prompt."""
    error = {"code": "content_filter", "param": "prompt", "status": 400, "message": "The response was filtered."}
    return Raw(json.dumps({"error": error}).encode(), 400)


def faithful(call):
    if not call.use:
        return OPINION
    return "\n".join(f"[{n}] Worked out {title.partition(' ')[2]}." for n, title in enumerate(call.titles, 1))


def thinking(tokens):
    """A model that spends that many before it writes."""

    def respond(call):
        return faithful(call) if call.body["max_tokens"] > tokens else Raw(completion(None, "length"))

    return respond


class FakeModel:
    def __init__(self):
        self.calls, self.respond, self._closing = [], faithful, threading.Event()
        self.route = "/v1/chat/completions"
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def received(self):
        """Everything that it was sent, as one text."""
        return json.dumps([(call.headers, call.body) for call in self.calls], ensure_ascii=False)

    def asked(self, use=Use.PROFILE):
        """The first title of each text that was asked for with that use, in order."""
        return [call.titles[0] for call in self.calls if call.use is use and not call.is_second_try]

    def _handler(self):
        fake = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                call = Call(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
                fake.calls.append(call)
                reply = fake.respond(call) if self.path == fake.route else failure(404)
                with suppress(ConnectionError):
                    self._send(reply if isinstance(reply, Raw) else Raw(completion(reply)))

            def _send(self, raw):
                self.send_response(raw.status)
                headers = {"Content-Type": "application/json", "Content-Length": str(len(raw.body))}
                for name, value in (headers | raw.headers).items():
                    self.send_header(name, value)
                self.end_headers()
                for piece in [bytes([byte]) for byte in raw.body] if raw.pause else [raw.body]:
                    if fake._closing.wait(raw.pause):
                        return
                    self.wfile.write(piece)

            def log_message(self, *args):
                pass

        return Handler
