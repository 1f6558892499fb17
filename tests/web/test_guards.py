"""Flask's test client makes these requests in this process, and opens no connection."""

import socket

import pytest

import handlab
from handlab.web.app import make_app
from handlab.web.desk import Desk

OWN = "http://127.0.0.1:8652"


@pytest.fixture
def app():
    return make_app(Desk(handlab.open()), 8652, "sesame")


@pytest.mark.parametrize("path", ["/", "/?secret=wrong", "/?secret=é", "/review.js", "/nowhere"])
def test_nothing_is_served_without_the_secret(app, path):
    response = app.test_client().get(path, base_url=OWN)
    assert response.status_code == 403
    assert "Set-Cookie" not in response.headers


def test_the_secret_sets_a_cookie_that_does_as_well(app):
    client = app.test_client()
    first = client.get("/?secret=sesame", base_url=OWN)
    assert first.status_code == 200
    assert {"HttpOnly", "SameSite=Strict"} <= set(first.headers["Set-Cookie"].split("; "))
    assert "default-src 'none'" in first.headers["Content-Security-Policy"]
    assert client.get("/hands", base_url=OWN, headers={"Origin": OWN}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.test:8652"},
        {"Host": "127.0.0.1:8653"},
        {"Origin": "http://elsewhere.test"},
        {"Origin": "http://127.0.0.1:8653"},
        {"Origin": "null"},
    ],
)
@pytest.mark.parametrize("method", ["GET", "POST"])
def test_another_host_or_origin_is_refused_even_with_the_secret(app, headers, method):
    client = app.test_client()
    response = client.open("/import?secret=sesame", base_url=OWN, method=method, headers=headers)
    assert response.status_code == 403


def test_a_taken_port_gets_one_line(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = cli("review", "--port", port, "--no-browser")
    assert (run.code, run.out) == (2, "")
    assert f"port {port} is taken" in run.err
