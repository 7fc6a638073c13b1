"""What the browser tests share: one Chromium, and ways to use the page and look at it. SATCHECK names the program."""
import atexit
import functools
import json
import sys
from pathlib import Path

from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from selenium.webdriver.support.select import Select

from chromium import start_chromium, wait_for_paint

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from harness import DATA, Case, box  # noqa: E402, F401

LAPTOP, PHONE = (1280, 800), (390, 844)

# The box and the number of the pixels of a canvas whose colour is near that of a tone of the theme.
FIND_COLOUR = """
const [id, tone] = arguments, canvas = document.getElementById(id), {width, height} = canvas;
const hex = getComputedStyle(canvas).getPropertyValue("--" + tone).trim();
const wanted = [1, 3, 5].map(at => parseInt(hex.slice(at, at + 2), 16));
const copy = new OffscreenCanvas(width, height).getContext("2d");
copy.drawImage(canvas, 0, 0);
const {data} = copy.getImageData(0, 0, width, height);
const found = {count: 0, left: width, right: 0, top: height, bottom: 0};
for (let i = 0; i < width * height; i++)
    if (data[4 * i + 3] > 150 && wanted.every((value, k) => Math.abs(data[4 * i + k] - value) < 56)) {
        const x = i % width, y = Math.floor(i / width);
        Object.assign(found, {count: found.count + 1, top: Math.min(found.top, y), bottom: y + 1,
                              left: Math.min(found.left, x), right: Math.max(found.right, x + 1)});
    }
return found;
"""


@functools.cache
def shared_chromium():
    chromium = start_chromium("browser", "performance")
    atexit.register(chromium.quit)
    return chromium


class ViewerCase(Case):
    """Every test also fails on anything in the console, and on any request but for the page itself."""

    def setUp(self):
        super().setUp()
        self.browser = shared_chromium()
        self.url = (self.folder / "page.html").as_uri()
        self.browser.get("about:blank")
        self.requests()
        self.use_screen(LAPTOP)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        self.assertEqual(self.requests() - {"data:,", "about:blank"}, {self.url})

    def requests(self):
        events = [json.loads(line["message"])["message"] for line in self.browser.get_log("performance")]
        return {event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"}

    def use_screen(self, size, scheme="light"):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False})
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                     {"features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def open(self, *arguments, address="", status=1, **options):
        self.satcheck("--report", "html:page.html", *arguments, status=status, **options)
        self.browser.get("about:blank")
        self.go(address)

    def go(self, address):
        self.browser.get(self.url + address)
        wait_for_paint(self.browser)

    @property
    def address(self):
        return self.browser.current_url.removeprefix(self.url)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def text(self, selector):
        """As it is shown; nothing if it is hidden."""
        return self.find(selector).text

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map(element => element.textContent)", selector)

    def act(self, add_actions):
        add_actions(ActionChains(self.browser, duration=0)).perform()
        wait_for_paint(self.browser)

    def click(self, selector):
        self.find(selector).click()
        wait_for_paint(self.browser)

    def press(self, *keys):
        self.act(lambda actions: actions.send_keys(*keys))

    def choose(self, selector, label):
        Select(self.find(selector)).select_by_visible_text(label)
        wait_for_paint(self.browser)

    def point(self, x=0, y=0):
        """From the middle of the scene, as for the next two."""
        self.act(lambda actions: actions.move_to_element_with_offset(self.find("#overlay"), x, y))

    def drag(self, x, y, on="#overlay"):
        self.act(lambda actions: actions.click_and_hold(self.find(on)).move_by_offset(x, y).release())

    def scroll(self, amount, x=0, y=0):
        self.act(lambda actions: actions.scroll_from_origin(ScrollOrigin(self.find("#overlay"), x, y), 0, amount))

    def painted(self, tone, canvas="picture"):
        return self.browser.execute_script(FIND_COLOUR, canvas, tone)

    def pixels_per_unit(self):
        """As the scale bar states it."""
        width = self.browser.execute_script("return document.getElementById('scale').getBoundingClientRect().width")
        return width / float(self.text("#scale").split()[0])
