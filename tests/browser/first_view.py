"""first_view.py PAGE: print the seconds from asking for a report to its first painted view; the median of three."""
import statistics
import sys
import time
from pathlib import Path

from chromium import start_chromium, wait_for_paint


def first_view(page: Path) -> float:
    """In a new browser, so that no code is compiled yet."""
    with start_chromium("browser") as chromium:
        chromium.set_window_size(1366, 900)
        chromium.get("about:blank")
        start = time.perf_counter()
        chromium.get(page.resolve().as_uri())
        wait_for_paint(chromium)
        chromium.get_screenshot_as_png()  # a canvas is drawn only when its pixels are needed
        seconds = time.perf_counter() - start
        if chromium.get_log("browser"):
            sys.exit("the page wrote to the console")
        return seconds


if __name__ == "__main__":
    print(statistics.median(first_view(Path(sys.argv[1])) for _ in range(3)))
