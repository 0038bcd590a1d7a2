import errno
import os

import pytest

from diagator.errors import BadFileError, LimitError
from diagator.files import read_whole, write_atomically


@pytest.mark.parametrize(
    ("failure", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), BadFileError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, failure, raised):
    def fail(_):
        raise failure

    path = tmp_path / "a.json"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_atomically(path, b"new")
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"old")]


def test_writing_keeps_a_link_and_the_permissions(tmp_path):
    path, link = tmp_path / "a.json", tmp_path / "link.json"
    path.touch(0o600)
    link.symlink_to(path)
    write_atomically(link, b"new")
    assert link.is_symlink() and path.read_bytes() == b"new" and path.stat().st_mode & 0o777 == 0o600


def test_only_files_are_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(BadFileError, match="pipe: This is a folder or a device"):
        write_atomically(tmp_path / "pipe", b"new")


def test_a_huge_file_is_refused_unread(tmp_path):
    with open(tmp_path / "huge.json", "wb") as file:
        file.truncate(300_000_000)
    with pytest.raises(LimitError, match="huge.json: .* 256 megabytes"):
        read_whole(tmp_path / "huge.json")
