"""An OpenAI-compatible endpoint on loopback that calls tools and answers as a test tells it to."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def calls(*named):
    """A reply that calls tools, each given as its name and its arguments."""
    return list(named)


def this_turn(request):
    """The messages after the last answer that was shown, starting with the member's question."""
    messages = request["messages"]
    asked = [at for at, each in enumerate(messages) if each["role"] == "user" and "validation" not in each["content"]]
    return messages[asked[-1] :]


def has_looked(request):
    return any(message["role"] == "tool" for message in this_turn(request))


def looking_then(*answers, lookup=("find_changes", {})):
    """A model that makes one lookup and gives the first answer. Asked again, it gives the next, or the same."""

    def respond(request):
        if not has_looked(request):
            return calls(lookup)
        drafts = sum(1 for each in this_turn(request) if each["role"] == "assistant" and not each.get("tool_calls"))
        return answers[min(drafts, len(answers) - 1)]

    return respond


class ScriptedModel:
    """`respond` gets each request's body, and gives a text, `calls(...)` or an HTTP status."""

    def __init__(self):
        self.requests, self.respond, self.released = [], lambda request: 500, threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        url = f"http://127.0.0.1:{self._server.server_port}/v1"
        self.env = {"BYLINES_LLM_URL": url, "BYLINES_LLM_MODEL": "scripted", "BYLINES_LLM_ANSWERS": "true"}

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def received(self):
        return json.dumps(self.requests, ensure_ascii=False)

    def hang(self, request):
        """A `respond` that gives no reply until the test ends or sets `released`."""
        self.released.wait(60)
        return 500

    def _completion(self, said):
        message = {"role": "assistant", "content": said}
        if isinstance(said, list):
            functions = [{"name": name, "arguments": json.dumps(arguments)} for name, arguments in said]
            made = [
                {"id": f"c{len(self.requests)}_{n}", "type": "function", "function": f} for n, f in enumerate(functions)
            ]
            message = {"role": "assistant", "content": None, "tool_calls": made}
        usage = {"prompt_tokens": 700, "completion_tokens": 30, "total_tokens": 730}
        return {"choices": [{"message": message, "finish_reason": "stop"}], "usage": usage}

    def _handler(self):
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                model.requests.append(request)
                said = model.respond(request)
                failed = isinstance(said, int)
                body = json.dumps({"error": {"message": "It failed."}} if failed else model._completion(said)).encode()
                with suppress(ConnectionError):
                    self.send_response(said if failed else 200)
                    self.send_header("Content-Type", "application/json")
                    self.send_header("Content-Length", str(len(body)))
                    self.end_headers()
                    self.wfile.write(body)

            def log_message(self, *args):
                pass

        return Handler
