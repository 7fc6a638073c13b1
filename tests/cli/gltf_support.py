"""Writes glTF models."""
import base64
import json
import struct

from model_support import CUBE_FACES, corners

COMPONENTS = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4"}


def pack_glb(text, data, padding=b" "):
    chunks = b""
    for kind, content, fill in [(b"JSON", text, padding), (b"BIN\0", data, b"\0")]:
        content += fill * (-len(content) % 4)
        chunks += struct.pack("<I", len(content)) + kind + content
    return b"glTF" + struct.pack("<II", 2, 12 + len(chunks)) + chunks


class Gltf:
    """Mesh 0 is the unit cube. Unless `scenes` is given, the scene holds the nodes that have no parent."""

    def __init__(self, *nodes, **members):
        self.data = b""
        self.root = {"asset": {"version": "2.0"}, "nodes": list(nodes), "meshes": [], "accessors": [],
                     "bufferViews": [], **members}
        self.mesh(self.box())

    def __getitem__(self, key):
        return self.root[key]

    def add(self, key, item):
        self.root[key].append(item)
        return len(self.root[key]) - 1

    def view(self, data, **more):
        self.data += bytes(-len(self.data) % 4) + data
        return self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data) - len(data), "byteLength": len(data),
                                        **more})

    def accessor(self, elements, code="f", gap=0, **more):
        """With `gap`, so many bytes of something else come before each element."""
        rows = [element if isinstance(element, (list, tuple)) else [element] for element in elements]
        packed = [b"\xff" * gap + struct.pack(f"<{len(row)}{code}", *row) for row in rows]
        view = self.view(b"".join(packed), **({"byteStride": len(packed[0])} if gap else {}))
        return self.add("accessors", {"bufferView": view, "byteOffset": gap, "componentType": COMPONENTS[code],
                                      "count": len(rows), "type": TYPES[len(rows[0])], **more})

    def primitive(self, positions, indices=None, code="H", **more):
        made = {"attributes": {"POSITION": positions if isinstance(positions, int) else self.accessor(positions)}}
        return {**made, **({"indices": self.accessor(indices, code)} if indices else {}), **more}

    def box(self, positions=None, **more):
        return self.primitive(corners() if positions is None else positions, sum(CUBE_FACES, ()), **more)

    def mesh(self, *primitives, **more):
        return self.add("meshes", {"primitives": list(primitives), **more})

    def document(self, **buffer):
        children = {child for node in self["nodes"] for child in node.get("children", [])}
        roots = [i for i in range(len(self["nodes"])) if i not in children]
        return {"scenes": [{"nodes": roots}], "buffers": [{"byteLength": len(self.data), **buffer}], **self.root}

    def text(self):
        return self.document(uri="data:application/octet-stream;base64," + base64.b64encode(self.data).decode())

    def glb(self, **options):
        return pack_glb(json.dumps(self.document()).encode(), self.data, **options)
