"""One small room, and writers that put it into each format."""

import base64
import json
import struct
import zlib

QUADS = [(0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7), (4, 5, 6, 7), (3, 2, 1, 0)]
TRIANGLES = [triangle for a, b, c, d in QUADS for triangle in ((a, b, c), (a, c, d))]
INDICES = [corner for triangle in TRIANGLES for corner in triangle]
SIZE = (6, 3, 5)
PLAN = ((0, 0), (6, 0), (6, 5), (0, 5))
POINTS = [(x, y, z) for y in (0, 3) for x, z in PLAN]


def z_up(points, unit=1):
    return [(x / unit, -z / unit, y / unit) for x, y, z in points]


def boxes(*corners):
    points, faces = [], []
    for low, high in corners:
        faces += [[len(points) + i for i in reversed(quad)] for quad in QUADS]
        points += [[a + (b - a) * v / s for a, b, v, s in zip(low, high, point, SIZE)] for point in POINTS]
    return points, faces


def flat(rows):
    return [value for row in rows for value in row]


def spaced(values, separator=" "):
    return separator.join(map(str, values))


def obj(points=POINTS, faces=QUADS):
    lines = [f"v {spaced(point)}" for point in points] + [f"f {spaced(i + 1 for i in face)}" for face in faces]
    return "\n".join(lines) + "\n"


PLY_CODES = {"char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I", "float": "f", "double": "d"}


def ply(encoding, elements, comments=""):
    """Each element is a name, properties such as "float x" or "list uchar int vertex_indices", and rows."""
    head, body = f"ply\nformat {encoding} 1.0\n{comments}", b""
    for name, properties, rows in elements:
        head += f"element {name} {len(rows)}\n" + "".join(f"property {p}\n" for p in properties)
        for row in rows:
            typed = []
            for words, value in zip(map(str.split, properties), row):
                is_list = words[0] == "list"
                typed += [(words[1], len(value)), *((words[2], item) for item in value)] if is_list else [(words[0], value)]
            order = ">" if "big" in encoding else "<"
            packed = b"".join(struct.pack(order + PLY_CODES[kind], value) for kind, value in typed)
            body += (spaced(value for _, value in typed) + "\n").encode() if encoding == "ascii" else packed
    return (head + "end_header\n").encode() + body


def ply_points(points=POINTS, kind="float"):
    return ("vertex", [f"{kind} {axis}" for axis in "xyz"], points)


PLY_FACES = ("face", ["list uchar int vertex_indices"], [(quad,) for quad in QUADS])


def binary_stl(points=POINTS):
    facets = (struct.pack("<12x9f2x", *flat(points[i] for i in triangle)) for triangle in TRIANGLES)
    return b"solid but binary".ljust(80) + struct.pack("<I", len(TRIANGLES)) + b"".join(facets)


def text_stl(points=POINTS):
    loops = ("".join(f"vertex {spaced(points[i])}\n" for i in triangle) for triangle in TRIANGLES)
    return "solid room\n" + "".join(f"facet normal nan 0 0\nouter loop\n{v}endloop\nendfacet\n" for v in loops) + "endsolid\n"


class Gltf:
    """Starts as one node with one primitive; change `json` and `primitive` before writing it."""

    def __init__(self, points=POINTS, indices=INDICES, code="f"):
        self.data = b""
        self.json = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": [], "scenes": [{"nodes": [0]}]}
        self.primitive = {"attributes": {"POSITION": self.accessor(points, code)}}
        self.primitive["indices"] = self.accessor([(i,) for i in indices], "H")
        self.json.update(nodes=[{"mesh": 0}], meshes=[{"primitives": [self.primitive]}])

    def view(self, content):
        self.json["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(content)})
        self.data += content + bytes(-len(content) % 4)
        return len(self.json["bufferViews"]) - 1

    def accessor(self, rows, code="f", **more):
        view = self.view(struct.pack(f"<{len(flat(rows))}{code}", *flat(rows)))
        kind = "SCALAR" if len(rows[0]) == 1 else f"VEC{len(rows[0])}"
        number = 5120 + "bBhHiIf".index(code)
        self.json["accessors"].append({"bufferView": view, "componentType": number, "count": len(rows), "type": kind, **more})
        return len(self.json["accessors"]) - 1

    def texture(self, content):
        self.json.setdefault("images", []).append({"bufferView": self.view(content), "mimeType": "image/png"})
        self.json.setdefault("textures", []).append({"source": len(self.json["images"]) - 1})
        return {"index": len(self.json["textures"]) - 1}

    def text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps({**self.json, "buffers": [{"byteLength": len(self.data), "uri": uri}]}, indent=1)

    def glb(self):
        text = json.dumps({**self.json, "buffers": [{"byteLength": len(self.data)}]}).encode()
        text += b" " * (-len(text) % 4)
        head = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(self.data), len(text), b"JSON")
        return head + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data


def dae(points, unit, up):
    return f"""<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="{unit}"/><up_axis>{up}</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="s">
<float_array id="a" count="24">{spaced(flat(points))}</float_array>
<technique_common><accessor source="#a" count="8" stride="3">
<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
</accessor></technique_common></source><vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<triangles count="12"><input semantic="VERTEX" source="#v" offset="0"/><p>{spaced(INDICES)}</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="w"><node name="room"><instance_geometry url="#g"/></node></visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#w"/></scene></COLLADA>
"""


def fbx(points, centimetres, up):
    corners = flat((a, b, ~c) for a, b, c in TRIANGLES)
    return f"""; FBX 7.4.0 project file
FBXHeaderExtension: {{
 FBXVersion: 7400
}}
GlobalSettings: {{
 Properties70: {{
  P: "UpAxis", "int", "Integer", "",{up}
  P: "UnitScaleFactor", "double", "Number", "",{centimetres}
 }}
}}
Objects: {{
 Geometry: 1, "Geometry::", "Mesh" {{
  Vertices: *24 {{
   a: {spaced(flat(points), ",")}
  }}
  PolygonVertexIndex: *36 {{
   a: {spaced(corners, ",")}
  }}
 }}
 Model: 2, "Model::room", "Mesh" {{
  Version: 232
 }}
}}
Connections: {{
 C: "OO",2,0
 C: "OO",1,2
}}
"""


def binary_fbx(points, name, centimetres=100):
    def value(item):
        if isinstance(item, str):
            return b"S" + struct.pack("<I", len(item.encode())) + item.encode()
        if isinstance(item, tuple):
            code, numbers = item
            packed = zlib.compress(struct.pack(f"<{len(numbers)}{code}", *numbers))
            return code.encode() + struct.pack("<III", len(numbers), 1, len(packed)) + packed
        if isinstance(item, float):
            return b"D" + struct.pack("<d", item)
        return b"I" + struct.pack("<i", item) if item in (1, 232, 7400) else b"L" + struct.pack("<q", item)

    def records(start, nodes):
        data = b""
        for label, values, *children in nodes:
            body = label.encode() + b"".join(map(value, values))
            size = len(body) - len(label)
            body += records(start + len(data) + 13 + len(body), children) if children else b""
            data += struct.pack("<IIIB", start + len(data) + 13 + len(body), len(values), size, len(label)) + body
        return data + bytes(13)

    corners = flat((a, b, ~c) for a, b, c in TRIANGLES)
    unit = ("P", ["UnitScaleFactor", "double", "Number", "", float(centimetres)])
    shape = ("Geometry", [10, "\0\1Geometry", "Mesh"], ("Vertices", [("d", flat(points))]), ("PolygonVertexIndex", [("i", corners)]))
    nodes = [
        ("FBXHeaderExtension", [], ("FBXVersion", [7400])),
        ("GlobalSettings", [], ("Properties70", [], unit)),
        ("Objects", [], shape, ("Model", [20, name + "\0\1Model", "Mesh"], ("Version", [232]))),
        ("Connections", [], ("C", ["OO", 20, 0]), ("C", ["OO", 10, 20])),
    ]
    return b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400) + records(27, nodes)


def gltf_1(uri=None):
    model = Gltf()
    views = {str(i): {**view, "buffer": "b"} for i, view in enumerate(model.json["bufferViews"])}
    accessors = {str(i): {**a, "bufferView": str(a["bufferView"]), "byteOffset": 0} for i, a in enumerate(model.json["accessors"])}
    buffer = {**json.loads(model.text(uri))["buffers"][0], "type": "arraybuffer"}
    return json.dumps({
        "asset": {"version": "1.0"}, "scene": "s", "scenes": {"s": {"nodes": ["n"]}},
        "nodes": {"n": {"name": "room", "meshes": ["m"], "translation": [1, 2, 3]}},
        "meshes": {"m": {"primitives": [{"attributes": {"POSITION": "0"}, "indices": "1", "mode": 4}]}},
        "accessors": accessors, "bufferViews": views, "buffers": {"b": buffer},
    })  # fmt: skip


def draco_glb(encoded):
    """Wraps what draco_encoder made of the room."""
    model = Gltf()
    for accessor in model.json["accessors"]:
        del accessor["bufferView"]
    model.data, model.json["bufferViews"] = b"", []
    name = "KHR_draco_mesh_compression"
    model.primitive["extensions"] = {name: {"bufferView": model.view(encoded), "attributes": {"POSITION": 0}}}
    model.json.update(extensionsUsed=[name], extensionsRequired=[name])
    return model.glb()


def three_ds(points):
    def chunk(kind, body):
        return struct.pack("<HI", kind, len(body) + 6) + body

    vertices = chunk(0x4110, struct.pack("<H24f", 8, *flat(points)))
    faces = chunk(0x4120, struct.pack("<H48H", 12, *flat((*triangle, 0) for triangle in TRIANGLES)))
    return chunk(0x4D4D, chunk(0x3D3D, chunk(0x4000, b"room\0" + chunk(0x4100, vertices + faces))))
