"""An X display's pixels and pointer, and what a program costs, with no process in between."""

import ctypes
import os
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from bench.measure import read_all
from gui.accessible import Bus
from gui.screen import Screen
from gui.window import Window
from support.waiting import wait_for

X11, XTEST = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
ALL_PLANES, Z_PIXMAP = ctypes.c_ulong(-1), 2


class Image(ctypes.Structure):
    _fields_ = [("header", ctypes.c_int * 4), ("data", ctypes.c_void_p)]


X11.XOpenDisplay.restype = ctypes.c_void_p
X11.XDefaultRootWindow.restype = ctypes.c_ulong
X11.XGetImage.restype = ctypes.POINTER(Image)


class Display:
    def __init__(self, name):
        self.handle = ctypes.c_void_p(X11.XOpenDisplay(name.encode()))
        self.root = ctypes.c_ulong(X11.XDefaultRootWindow(self.handle))

    def row(self, x, y, width):
        """Blue, green and red of each pixel."""
        image = X11.XGetImage(self.handle, self.root, x, y, width, 1, ALL_PLANES, Z_PIXMAP)
        pixels = bytearray(ctypes.string_at(image.contents.data, width * 4))
        X11.XDestroyImage(image)
        del pixels[3::4]
        return bytes(pixels)

    def point_at(self, x, y):
        XTEST.XTestFakeMotionEvent(self.handle, -1, x, y, ctypes.c_ulong(0))
        X11.XFlush(self.handle)

    def hold(self, is_down, button=1):
        XTEST.XTestFakeButtonEvent(self.handle, button, is_down, ctypes.c_ulong(0))
        X11.XFlush(self.handle)


def cpu_ms(pid):
    """From each process's clock, which also counts its threads that have ended."""
    seconds = 0
    for stat in read_all(pid, "stat"):
        clock = ~int(stat.split()[0]) << 3 | 2  # as from clock_getcpuclockid(), which Python lacks
        with suppress(OSError):
            seconds += time.clock_gettime(clock)
    return seconds * 1000


def wait_until_idle(window):
    """Returns the CPU that it has used so far."""
    def spent():
        fields = Path(f"/proc/{window.process.pid}/stat").read_text().rsplit(") ", 1)[1].split()
        reaped = (int(fields[13]) + int(fields[14])) * 1000 / os.sysconf("SC_CLK_TCK")
        return cpu_ms(window.process.pid) + reaped

    def is_idle():
        before = spent()
        time.sleep(0.5)
        return spent() - before < 2

    wait_for(is_idle, "the window to be idle")
    return spent()


def memory_mb(pid):
    """The proportional set size, which counts shared pages once."""
    return sum(int(line.split()[1]) for text in read_all(pid, "smaps_rollup")
               for line in text.splitlines() if line.startswith("Pss:")) / 1024


@contextmanager
def open_window(project, home, inspector=False):
    """The project's window, on a screen of its own."""
    screen = Screen(home)
    try:
        screen.start()
        bus = Bus(screen.bus)
        wait_for(bus.has_registry, "the accessibility registry")
        window = Window(screen, bus, project.env, home / "window.log", project.root,
                        inspector=inspector)
        try:
            window.wait_until_shown()
            yield window
        finally:
            window.quit()
    finally:
        screen.close()
