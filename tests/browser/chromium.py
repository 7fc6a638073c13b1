"""Starts headless Chromium, and waits for the report's viewer. The browser tests and the benchmark share it."""
import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.remote.webdriver import WebDriver

SWITCHES = ["--headless", "--disable-gpu", "--disable-3d-apis", "--disable-quic", "--no-first-run",
            "--disable-background-networking", "--disable-component-update", "--disable-sync", "--hide-scrollbars"]

# Two frames pass first, so that a repaint which was just asked for has begun.
WAIT_FOR_PAINT = """
const done = arguments[0], view = document.getElementById("view");
const poll = () => view?.offsetWidth && view.ariaBusy === "true" ? requestAnimationFrame(poll) : setTimeout(done);
requestAnimationFrame(() => requestAnimationFrame(poll));
"""


def start_chromium(*logs: str) -> WebDriver:
    """It has no WebGL. The logs to keep are "browser", for the console, and "performance", for the network."""
    browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not browser or not driver:
        raise FileNotFoundError("chromium and chromedriver must be on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    options.arguments.extend(SWITCHES)
    if os.geteuid() == 0:  # it will not start as root otherwise
        options.arguments.append("--no-sandbox")
    options.set_capability("goog:loggingPrefs", dict.fromkeys(logs, "ALL"))
    chromium = webdriver.Chrome(service=Service(driver), options=options)
    chromium.set_script_timeout(60)
    return chromium


def wait_for_paint(chromium: WebDriver) -> None:
    chromium.execute_async_script(WAIT_FOR_PAINT)
