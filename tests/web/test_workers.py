"""The worker processes."""

import os
import time
from concurrent.futures import BrokenExecutor

import pytest

from sixgun.hosting.workers import Workers


def test_a_lost_worker_is_replaced_and_closing_waits_for_no_job():
    with Workers() as workers:
        with pytest.raises(BrokenExecutor):
            workers.submit(os._exit, 1).result()
        assert workers.submit(abs, -3).result() == 3
        endless = workers.submit(time.sleep, 3600)
    assert isinstance(endless.exception(), BrokenExecutor)
