"""Reading and writing whole files, with failures that name the file."""

import errno
import os
import shutil
from pathlib import Path

from diagator.errors import BadFileError, naming
from diagator.limits import MAX_FILE_MEGABYTES, check_limit

_MEGABYTE = 1_000_000


def read_whole(path: str | os.PathLike[str]) -> bytes:
    with naming(path), open(path, "rb") as file:
        check_limit(os.fstat(file.fileno()).st_size / _MEGABYTE, MAX_FILE_MEGABYTES, "megabytes")
        data = file.read(MAX_FILE_MEGABYTES * _MEGABYTE)  # a pipe gives no size, and may never end
        if not data:
            raise BadFileError("The file is empty.")
        return data


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Leaves the old file or the new one, whole, whatever happens meanwhile."""
    with naming(path):
        target = Path(os.path.realpath(path))  # through a link, not over it
        replacing = target.exists()
        if replacing and not target.is_file():
            raise BadFileError("This is a folder or a device, not a file.")
        if replacing and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "The file is read-only")
        draft = target.with_name(f".diagator-{os.urandom(6).hex()}.tmp")
        try:
            with open(draft, "xb") as file:
                if replacing:
                    shutil.copymode(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
