"""Reads back what -f html wrote, with Python's own HTML parser."""
import base64
import json
import struct
from html.parser import HTMLParser


def unpacked(text, code):
    content = base64.b64decode(text, validate=True)
    return [value for value, in struct.iter_unpack("<" + code, content)]


class Page(HTMLParser):
    """`tags` are the start tags with their attributes, `texts` the content of each by its id or name."""

    def __init__(self, text):
        super().__init__()
        self.tags, self.texts, self.open = [], {}, None
        self.feed(text)
        self.data = json.loads(self.texts["data"][0])
        self.run, self.scenes, self.entries = self.data["run"], self.data["scenes"], self.data["entries"]

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self.open = dict(attributes).get("id", tag)

    def handle_endtag(self, tag):
        self.open = None

    def handle_data(self, data):
        self.texts.setdefault(self.open, []).append(data)

    def ids(self, scene=0):
        return [row[2] for row in self.scenes[scene]["rows"]]

    def pairs(self):
        """The ids of each entry's shapes."""
        return [tuple(self.scenes[entry["scene"]]["rows"][entry[side]][2] for side in "ab" if side in entry)
                for entry in self.entries]

    def notes(self, kind):
        return [(note.get("file"), note["line"], note["text"]) for note in self.data[kind]["kept"]]
