import pytest
from lxml import html

import handlab
from handlab.web.app import make_app
from handlab.web.desk import Desk
from tests.display.conftest import browser  # noqa: F401 (a fixture)
from tests.display.hands import CASH, IN_EUROS, saved


@pytest.fixture
def lab(tmp_path):
    """Ann's three hands: +$101 and -$6 on the button, and +€3."""
    lab = handlab.open()
    lab.add(saved(tmp_path, CASH, IN_EUROS), jobs=1)
    return lab


@pytest.fixture
def client_of():
    def admitted(lab):
        client = make_app(Desk(lab), 80, "sesame").test_client()
        client.get("/review.js?secret=sesame")
        return client

    return admitted


@pytest.fixture
def client(client_of, lab):
    return client_of(lab)


@pytest.fixture
def get(client):
    def page(address):
        response = client.get(address)
        assert response.status_code == 200, response.text
        return html.fromstring(response.text)

    return page
