"""satcheck installed away from its source. ./dev runs these, with a Debian package in SATCHECK_DEB."""
import os
import re
import unittest

from examples import ExampleCase, blocks
from harness import DATA, ROOT
from test_hooks_action import ActionCase


class InstallCase(ExampleCase):
    def check_install(self, prefix):
        self.programs, self.examples = [prefix / "bin"], prefix / "share/satcheck/examples/data"
        self.assertEqual(self.succeed("command -v satcheck satcheck-staged").split(),
                         [str(prefix / "bin/satcheck"), str(prefix / "bin/satcheck-staged")])
        self.check_examples("README.md")
        self.check_examples("man/satcheck-recipes.7.md")
        self.assertEqual({page.name.removesuffix(".gz") for page in prefix.glob("share/man/man?/*")},
                         {page.stem for page in ROOT.glob("man/*.md")})
        self.assertEqual(set(os.listdir(prefix / "share/satcheck/schemas")), set(os.listdir(DATA / "schemas")))
        for completion in "bash-completion/completions/satcheck", "zsh/*/_satcheck", "fish/*/satcheck.fish":
            self.assertTrue(list(prefix.glob(f"share/{completion}")), completion)


class Package(InstallCase):
    def setUp(self):
        super().setUp()
        self.succeed('dpkg-deb --extract "$SATCHECK_DEB" root')

    def test_it_runs_the_examples(self):
        self.check_install(self.folder / "root/usr")

    def test_it_depends_on_each_library_that_it_loads(self):
        depends = set(re.findall(r"(?:^|, )([^\s,]+)", self.succeed('dpkg-deb --field "$SATCHECK_DEB" Depends')))
        libraries = re.findall(r"NEEDED +(\S+)", self.succeed("objdump -p root/usr/bin/satcheck"))
        self.assertIn("libexpat.so.1", libraries)
        for library in libraries:
            owners = re.findall(r"(?m)^[^:\s]+", self.succeed(f"dpkg-query --search '*/{library}'"))
            self.assertTrue(depends.intersection(owners), (library, depends))


class Clone(InstallCase, ActionCase):
    def test_the_action_and_the_readme_install(self):
        """One test, so that they share a build."""
        self.succeed(f"git clone -q '{ROOT.as_uri()}' source")
        self.check_recipe(self.folder / "source")
        install, = (block for block in blocks("README.md", "sh") if "meson install" in block)
        # The real sudo would drop DESTDIR, and so install on this machine.
        self.succeed('sudo() { "$@"; }\n' + install.strip() + " && rm -rf ../source", "source",
                     DESTDIR=str(self.folder / "root"))
        self.check_install(self.folder / "root/usr/local")


if __name__ == "__main__":
    unittest.main()
