import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil

from diagator.batch.pool import Pool


def work(job):
    if job == "crash":
        os._exit(1)
    if job == "fault":
        raise KeyError("lost")
    if isinstance(job, Path):  # hangs, with a child and a temporary file, as a stuck Tesseract would
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
        job.write_text(f"{child.pid} {tempfile.mkstemp()[1]}")
        child.wait()
    return job, os.environ["DIAGATOR_THREADS"]


def results(pool, *jobs):
    with closing(pool):
        for job in jobs:
            pool.add(job)
        ended = {}
        while pool.busy:
            ended |= dict(pool.collect(0.1))
    return ended


def test_a_crash_or_a_fault_costs_only_its_own_job():
    ended = results(Pool(work, size=2), "a", "crash", "b", "fault", "c")
    assert [ended[job] for job in "abc"] == [("a", "1"), ("b", "1"), ("c", "1")]
    assert "crashed" in str(ended["crash"])
    assert "KeyError" in str(ended["fault"])


def test_a_hung_job_is_stopped_with_its_children_and_files(tmp_path):
    traces = tmp_path / "traces"
    assert "stopped after 4 seconds" in str(results(Pool(work, limit=4), traces)[traces])
    pid, file = traces.read_text().split(" ", 1)
    assert not Path(file).exists()
    assert has_ended(int(pid))


def has_ended(pid):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False
