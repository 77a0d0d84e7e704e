"""A server on loopback, and a client of its routes."""

import threading
from contextlib import contextmanager
from types import SimpleNamespace

import httpx

from neutralpoint.web.server import address_of, listen, server_for
from neutralpoint.web.workspace import Workspace


@contextmanager
def serving(folder):
    """`url`, the `app`, the workspace as `study`, and `keep(solution, title)`, which gives an id."""
    study = Workspace(folder)
    server = server_for(study)
    with listen(0) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield SimpleNamespace(url=address_of(listener), app=server.config.app, study=study, keep=study.library.keep)
        finally:
            server.should_exit = server.force_exit = True
            thread.join()
            study.jobs.close(seconds=0)


def client_of(served):
    """Paths are relative to /api/."""
    return httpx.Client(base_url=served.url + "api/", trust_env=False, timeout=120)
