import http.client
import json
import signal
import subprocess
import sys
import time
from contextlib import closing

import httpx
import pytest


def test_it_prints_an_address_that_answers_and_stops_on_a_signal_during_a_job():
    command = [sys.executable, "-m", "cardedge", "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            url = json.loads(process.stdout.readline())["url"]
            assert url.startswith("http://127.0.0.1:")
            heavy = {"json": {"p": 0.6, "runs": "1M"}, "trust_env": False, "timeout": 120}
            with httpx.stream("POST", f"{url}page/views/kelly", **heavy) as answer:
                lines = answer.iter_lines()
                assert "stage" in json.loads(next(lines))
                process.send_signal(signal.SIGTERM)
                out, err = process.communicate()
                said = [line for line in err.splitlines() if not line.startswith(b"Compiling")]
                assert (out, said) == (b"", [b"Stopped."])
        finally:
            process.kill()


def test_an_idle_connection_stays_open_for_longer_than_a_client_goes_on_using_it(client):
    # Unlike HTTPX, this client never opens another, so one that was closed is sure to fail.
    with closing(http.client.HTTPConnection(client.base_url.host, client.base_url.port)) as idle:
        for pause in (0, httpx.Limits().keepalive_expiry + 0.5):
            time.sleep(pause)
            idle.request("HEAD", "/nowhere")
            with idle.getresponse() as answer:
                assert answer.status == 404


def test_a_busy_port_says_what_to_do(cardedge, client):
    port = client.base_url.port
    assert f"Port {port} is in use. Choose another" in cardedge(f"serve --port {port}").error


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--port 70000", "from 0 to 65,535"),
        ("--port 0 --host ''", "The host is empty"),
        ("--port 0 --host 'a\0b'", "not an address of this machine"),
        ("--port 0 --workers 0", "Workers must be"),
    ],
)
def test_bad_options_are_refused(cardedge, options, words):
    assert words in cardedge(f"serve {options}").error


def test_a_missing_extra_says_how_to_install_it(cardedge, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert 'pip install ".[web]"' in cardedge("serve --port 0").error
