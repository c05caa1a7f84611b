"""Opening a port, and serving on it."""

import errno
import ipaddress
import logging
import mimetypes
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import uvicorn

from cardedge.compute.chunks import thread_count
from cardedge.course.tutor import Tutor
from cardedge.errors import InputError, mention, quoted
from cardedge.storage.paths import PathLike
from cardedge.text.numbers import whole_number
from cardedge.web.app import create_app
from cardedge.web.jobs import Jobs
from cardedge.web.learn.runtime import Runtime
from cardedge.web.limits import JobLimits
from cardedge.web.same_origin import Guard

_POLL_SECONDS = 0.02
_STOP_SECONDS = 2
_IDLE_SECONDS = 120
"""Longer than clients keep a connection. If both ends give up at once, a request is lost."""

log = logging.getLogger("cardedge")


@dataclass(frozen=True)
class Server:
    url: str
    jobs: Jobs
    _thread: threading.Thread

    def wait(self) -> None:
        """Until Ctrl-C, which would leave a join believing that the thread had ended."""
        while self._thread.is_alive():
            time.sleep(1)


@contextmanager
def serving(
    host: str,
    port: int,
    *,
    workers: int | None = None,
    limits: JobLimits | None = None,
    runtime_dir: PathLike | None = None,
    tutor: Tutor | None = None,
) -> Iterator[Server]:
    """A server that answers from the start of the block to its end. Port 0 is any free one."""
    jobs, threads = Jobs(limits or JobLimits()), thread_count(workers)
    # Some Windows registries call a script plain text, and a browser then refuses to run it.
    mimetypes.add_type("text/javascript", ".js")
    with _listen(host, whole_number(port, "port", 0, 65535)) as listener:
        routes = create_app(jobs, threads)
        routes.state.runtime = Runtime(runtime_dir)
        routes.state.tutor = tutor or Tutor()
        app = Guard(routes, host)
        config = uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            log_config=None,
            proxy_headers=False,
            timeout_keep_alive=_IDLE_SECONDS,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            while not server.started:
                thread.join(_POLL_SECONDS)
                if not thread.is_alive():
                    raise RuntimeError("The web server stopped as it was starting.")
            yield Server(_url(listener), jobs, thread)
        finally:
            jobs.close()
            server.should_exit = True
            thread.join(_STOP_SECONDS)


def _listen(host: str, port: int) -> socket.socket:
    if not host.strip():
        raise InputError("The host is empty. Give an address, such as 127.0.0.1.", "host")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code in (errno.EADDRINUSE, errno.EACCES):
            cause = "in use" if code == errno.EADDRINUSE else "not open to you"
            raise InputError(
                f"Port {port} is {cause}. "
                f"Choose another with {mention('port')}, or a free one with {mention('port', 0)}.",
                "port",
            ) from None
        raise InputError(
            f"{quoted(host)} is not an address of this machine. Leave out {mention('host')}.",
            "host",
        ) from None
    # Connections inherit this. Without it, each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if not ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
        log.warning("There is no password: anyone who can reach this machine can use the server.")
    return listener


def _url(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
