"""The Socket Mode end of the fake Slack."""

import contextlib
import json
import socket
import threading

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve


class SocketMode:
    def __init__(self):
        self.connections = []
        """Those that are open, oldest first."""
        self.opened = 0
        self.acks = {}
        """The payload of each acknowledgement, by envelope id."""
        self._server = None
        self._sent = 0

    def url(self):
        if not self._server:
            # The SDK's client cannot close while it waits for a frame, so frequent pings save seconds in each test.
            self._server = serve(self._attend, "127.0.0.1", 0, ping_interval=0.05, ping_timeout=None, close_timeout=0)
            threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}/link"

    def send(self, envelope):
        """Connections take turns, as a payload may go to any of them."""
        self._sent += 1
        self.connections[self._sent % len(self.connections)].send(json.dumps(envelope))

    def disconnect(self, reason="refresh_requested"):
        """Ask every client to reconnect. Its old connection gets no more envelopes."""
        for connection in self._retired():
            connection.send(json.dumps({"type": "disconnect", "reason": reason}))

    def drop(self):
        """Cut every connection with no goodbye."""
        for connection in self._retired():
            with contextlib.suppress(OSError):
                connection.socket.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.drop()
        if self._server:
            self._server.shutdown()

    def _retired(self):
        retired, self.connections = self.connections, []
        return retired

    def _attend(self, connection):
        with contextlib.suppress(ConnectionClosed):
            connection.send(json.dumps({"type": "hello", "num_connections": len(self.connections) + 1}))
            self.connections.append(connection)
            self.opened += 1
            for frame in connection:
                ack = json.loads(frame)
                self.acks[ack["envelope_id"]] = ack.get("payload") or {}
        with contextlib.suppress(ValueError):
            self.connections.remove(connection)
