import base64
import re
import stat

import pytest

from tests.server import GENEPOOL
from tests.specs import FLIB

TOKEN = "s3cret-t0ken"


def test_every_route_but_the_health_checks_needs_the_token(start_server):
    server = start_server(token=TOKEN)
    contract = server.get("/openapi.json")["paths"]
    routes = [
        (method.upper(), re.sub(r"\{\w+\}", "1", path))
        for path, operations in contract.items()
        for method in operations.keys() - {"parameters"}
    ]
    pages = ["/", "/docs", "/docs/swagger-ui.css", "/static/docs.js", "/openapi.yaml", "/nothing"]
    server.token = None
    for method, path in routes + [("GET", page) for page in pages]:
        for offered in ("", "Bearer wrong", f"Bearer {TOKEN}x", "Basic !", "Bearer é", TOKEN):
            answer = server.request(method, path, headers={"Authorization": offered})
            assert answer.status == (200 if path in ("/healthz", "/readyz") else 401), path
    assert server.request("GET", f"/v1/runs?token={TOKEN}").status == 401
    basic = base64.b64encode(f"anyone:{TOKEN}".encode()).decode()
    for offered in (f"Basic {basic}", f"bearer {TOKEN}"):
        proxied = {"Authorization": offered, "Host": "ga.example", "X-Forwarded-For": "192.0.2.1"}
        assert server.request("POST", "/v1/runs", {"problem": FLIB}, proxied).status == 201
        foreign = proxied | {"Origin": "https://other.example"}
        assert server.request("POST", "/v1/runs", {"problem": FLIB}, foreign).status == 403
    assert TOKEN not in server.log_path.read_text()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "[::1]"}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "127.0.0.1.other.example"}, 403),
        ({"X-Forwarded-For": "127.0.0.1"}, 403),
        ({"X-Real-IP": "127.0.0.1"}, 403),
        ({"Forwarded": "for=127.0.0.1"}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Host": "localhost:1", "Origin": "http://localhost:2"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_without_a_token_only_local_requests_are_served(server, headers, status):
    assert server.request("POST", "/v1/check", {"problem": FLIB}, headers).status == status


def test_serving_on_another_address_makes_a_token_and_keeps_it(start_server):
    server = start_server(command=[*GENEPOOL, "serve", "--host", "0.0.0.0"])
    kept = server.db.with_name("genepool.db-token")
    assert server.request("GET", "/v1/runs").status == 401
    assert stat.S_IMODE(kept.stat().st_mode) == 0o600
    server.token = kept.read_text().strip()
    assert server.token in server.log_path.read_text()
    server.stop()
    assert server.start().request("GET", "/v1/runs").status == 200
