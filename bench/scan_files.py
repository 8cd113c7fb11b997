"""Writes a generated scan in the formats that scans come in."""

import json
import random
import struct
from array import array
from pathlib import Path

FORMATS = ("obj", "ply", "stl", "glb")


def noisy_room(cell: float) -> tuple["array[float]", "array[int]"]:
    """Points and triangles of a closed room, 7.2 x 3 x 7.2 m, with 5 mm of noise."""
    noise, size = random.Random(1), (7.2, 3.0, 7.2)
    points, corners = array("f"), array("I")
    for axis in range(3):
        along, across = (axis + 1) % 3, (axis + 2) % 3
        rows, columns = round(size[along] / cell), round(size[across] / cell)
        for side in (0.0, size[axis]):
            for row in range(rows + 1):
                for column in range(columns + 1):
                    point = {axis: side, along: row * size[along] / rows, across: column * size[across] / columns}
                    at = len(points) // 3
                    points.extend(point[i] + noise.uniform(-0.005, 0.005) for i in range(3))
                    if row and column:
                        corners.extend((at - columns - 2, at - 1, at, at - columns - 2, at, at - columns - 1))
    return points, corners


def glb(points: "array[float]", corners: "array[int]") -> bytes:
    sizes = [4 * len(points), 4 * len(corners)]
    bounds = {name: [pick(points[i::3]) for i in range(3)] for name, pick in (("min", min), ("max", max))}
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": len(points) // 3, "type": "VEC3", **bounds},
            {"bufferView": 1, "componentType": 5125, "count": len(corners), "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteOffset": i * sizes[0], "byteLength": sizes[i]} for i in range(2)],
        "buffers": [{"byteLength": sum(sizes)}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    head = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + sum(sizes), len(text), b"JSON")
    return head + text + struct.pack("<I4s", sum(sizes), b"BIN") + points.tobytes() + corners.tobytes()


def write_scan(stem: Path, cell: float, formats: tuple[str, ...] = FORMATS) -> list[Path]:
    """Returns the files, and writes those that are not there yet."""
    paths = [stem.with_suffix(f".{extension}") for extension in formats]
    if all(path.exists() for path in paths):
        return paths
    points, corners = noisy_room(cell)
    packed, count = points.tobytes(), len(corners) // 3
    for path in paths:
        faces = zip(corners[0::3], corners[1::3], corners[2::3])
        with path.open("wb") as file:
            if path.suffix == ".obj":
                file.writelines(b"v %.6f %.6f %.6f\n" % xyz for xyz in zip(points[0::3], points[1::3], points[2::3]))
                file.writelines(b"f %d %d %d\n" % (a + 1, b + 1, c + 1) for a, b, c in faces)
            elif path.suffix == ".ply":
                file.write(b"ply\nformat binary_little_endian 1.0\nelement vertex %d\n" % (len(points) // 3))
                file.write(b"property float x\nproperty float y\nproperty float z\nelement face %d\n" % count)
                file.write(b"property list uchar int vertex_indices\nend_header\n" + packed)
                file.writelines(struct.pack("<B3I", 3, *face) for face in faces)
            elif path.suffix == ".stl":
                file.write(struct.pack("<80xI", count))
                file.writelines(bytes(12) + b"".join(packed[12 * i : 12 * i + 12] for i in f) + bytes(2) for f in faces)
            else:
                file.write(glb(points, corners))
    return paths
