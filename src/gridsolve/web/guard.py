"""Keeps other sites away from the server, and the page away from other sites."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# A name that merely resolves to this machine may be another site's (DNS rebinding).
LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
POLICY = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(POLICY)
            await send(message)

        objection = _objection(Headers(scope=scope)) if scope["type"] == "http" else None
        app = PlainTextResponse(objection, 403) if objection else self.app
        await app(scope, receive, send_with_policy)


def _objection(headers: Headers) -> str | None:
    host = headers.get("host", "")
    if not LOOPBACK_HOST.fullmatch(host):
        return "gridsolve answers only as localhost or 127.0.0.1"
    if headers.get("origin", f"http://{host}") != f"http://{host}":
        return "gridsolve answers only its own page"
    return None
