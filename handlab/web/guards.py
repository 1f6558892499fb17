"""Keeps other programs, and other sites in the same browser, away from the review pages."""

import secrets

from flask import Flask, Response, request

LOOPBACK = "127.0.0.1"
SECRET_FIELD = "secret"

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; img-src 'self' data:; style-src 'self';"
    " script-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none';"
    " frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask, port: int, secret: str) -> None:
    """Refuse a request without the secret or its cookie, or with another `Host` or `Origin`."""
    hosts = {name + ("" if port == 80 else f":{port}") for name in (LOOPBACK, "localhost")}
    # A browser shares its cookies among ports, so two servers each need a name of their own.
    cookie = f"handlab-{port}"

    def is_secret(given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), secret.encode())

    def has_secret_in_address() -> bool:
        return is_secret(request.args.get(SECRET_FIELD, ""))

    @app.before_request
    def refuse_strangers() -> Response | None:
        host = request.headers.get("Host")
        if host not in hosts or request.origin not in (None, f"http://{host}"):
            return _refusal("These pages answer only to themselves, on this machine.")
        if not (has_secret_in_address() or is_secret(request.cookies.get(cookie, ""))):
            return _refusal("Open the address that `handlab review` printed when it started.")
        return None

    @app.after_request
    def seal(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        if response.status_code != 403 and has_secret_in_address():
            response.set_cookie(cookie, secret, httponly=True, samesite="Strict")
        return response


def _refusal(reason: str) -> Response:
    return Response(reason, 403, mimetype="text/plain")
