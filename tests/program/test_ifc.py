"""IFC as exporters write it. The shapes themselves are checked by tests/unit/test_ifc_shapes.c."""

import io
import zipfile

from buildings import HEAD, TAIL, Building
from harness import ProgramTest

WALL_AREA = 2 * (18 + 1.5 + 0.75) - 2 * 2 + 2 * 0.5
THROUGH_THE_DOOR = ("--start", "1.5,1.652,-1", "--yaw", 0)


class IfcTest(ProgramTest):
    def rows(self, building, *arguments):
        content = building.text() if isinstance(building, Building) else building
        return {row.name: row for row in self.elements(self.write("a.ifc", content), *arguments)}


class Text(IfcTest):
    def test_every_way_of_writing_it_is_the_same(self):
        building = Building().room()
        clean = building.text()
        right = self.rows(clean)
        self.assertEqual((right["Wall"].kind, right["Wall"].area), ("IfcWall", WALL_AREA))
        ways = {
            "byte-order mark": "\ufeff" + clean,
            "one line": clean.replace("\n", ""),
            "old Mac": clean.replace("\n", "\r"),
            "spread out": clean.replace(",", " ,\r\n\t").replace("=", " = "),
            "comments": clean.replace(";\n", "; /* it's #1=X(); */\n").replace("($,", "(/* ' */$,"),
            "forward references": HEAD.format("IFC4X3_ADD2") + "".join(reversed(building.lines)) + TAIL,
        }
        for way, content in ways.items():
            with self.subTest(way):
                self.assertEqual(self.rows(content), right)
                self.assertEqual(self.said, [])

    def test_names(self):
        names = {
            r"T\X2\00FC\X0\r \X2\D83DDE00\X0\ 1": "Tür 😀 1",
            r"T\X\FCr": "Tür",
            r"T\S\|r": "Tür",
            r"\PE\\S\P": "а",
            r"\X4\0001F600\X0\!": "😀!",
            "Tür": "Tür",
            "Bob''s; (room)": "Bob's; (room)",
            "Bob's room": "Bob's room",
            r"a\X\09b\X\1B[0m": "a?b?[0m",
        }
        for written, meant in names.items():
            with self.subTest(written):
                self.assertIn(meant, self.rows(Building().room().text().replace("'Wall'", f"'{written}'")))

    def test_units_and_survey_coordinates(self):
        for unit in (0.001, 0.3048, 0.0254):
            wall = self.rows(Building(unit, origin=(500000.125, 5400000.5, 300)).room())["Wall"]
            self.assert_near((wall.area, *wall.min), (WALL_AREA, 500000.125, 300, -5400002.75))

    def test_a_zip_archive(self):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("readme.txt", "not this")
            archive.writestr("model/A.IFC", Building().room().text())
        self.assertEqual(self.elements(self.write("a.ifczip", packed.getvalue())), list(self.rows(Building().room()).values()))
        self.refused(self.write("b.ifczip", packed.getvalue()[:-30]))


class Elements(IfcTest):
    def test_a_door_is_walked_through_and_its_wall_is_not(self):
        model = self.write("a.ifc", Building(0.001).room().text())
        self.assertAlmostEqual(self.trace("1 Up", model, *THROUGH_THE_DOOR)[-1].z, -3.5, delta=1e-4)
        self.assertGreater(self.trace("1 Up", model, "--start", "4,1.652,-1", "--yaw", 0)[-1].z, -2)

    def test_the_opening_of_a_whole_cuts_its_parts(self):
        building = Building().room()
        layer = building.block("IFCBUILDINGELEMENTPART", "Layer", (0, 2, 0), (6, 2.25, 3))
        building.relate("AGGREGATES", building.wall, f"({layer})")
        self.assertEqual(self.rows(building)["Layer"].area, WALL_AREA)

    def test_a_whole_with_only_an_axis_is_no_loss(self):
        building = Building().room()
        axis = building.add(f"IFCPOLYLINE(({building.point((0, 0))},{building.point((6, 0))}))")
        whole = building.product("IFCWALL", "Layered", building.body(axis, purpose="Axis"))
        building.relate("AGGREGATES", whole, f"({building.wall})")
        self.assertEqual(self.rows(building)["Wall"].area, WALL_AREA)
        self.assertEqual(self.said, [])

    def test_a_face_may_have_several_outlines(self):
        building = Building()
        squares = ((0, 0, 4), (1, 1, 1), (5, 0, 3), (6, 1, 1), (-2, 0, 1))
        bounds = []
        for x, y, side in squares:
            corners = (building.point((x + i * side, y + j * side, 0)) for i, j in ((0, 0), (1, 0), (1, 1), (0, 1)))
            loop = building.add(f"IFCPOLYLOOP(({','.join(corners)}))")
            bounds.append(building.add(f"IFCFACEBOUND({loop},.T.)"))
        shell = building.add("IFCOPENSHELL((" + building.add(f"IFCFACE(({','.join(bounds)}))") + "))")
        building.product("IFCSLAB", "Islands", building.body(building.add(f"IFCSHELLBASEDSURFACEMODEL(({shell}))")))
        self.assertEqual(self.rows(building)["Islands"].area, 16 - 1 + 9 - 1 + 1)

    def test_a_body_may_come_as_several_representations(self):
        building = Building()
        halves = (building.body(building.box((x, 0, 0), (x + 1, 1, 1))) for x in (0, 2))
        building.product("IFCSTAIR", "Stair", *halves)
        self.assertEqual(self.rows(building)["Stair"].area, 12)

    def test_what_has_no_substance_is_neither_drawn_nor_solid(self):
        building = Building().room()
        plain = self.picture(self.write("a.ifc", building.text()), *THROUGH_THE_DOOR)
        across = (0, 1.5, 0), (6, 1.6, 3)
        building.block("IFCSPACE", "101", *across, rest="'Hall',.ELEMENT.,$,$")
        building.block("IFCANNOTATION", "Note", *across)
        building.block("IFCVIRTUALELEMENT", "Border", *across)
        building.product("IFCFURNITURE", "Swing", building.body(building.box(*across), purpose="Clearance"))
        self.assertEqual(self.rows(building)["101 Hall"].kind, "IfcSpace")
        self.assertEqual(self.picture("a.ifc", *THROUGH_THE_DOOR), plain)
        self.assertLess(self.trace("1 Up", "a.ifc", *THROUGH_THE_DOOR)[-1].z, -3)

    def test_storeys_and_globs(self):
        building = Building().room()
        storey = building.product("IFCBUILDINGSTOREY", "Ground floor", rest="$,.ELEMENT.,0.")
        building.relate("CONTAINEDINSPATIALSTRUCTURE", f"({building.wall})", storey)
        wall = self.rows(building)["Wall"]
        self.assertEqual(wall.storey, "Ground floor")
        for glob in ("ifcwall", wall.id, "Ground floor"):
            self.assertNotIn("Wall", self.rows(building, "--hide", glob))

    def test_a_style_gives_the_colour(self):
        building = Building().room()
        item = building.box((0, 1.5, 0), (6, 1.6, 3))
        shading = building.add(f"IFCSURFACESTYLESHADING({building.add('IFCCOLOURRGB($,1.,0.,0.)')},$)")
        building.add(f"IFCSTYLEDITEM({item},({building.add(f'IFCSURFACESTYLE($,.BOTH.,({shading}))')}),$)")
        building.product("IFCWALL", "Red", building.body(building.mapped(building.body(item))))
        red, green, blue = self.picture(self.write("a.ifc", building.text()), *THROUGH_THE_DOOR)[24][32]
        self.assertGreater(red, 100 + max(green, blue))


class Flaws(IfcTest):
    def test_a_shape_that_cannot_be_built_costs_only_its_element(self):
        building = Building().room()
        for name in ("Kerb", "Verge"):
            building.product("IFCKERB", name, building.body(building.add("IFCSECTIONEDSOLIDHORIZONTAL($,$,$)")))
        building.product("IFCBEAM", "Lost", building.body("#9999"))
        self.assertEqual(self.rows(building)["Wall"].area, WALL_AREA)
        self.assert_said("3 elements", "2 IfcKerb", "1 IfcBeam", "Kerb")

    def test_a_cut_file_is_refused(self):
        content = Building().room().text()
        for size in range(20, len(content) - 3, 211):
            self.refused(self.write("a.ifc", content[:size]), "cut short")

    def test_cycles_are_refused(self):
        building = Building().room()
        building.change(building.site, r"\(\$", f"({building.site}")
        self.refused(self.write("a.ifc", building.text()), building.site)
        building = Building().room()
        item = f"#{len(building.lines) + 1}"
        building.product("IFCBEAM", "", building.body(building.add(f"IFCBOOLEANRESULT(.UNION.,{item},{item})")))
        self.refused(self.write("a.ifc", building.text()), item)

    def test_an_absurd_count_is_refused(self):
        building = Building().room()
        body = building.body(building.box((0, 0, 0), (1, 1, 1)))
        for _ in range(12):
            body = building.body(*[building.mapped(body)] * 10)
        building.product("IFCBEAM", "", body)
        self.refused(self.write("a.ifc", building.text()), "limit")
