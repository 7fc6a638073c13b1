"""The list, the keyboard, the address, and the words of the page."""
from selenium.webdriver import Keys

from viewer import DATA, PHONE, ViewerCase, box

GAME = ["--rules", DATA / "game/gate.json", DATA / "game"]
CLASH = [box("a", 0, 0, 2, 2), box("b", 1.5, 0, 3, 2)]
CALM = [box("a", 0, 0, 1, 1), box("b", 5, 0, 6, 1)]


class Findings(ViewerCase):
    def listed(self):
        return list(map(int, self.texts("#list .badge")))

    def test_choose_and_copy(self):
        self.open(*GAME)
        self.assertEqual((self.text("h1"), self.listed()), ("4 findings", [1, 2, 3, 4]))
        self.click("#list li:nth-child(2) a")
        self.assertEqual(self.text("#sentence"),
                         "Ground overlaps 5 (key, pickup) by 20 at (192, 100); move 5 (key, pickup) by (0, -20)")
        self.assertEqual((self.text("#scene-title"), self.address), (f"{DATA}/game/levels/cellar.tmx", "#finding=2"))
        self.assertTrue(all(self.painted(tone)["count"] > 100 for tone in ("a", "b", "fault")))
        self.click(".pair li:last-child button")
        self.find("#search").send_keys(Keys.CONTROL, "v")
        self.assertEqual(self.find("#search").get_attribute("value"), f"{DATA}/game/levels/cellar.tmx:25")

    def test_filter_and_search(self):
        self.open(*GAME)
        for menu, label, expected in [("#status-filter", "detached (1)", [4]), ("#layer-filter", "Ground (2)", [2, 4]),
                                      ("#scene-filter", f"{DATA}/game/levels/hall.tmx (2)", [1, 3])]:
            self.choose(menu, label)
            self.assertEqual(self.listed(), expected)
            self.click("#clear-filters")
        self.press("/", "CHEST tower")
        self.assertEqual((self.listed(), self.text("#list-summary")), ([4], "1 of 4 match"))
        self.assertIn("tower.tmx", self.text("#scene-title"))
        self.press(Keys.ENTER)
        self.assertEqual(self.address, "#finding=4")
        self.press("jk")
        self.assertEqual((self.listed(), self.text("#list-summary")), ([], "0 of 4 match"))

    def test_step(self):
        self.open(*GAME)
        for key, number in ("j", 1), (Keys.DOWN, 2), ("jjj", 4), ("k", 3), (Keys.UP, 2):
            self.press(key)
            self.assertEqual((self.address, self.texts("#list [aria-current] .badge")),
                             (f"#finding={number}", [str(number)]))
        self.choose("#layer-filter", "Ground (2)")
        self.click("#next")
        self.assertEqual(self.address, "#finding=4")
        self.assertIn("is detached from", self.texts("#announcement")[0])

    def test_follow_an_address(self):
        pairs = [shape for x in range(1, 301) for shape in (box(f"p{x}", 9 * x, 0, 9 * x + 4, 4),
                                                            box(f"q{x}", 9 * x + 4 - x / 100, 0, 9 * x + 8, 4))]
        self.open(input=pairs, address="#finding=250")
        self.assertTrue(self.text("#sentence").startswith("p51 overlaps q51 by 0.51 "))
        self.assertEqual(self.text("#list [aria-current] .badge"), "250")
        self.click("#earlier button")
        self.assertEqual(self.listed(), list(range(100, 300)))
        self.go("#finding=1&theorem")
        self.assertIn("overlap by 3", self.text("#conclusion"))
        self.go("#finding=301")
        self.assertIn("not in this page", self.text("#lost"))

    def test_a_screen_reader_gets_each_finding_in_words(self):
        self.open(self.write("scene", CLASH))
        link = self.find("#list a")
        self.assertEqual((self.find("#list").aria_role, link.aria_role, " ".join(link.accessible_name.split())),
                         ("list", "link", "1 a overlaps b overlap by 0.5 scene:2"))
        for control in self.browser.find_elements("css selector", "button, input, select"):
            self.assertTrue(not control.is_displayed() or control.accessible_name, control.get_attribute("outerHTML"))

    def test_hostile_text(self):
        text = "</script><img src=x onerror=alert(1)><!--"
        records = [{**shape, "id": text + shape["id"], "layer": text, "name": "\u202egnp.exe\n"} for shape in CLASH]
        self.open(self.write("<b>&amp;.jsonl", records), address="#finding=1")
        self.assertEqual(self.texts(".pair b"), [f"{text}{id} (\\u202egnp.exe\\u000a)" for id in "ab"])
        self.assertEqual((self.text("#scene-title"), self.text("#layers label")), ("<b>&amp;.jsonl", text))
        self.point(-60, 0)
        self.assertEqual(self.text("#tip strong"), text + "a")
        self.press("t")
        self.assertEqual(self.texts("img"), [])

    def test_a_phone_has_it_all_within_its_width(self):
        self.use_screen(PHONE, "dark")
        self.open(self.write("f" * 200, [{**shape, "id": shape["id"] * 300, "layer": "w" * 300} for shape in CLASH]))
        for control in "#list a", "#show-theorem", "#scenes-tab":
            self.click(control)
            self.assertEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), PHONE[0])
        self.assertEqual(self.find("body").value_of_css_property("background-color"), "rgba(18, 22, 28, 1)")

    def test_without_scripts(self):
        self.satcheck("--report", "html:page.html", self.write("scene", CLASH), status=1)
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
        self.browser.get(self.url)
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})
        self.assertTrue(self.texts("#plain li")[0].startswith("scene:2: a overlaps b by 0.5"))
        self.assertFalse(self.find("#viewer").is_displayed())


class Verdict(ViewerCase):
    def verdict(self):
        return self.find("#verdict").get_attribute("data-tone"), self.text("h1")

    def test_clean(self):
        self.open(input=CALM, status=0)
        self.assertEqual((self.verdict(), self.text("#caveats")), (("good", "No findings"), ""))

    def test_errors(self):
        self.open(self.write("scene", CALM + [{"type": "circle", "center": [0, 0]}]), status=2)
        self.assertEqual(self.verdict(), ("fault", "The check is incomplete: 1 error"))
        self.assertEqual(self.text("#notes code"), "scene:3")
        self.open("missing", status=2)
        self.assertEqual((self.verdict()[0], self.text("#notes code")), ("fault", "missing"))

    def test_a_scene_with_a_warning_is_not_green(self):
        self.open(self.write("doubted", CALM + [box("a", 9, 9, 10, 10)]), self.write("calm", CALM), status=0)
        rows = self.browser.execute_script(
            "return [...document.querySelectorAll('#scene-list .measure')].map(e => [e.className, e.textContent])")
        self.assertEqual(rows, [["measure caution", "no findings; its file has warnings"],
                                ["measure good", "no findings"]])

    def test_warnings(self):
        repeated = CALM + [box("a", 9, 9, 10, 10)]
        self.open(input=repeated, status=0)
        self.assertEqual(self.verdict(), ("caution", "No findings in what was checked"))
        self.assertIn("[repeated-id]", self.text("#notes"))
        self.open("--strict", input=repeated, status=2)
        self.assertEqual(self.verdict(), ("fault", "Failed under --strict: 1 warning"))

    def test_baseline(self):
        self.satcheck("-o", "known", input=CLASH, status=1)
        self.open("--baseline", "known", input=CLASH, status=0)
        self.assertEqual((self.text("h1"), self.text("#caveats")), ("No new findings", "1 excused by the baseline"))

    def test_findings_left_out_for_size(self):
        self.open(input=[box(str(i), i / 1000, 0, 1, 1) for i in range(150)])
        self.assertEqual((self.text("h1"), self.text("#list-summary")),
                         ("11,175 findings", "The worst 10,000 of 11,175 findings"))
        self.click("#caveats button")
        self.assertIn("Only the worst 10,000 of 11,175 findings are listed.", self.text("#notes"))

    def test_linework_that_was_not_checked(self):
        svg = ('<svg xmlns="http://www.w3.org/2000/svg" width="99mm" viewBox="0 0 99 99">\n'
               '<rect width="20" height="20"/>\n<path d="M40 0H80V40H40V9" fill="none" stroke="red"/></svg>')
        self.open(self.write("part.svg", svg), status=0)
        self.assertEqual((self.verdict()[0], self.text("#notes code")), ("caution", "part.svg:3"))
        self.assertGreater(self.painted("unchecked")["count"], 100)
