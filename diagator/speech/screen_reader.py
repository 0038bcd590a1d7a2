"""Whether a screen reader is running, in which case it does the talking."""

import sys

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _SPI_GETSCREENREADER = 0x0046
    _SYNCHRONIZE = 0x00100000

    def screen_reader_is_running() -> bool:
        flag = wintypes.BOOL()
        ctypes.windll.user32.SystemParametersInfoW(_SPI_GETSCREENREADER, 0, ctypes.byref(flag), 0)
        # NVDA and JAWS set that flag. Narrator does not, but holds a mutex.
        kernel = ctypes.WinDLL("kernel32")
        kernel.OpenMutexW.restype = wintypes.HANDLE
        if narrator := kernel.OpenMutexW(_SYNCHRONIZE, False, "NarratorRunning"):
            kernel.CloseHandle(wintypes.HANDLE(narrator))
        return bool(flag.value or narrator)

elif sys.platform == "darwin":

    def screen_reader_is_running() -> bool:
        from AppKit import NSWorkspace

        return bool(NSWorkspace.sharedWorkspace().isVoiceOverEnabled())

else:
    import os
    from contextlib import suppress
    from pathlib import Path

    def screen_reader_is_running() -> bool:
        """The accessibility flags on D-Bus can be wrong both ways, so look for the user's Orca itself."""
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):  # it has just ended
                name, _, state = (process / "stat").read_bytes().partition(b"(")[2].rpartition(b") ")
                if name == b"orca" and not state.startswith(b"Z") and process.stat().st_uid == os.getuid():
                    return True
        return False
