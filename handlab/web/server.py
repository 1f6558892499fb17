"""Listens on this machine's loopback address, and serves the review pages until Ctrl-C."""

import logging
import secrets
import socket

from waitress.server import create_server

from handlab.model.problem import HandlabError
from handlab.web.app import make_app
from handlab.web.desk import Desk
from handlab.web.guards import LOOPBACK, SECRET_FIELD

# The same from run to run, so that bookmarks keep working.
USUAL_PORT = 8652
_LARGEST_UPLOAD = 1 << 30


class Server:
    def __init__(self, desk: Desk, port: int | None = None) -> None:
        """With no port, the usual one, or any other if that is taken."""
        listener = _listen(port)
        port, secret = listener.getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://{LOOPBACK}:{port}/?{SECRET_FIELD}={secret}"
        app = make_app(desk, port, secret)
        # A page asks for its charts all at once, which is no cause for a warning.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(app, sockets=[listener], max_request_body_size=_LARGEST_UPLOAD)

    def run(self) -> None:
        """Returns at Ctrl-C."""
        try:
            self._server.run()
        finally:
            self._server.close()


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        raise HandlabError(
            f"port {port} is taken or not allowed; give another --port, or leave it out"
        ) from error
