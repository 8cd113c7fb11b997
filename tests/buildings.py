"""Writes IFC files for the tests and the benchmark."""

import re

HEAD = "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\nFILE_SCHEMA(('{}'));\nENDSEC;\nDATA;\n"
TAIL = "ENDSEC;\nEND-ISO-10303-21;\n"


def reals(values):
    return "(" + ",".join(repr(float(value)) for value in values) + ")"


class Building:
    """Lengths are given in metres, and written in `unit` metres. Z is up."""

    def __init__(self, unit=1.0, origin=(0, 0, 0), schema="IFC4"):
        self.lines, self.unit, self.schema = [], unit, schema
        length = self.add(f"IFCSIUNIT(*,.LENGTHUNIT.,{'.MILLI.' if unit == 0.001 else '$'},.METRE.)")
        if unit not in (1, 0.001):
            factor = self.add(f"IFCMEASUREWITHUNIT(IFCLENGTHMEASURE({unit}),{length})")
            length = self.add(f"IFCCONVERSIONBASEDUNIT(*,.LENGTHUNIT.,'FOOT',{factor})")
        self.axes = self.axes_at((0, 0, 0))
        self.up = self.add("IFCDIRECTION((0.,0.,1.))")
        self.context = self.add(f"IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,{self.axes},$)")
        self.project = self.rooted("IFCPROJECT", f"'Project',$,$,$,$,({self.context}),{self.add(f'IFCUNITASSIGNMENT(({length}))')}")
        self.site = self.add(f"IFCLOCALPLACEMENT($,{self.axes_at(origin)})")

    def add(self, entity):
        self.lines.append(f"#{len(self.lines) + 1}={entity};\n")
        return f"#{len(self.lines)}"

    def rooted(self, kind, values):
        return self.add(f"{kind}('{len(self.lines):022}',$,{values})")

    def point(self, point):
        return self.add(f"IFCCARTESIANPOINT({reals(value / self.unit for value in point)})")

    def axes_at(self, point):
        return self.add(f"IFCAXIS2PLACEMENT3D({self.point(point)},$,$)")

    def box(self, low, high):
        wide, deep, tall = ((b - a) / self.unit for a, b in zip(low, high))
        section = self.add(f"IFCRECTANGLEPROFILEDEF(.AREA.,$,$,{wide},{deep})")
        axes = self.axes_at(((low[0] + high[0]) / 2, (low[1] + high[1]) / 2, low[2]))
        return self.add(f"IFCEXTRUDEDAREASOLID({section},{axes},{self.up},{tall})")

    def body(self, *items, purpose="Body"):
        return self.add(f"IFCSHAPEREPRESENTATION({self.context},'{purpose}','SweptSolid',({','.join(items)}))")

    def mapped(self, body):
        source = self.add(f"IFCREPRESENTATIONMAP({self.axes},{body})")
        target = self.add(f"IFCCARTESIANTRANSFORMATIONOPERATOR3D($,$,{self.point((0, 0, 0))},$,$)")
        return self.add(f"IFCMAPPEDITEM({source},{target})")

    def product(self, kind, name, *bodies, at=(0, 0, 0), rest="$,$"):
        shape = self.add(f"IFCPRODUCTDEFINITIONSHAPE($,$,({','.join(bodies)}))") if bodies else "$"
        placement = self.add(f"IFCLOCALPLACEMENT({self.site},{self.axes_at(at)})")
        return self.rooted(kind, f"'{name}',$,$,{placement},{shape},{rest}")

    def block(self, kind, name, low, high, **options):
        return self.product(kind, name, self.body(self.box(low, high)), **options)

    def relate(self, kind, *ends):
        self.rooted("IFCREL" + kind, "$,$," + ",".join(ends))

    def room(self, at=(0, 0, 0)):
        """A floor of 6 x 5 m, and across it at y = 2 a wall with a door."""
        self.floor = self.block("IFCSLAB", "Floor", (0, 0, -0.2), (6, 5, 0), at=at)
        self.wall = self.block("IFCWALL", "Wall", (0, 2, 0), (6, 2.25, 3), at=at)
        self.opening = self.block("IFCOPENINGELEMENT", "Opening", (1, 2, 0), (2, 2.25, 2), at=at)
        self.door = self.block("IFCDOOR", "Door", (1, 2.1, 0), (2, 2.15, 2), at=at, rest="$,$,$,$,$,$")
        self.relate("VOIDSELEMENT", self.wall, self.opening)
        self.relate("FILLSELEMENT", self.opening, self.door)
        return self

    def text(self):
        return HEAD.format(self.schema) + "".join(self.lines) + TAIL

    def change(self, reference, pattern, replacement):
        number = int(reference[1:]) - 1
        self.lines[number], count = re.subn(pattern, replacement, self.lines[number], count=1)
        assert count == 1


def two_rooms(operation=".SINGLE_SWING_LEFT.", names=("Hall", "Спальня")):
    """The floor and wall of `room`, with a room on each side, and a door whose frame leaves 0.9 m of its 1 m."""
    house = Building()
    floor = house.block("IFCSLAB", "Floor", (0, 0, -0.2), (6, 5, 0))
    house.wall = house.block("IFCWALL", "Wall", (0, 2, 0), (6, 2.25, 3))
    opening = house.block("IFCOPENINGELEMENT", "Opening", (1, 2, 0), (2, 2.25, 2.1))
    frame = [house.box((x, 2, 0), (x + 0.05, 2.25, 2.05)) for x in (1, 1.95)] + [house.box((1, 2, 2.05), (2, 2.25, 2.1))]
    leaf = house.box((1.052, 2.1, 0.005), (1.948, 2.14, 2.045))
    bead = house.box((1.15, 2.14, 0.1), (1.17, 2.15, 1.95))
    house.door = house.product("IFCDOOR", "Door", house.body(*frame, leaf, bead), rest=f"$,$,$,$,{operation},$")
    house.relate("VOIDSELEMENT", house.wall, opening)
    house.relate("FILLSELEMENT", opening, house.door)
    storey = house.product("IFCBUILDINGSTOREY", "Ground floor", rest="$,.ELEMENT.,0.")
    spaces = [house.block("IFCSPACE", name, (0, y, 0), (6, y + depth, 3), rest="$,.ELEMENT.,$,$") for name, (y, depth) in zip(names, ((0, 2), (2.25, 2.75)))]
    house.relate("AGGREGATES", storey, f"({','.join(spaces)})")
    house.relate("CONTAINEDINSPATIALSTRUCTURE", f"({floor},{house.wall},{house.door})", storey)
    return house
