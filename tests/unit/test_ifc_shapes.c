// Every kind of IFC shape must be closed, face outward, and hold the volume that geometry gives it.
#include "check.h"
#undef fail // cmocka's, as the readers have their own
#include "import/import.h"
#include "surface.h"

// A case defines the item #100. These are there for it to use.
static const char FRAME[] =
    "ISO-10303-21;HEADER;FILE_SCHEMA(('IFC4'));ENDSEC;DATA;"
    "#1=IFCCARTESIANPOINT((0.,0.,0.));#2=IFCAXIS2PLACEMENT3D(#1,$,$);#3=IFCDIRECTION((0.,0.,1.));"
    "#4=IFCDIRECTION((1.,0.,0.));#5=IFCDIRECTION((0.,1.,0.));#6=IFCCARTESIANPOINT((0.,0.));"
    "#7=IFCAXIS2PLACEMENT2D(#6,$);#8=IFCRECTANGLEPROFILEDEF(.AREA.,$,#7,2.,1.);#9=IFCBLOCK(#2,4.,3.,2.);"
    "#10=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,#2,$);#11=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);"
    "#12=IFCUNITASSIGNMENT((#11));#13=IFCPROJECT('p',$,$,$,$,$,$,(#10),#12);#14=IFCLOCALPLACEMENT($,#2);"
    "#15=IFCSHAPEREPRESENTATION(#10,'Body','Solid',(#100));#16=IFCPRODUCTDEFINITIONSHAPE($,$,(#15));"
    "#17=IFCWALL('w',$,$,$,$,#14,#16,$,$);%s ENDSEC;END-ISO-10303-21;";

typedef struct {
    const char *name;
    double volume;
    const char *text;
} shape_case;

#define FILLET(r) ((1 - PI / 4) * (r) * (r)) // the area between a square corner and its arc
// The profile #20, a metre long.
#define PRISM "#100=IFCEXTRUDEDAREASOLID(#20,#2,#3,1.);"
// The curve #30 as its outline.
#define OUTLINE PRISM "#20=IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,#30);"
// #33 and #34 are the ends of the diameter of a circle #32.
#define HALF_DISC                                                                                                      \
    OUTLINE "#30=IFCCOMPOSITECURVE((#36,#37),.F.);#32=IFCCIRCLE(#7,2.);#33=IFCCARTESIANPOINT((2.,0.));"                \
            "#34=IFCCARTESIANPOINT((-2.,0.));#35=IFCPOLYLINE((#34,#33));"                                              \
            "#37=IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.T.,#35);"

static const shape_case PROFILES[] = {
    {"rounded", 8 - 4 * FILLET(0.5), PRISM "#20=IFCROUNDEDRECTANGLEPROFILEDEF(.AREA.,$,#7,4.,2.,0.5);"},
    {"box section", 12 - 4 * FILLET(1) - 6 + 4 * FILLET(0.5),
     PRISM "#20=IFCRECTANGLEHOLLOWPROFILEDEF(.AREA.,$,#7,4.,3.,0.5,0.5,1.);"},
    {"circle", 4 * PI, PRISM "#20=IFCCIRCLEPROFILEDEF(.AREA.,$,$,2.);"},
    {"tube", 1.75 * PI, PRISM "#20=IFCCIRCLEHOLLOWPROFILEDEF(.AREA.,$,#7,2.,0.5);"},
    {"ellipse", 3 * PI, PRISM "#20=IFCELLIPSEPROFILEDEF(.AREA.,$,#7,3.,1.);"},
    {"trapezium", 6, PRISM "#20=IFCTRAPEZIUMPROFILEDEF(.AREA.,$,#7,4.,2.,2.,0.5);"},
    {"I", 6 + 4 * FILLET(0.75), PRISM "#20=IFCISHAPEPROFILEDEF(.AREA.,$,#7,4.,5.,0.5,0.5,0.75,$,$);"},
    {"unequal I", 5.5, PRISM "#20=IFCASYMMETRICISHAPEPROFILEDEF(.AREA.,$,#7,4.,5.,0.5,0.5,$,3.,0.5,$,$,$,$);"},
    {"L", 6 + FILLET(1) - 2 * FILLET(0.5), PRISM "#20=IFCLSHAPEPROFILEDEF(.AREA.,$,#7,4.,3.,1.,1.,0.5,$);"},
    {"U", 8 + 2 * FILLET(0.75), PRISM "#20=IFCUSHAPEPROFILEDEF(.AREA.,$,#7,4.,3.,1.,1.,0.75,$,$);"},
    {"T", 7 + 2 * FILLET(1), PRISM "#20=IFCTSHAPEPROFILEDEF(.AREA.,$,#7,4.,4.,1.,1.,1.,$,$,$,$);"},
    {"C", 5, PRISM "#20=IFCCSHAPEPROFILEDEF(.AREA.,$,#7,4.,3.,0.5,1.,$);"},
    {"Z", 8 + 2 * FILLET(1), PRISM "#20=IFCZSHAPEPROFILEDEF(.AREA.,$,#7,4.,3.,1.,1.,1.,$);"},
    {"with a void", 3 * PI,
     PRISM "#20=IFCARBITRARYPROFILEDEFWITHVOIDS(.AREA.,$,#21,(#22));#21=IFCCIRCLE(#7,2.);#22=IFCCIRCLE(#7,1.);"},
    {"derived", 12,
     PRISM "#20=IFCDERIVEDPROFILEDEF(.AREA.,$,#8,#21,$);"
           "#21=IFCCARTESIANTRANSFORMATIONOPERATOR2DNONUNIFORM($,$,#6,2.,3.);"},
    {"mirrored", 6,
     PRISM "#20=IFCMIRROREDPROFILEDEF(.AREA.,$,#21,*,$);#21=IFCLSHAPEPROFILEDEF(.AREA.,$,#7,4.,3.,1.,$,$,$);"},
    {"composite", 3,
     PRISM "#20=IFCCOMPOSITEPROFILEDEF(.AREA.,$,(#8,#21),$);#21=IFCRECTANGLEPROFILEDEF(.AREA.,$,#22,1.,1.);"
           "#22=IFCAXIS2PLACEMENT2D(#23,$);#23=IFCCARTESIANPOINT((5.,0.));"},
    {"centre line", 3.5,
     PRISM "#20=IFCCENTERLINEPROFILEDEF(.AREA.,$,#21,0.5);#21=IFCINDEXEDPOLYCURVE(#22,$,$);"
           "#22=IFCCARTESIANPOINTLIST2D(((0.,0.),(4.,0.),(4.,3.)));"},
    {"indexed arc", 4 + 2 * PI,
     OUTLINE "#30=IFCINDEXEDPOLYCURVE(#31,(IFCARCINDEX((1,2,3)),IFCLINEINDEX((3,4,1))),$);"
             "#31=IFCCARTESIANPOINTLIST2D(((2.,0.),(0.,2.),(-2.,0.),(0.,-2.)));"},
    {"trimmed by points", 2 * PI,
     HALF_DISC "#31=IFCTRIMMEDCURVE(#32,(#33),(#34),.T.,.CARTESIAN.);"
               "#36=IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.T.,#31);"},
    {"trimmed by a point and a parameter", 2 * PI,
     HALF_DISC "#31=IFCTRIMMEDCURVE(#32,(#33),(IFCPARAMETERVALUE(3.141592654)),.T.,.UNSPECIFIED.);"
               "#36=IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.T.,#31);"},
    {"trimmed backwards", 2 * PI,
     HALF_DISC "#31=IFCTRIMMEDCURVE(#32,(IFCPARAMETERVALUE(3.141592654)),(IFCPARAMETERVALUE(0.)),.F.,.PARAMETER.);"
               "#36=IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.F.,#31);"},
    {"first segment the wrong way round", 2 * PI + 4,
     OUTLINE "#30=IFCCOMPOSITECURVE((#36,#37,#38),.F.);#32=IFCCIRCLE(#7,2.);#33=IFCCARTESIANPOINT((2.,0.));"
             "#34=IFCCARTESIANPOINT((-2.,0.));#35=IFCCARTESIANPOINT((0.,-2.));"
             "#31=IFCTRIMMEDCURVE(#32,(#34),(#33),.F.,.CARTESIAN.);#36=IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.T.,#31);"
             "#37=IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.T.,#39);#39=IFCPOLYLINE((#34,#35));"
             "#38=IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.T.,#40);#40=IFCPOLYLINE((#35,#33));"},
    {"parabola", 16.0 / 3,
     HALF_DISC "#31=IFCBSPLINECURVEWITHKNOTS(2,(#33,#38,#34),.UNSPECIFIED.,.F.,.F.,(3,3),(0.,1.),.UNSPECIFIED.);"
               "#36=IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.T.,#31);#38=IFCCARTESIANPOINT((0.,4.));"},
};

// #22 is an axis along y, 3 m from the origin.
#define AXIS "#22=IFCAXIS1PLACEMENT(#23,#5);#23=IFCCARTESIANPOINT((3.,0.,0.));"
// #30 runs 5 m along x and then 4 m along y.
#define ELBOW "#30=IFCPOLYLINE((#1,#31,#32));#31=IFCCARTESIANPOINT((5.,0.,0.));#32=IFCCARTESIANPOINT((5.,4.,0.));"
// #40 is level at a height of 0.5.
#define LEVEL "#40=IFCPLANE(#41);#41=IFCAXIS2PLACEMENT3D(#42,$,$);#42=IFCCARTESIANPOINT((0.,0.,0.5));"
#define BREP(faces) "#100=IFCADVANCEDBREP(#99);#99=IFCCLOSEDSHELL((" faces "));"
// #50 is a disc of radius 2 that faces down, and #57 the bound of a face that stands on its rim.
#define DISC                                                                                                           \
    "#50=IFCADVANCEDFACE((#51),#58,.F.);#51=IFCFACEOUTERBOUND(#52,.F.);#52=IFCEDGELOOP((#53));"                        \
    "#53=IFCORIENTEDEDGE(*,*,#54,.T.);#54=IFCEDGECURVE(#55,#55,#59,.T.);#55=IFCVERTEXPOINT(#56);"                      \
    "#56=IFCCARTESIANPOINT((2.,0.,0.));#57=IFCFACEBOUND(#52,.T.);#58=IFCPLANE(#2);#59=IFCCIRCLE(#2,2.);"
// #60 is the like at a height of 3, facing up.
#define LID                                                                                                            \
    "#60=IFCADVANCEDFACE((#61),#68,.T.);#61=IFCFACEOUTERBOUND(#62,.T.);#62=IFCEDGELOOP((#63));"                        \
    "#63=IFCORIENTEDEDGE(*,*,#64,.T.);#64=IFCEDGECURVE(#65,#65,#69,.T.);#65=IFCVERTEXPOINT(#66);"                      \
    "#66=IFCCARTESIANPOINT((2.,0.,3.));#67=IFCFACEBOUND(#62,.F.);#68=IFCPLANE(#70);#69=IFCCIRCLE(#70,2.);"             \
    "#70=IFCAXIS2PLACEMENT3D(#71,$,$);#71=IFCCARTESIANPOINT((0.,0.,3.));"

static const shape_case SOLIDS[] = {
    {"sheared", 8, "#100=IFCEXTRUDEDAREASOLID(#8,#2,#20,5.);#20=IFCDIRECTION((0.,3.,4.));"},
    {"downward", 10, "#100=IFCEXTRUDEDAREASOLID(#8,$,#20,5.);#20=IFCDIRECTION((0.,0.,-1.));"},
    {"tapered", 14, "#100=IFCEXTRUDEDAREASOLIDTAPERED(#8,#2,#3,3.,#20);#20=IFCRECTANGLEPROFILEDEF(.AREA.,$,#7,4.,2.);"},
    {"tapered to rounded corners", 3 * (8 - 4 * FILLET(0.5) / 3),
     "#100=IFCEXTRUDEDAREASOLIDTAPERED(#20,#2,#3,3.,#21);#20=IFCRECTANGLEPROFILEDEF(.AREA.,$,#7,4.,2.);"
     "#21=IFCROUNDEDRECTANGLEPROFILEDEF(.AREA.,$,#7,4.,2.,0.5);"},
    {"revolved", 6, AXIS "#100=IFCREVOLVEDAREASOLID(#8,#2,#22,1.);"},
    {"ring", 12 * PI, AXIS "#100=IFCREVOLVEDAREASOLID(#8,#2,#22,6.283185307);"},
    {"leaning trapezium, centred in its bounds", 8 * 5,
     "#100=IFCREVOLVEDAREASOLID(#20,#2,#22,1.);#20=IFCTRAPEZIUMPROFILEDEF(.AREA.,$,#7,4.,4.,2.,2.);"
     "#22=IFCAXIS1PLACEMENT(#23,#5);#23=IFCCARTESIANPOINT((5.,0.,0.));"},
    {"revolved and tapered", 9,
     AXIS "#100=IFCREVOLVEDAREASOLIDTAPERED(#8,#2,#22,1.,#20);#20=IFCRECTANGLEPROFILEDEF(.AREA.,$,#7,2.,2.);"},
    {"pipe", 9 * 0.75 * PI, ELBOW "#100=IFCSWEPTDISKSOLID(#30,1.,0.5,$,$);"},
    {"pipe whose segments overlap", 10 * PI,
     "#100=IFCSWEPTDISKSOLID(#30,1.,$,$,$);#30=IFCCOMPOSITECURVE((#31,#32),.F.);"
     "#31=IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.T.,#33);#32=IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.T.,#34);"
     "#33=IFCPOLYLINE((#1,#35));#34=IFCPOLYLINE((#36,#37));#35=IFCCARTESIANPOINT((5.,0.,0.));"
     "#36=IFCCARTESIANPOINT((4.999,0.,0.));#37=IFCCARTESIANPOINT((5.,5.,0.));"},
    {"from 0 to 1", 9 * PI, ELBOW "#100=IFCSWEPTDISKSOLID(#30,1.,$,0.,1.);"},
    {"bent pipe", (5 + PI) * PI, ELBOW "#100=IFCSWEPTDISKSOLIDPOLYGONAL(#30,1.,$,$,$,2.);"},
    {"part of a ring", 5 * PI, "#100=IFCSWEPTDISKSOLID(#30,1.,$,0.5,1.5);#30=IFCCIRCLE(#2,5.);"},
    {"fixed reference", 18, ELBOW "#100=IFCFIXEDREFERENCESWEPTAREASOLID(#8,#2,#30,$,$,#3);"},
    {"on a surface", 18, ELBOW "#100=IFCSURFACECURVESWEPTAREASOLID(#8,#2,#30,$,$,#33);#33=IFCPLANE(#2);"},
    {"block", 24, "#100=IFCCSGSOLID(#9);"},
    {"pyramid", 8, "#100=IFCRECTANGULARPYRAMID(#2,4.,3.,2.);"},
    {"cone", 4 * PI, "#100=IFCRIGHTCIRCULARCONE(#2,3.,2.);"},
    {"cylinder", 12 * PI, "#100=IFCRIGHTCIRCULARCYLINDER(#2,3.,2.);"},
    {"sphere", 32 * PI / 3, "#100=IFCSPHERE(#2,2.);"},
    {"top clipped", 6, LEVEL "#100=IFCBOOLEANCLIPPINGRESULT(.DIFFERENCE.,#9,#20);#20=IFCHALFSPACESOLID(#40,.F.);"},
    {"foot clipped", 18, LEVEL "#100=IFCBOOLEANCLIPPINGRESULT(.DIFFERENCE.,#9,#20);#20=IFCHALFSPACESOLID(#40,.T.);"},
    {"clipped in part", 21,
     LEVEL "#100=IFCBOOLEANCLIPPINGRESULT(.DIFFERENCE.,#9,#20);#20=IFCPOLYGONALBOUNDEDHALFSPACE(#40,.F.,#2,#21);"
           "#21=IFCPOLYLINE((#6,#22,#23,#6));#22=IFCCARTESIANPOINT((2.,0.));#23=IFCCARTESIANPOINT((0.,2.));"},
    {"union", 25.5, "#100=IFCBOOLEANRESULT(.UNION.,#9,#20);#20=IFCEXTRUDEDAREASOLID(#8,#2,#3,1.);"},
    {"intersection", 4 * PI / 3, "#100=IFCBOOLEANRESULT(.INTERSECTION.,#9,#20);#20=IFCSPHERE(#2,2.);"},
    {"triangles by point index", 4,
     "#100=IFCTRIANGULATEDFACESET(#20,$,.T.,((1,3,2),(1,2,4),(2,3,4),(3,1,4)),(2,3,4,5));"
     "#20=IFCCARTESIANPOINTLIST3D(((9.,9.,9.),(0.,0.,0.),(4.,0.,0.),(0.,3.,0.),(0.,0.,2.)));"},
    {"drum", 12 * PI,
     BREP("#50,#60,#20") DISC LID "#20=IFCADVANCEDFACE((#57,#67),#21,.T.);#21=IFCCYLINDRICALSURFACE(#2,2.);"},
    {"drum with a seam", 12 * PI,
     BREP("#50,#60,#20") DISC LID
     "#20=IFCADVANCEDFACE((#22),#21,.T.);#21=IFCCYLINDRICALSURFACE(#2,2.);#22=IFCFACEOUTERBOUND(#23,.T.);"
     "#23=IFCEDGELOOP((#53,#24,#25,#26));#24=IFCORIENTEDEDGE(*,*,#27,.T.);#25=IFCORIENTEDEDGE(*,*,#64,.F.);"
     "#26=IFCORIENTEDEDGE(*,*,#27,.F.);#27=IFCEDGECURVE(#55,#65,#28,.T.);#28=IFCPOLYLINE((#56,#66));"},
    {"extruded surface", 12 * PI,
     BREP("#50,#60,#20") DISC LID
     "#20=IFCADVANCEDFACE((#57,#67),#21,.T.);#21=IFCSURFACEOFLINEAREXTRUSION(#22,#2,#3,3.);"
     "#22=IFCARBITRARYOPENPROFILEDEF(.CURVE.,$,#23);#23=IFCCIRCLE(#7,2.);"},
    {"dome", 16 * PI / 3, BREP("#50,#20") DISC "#20=IFCADVANCEDFACE((#57),#21,.T.);#21=IFCSPHERICALSURFACE(#2,2.);"},
    {"mapped, mirrored and stretched", 24 * 2 * 3 * 4,
     "#100=IFCMAPPEDITEM(#20,#22);#20=IFCREPRESENTATIONMAP(#2,#21);#21=IFCSHAPEREPRESENTATION(#10,'Body','CSG',(#9));"
     "#22=IFCCARTESIANTRANSFORMATIONOPERATOR3DNONUNIFORM(#5,#4,#1,2.,#3,3.,4.);"},
};

static void check_shape(const shape_case *shape)
{
    char text[4096];
    report out = {.path = shape->name};
    model_builder builder = {.out = &out};
    assert_true(snprintf(text, sizeof text, FRAME, shape->text) < (int)sizeof text);
    const bool is_read = import_content(bytes_of(text), "shape.ifc", &builder);
    assert_string_equal(out.error, "");
    assert_string_equal(out.note, "");
    assert_true(is_read);
    assert_int_equal(builder.draft.instances.count, 1);
    const uint32_t moved = builder.draft.instances.at[0].transform;
    const transform to_file = moved == NONE ? IDENTITY : builder.draft.transforms.at[moved];
    const surface_facts facts = measure_surface(builder.points.at, builder.triangles.at, builder.triangles.count);
    const double volume = facts.volume * fabs(v3_dot(v3_cross(to_file.x, to_file.y), to_file.z));
    builder_free(&builder);
    // Curves are cut into chords 2 mm from the truth.
    if (!within(volume, shape->volume * 0.994, shape->volume * 1.002) || facts.open_length > 0) {
        print_error("%s holds %g for %g, with %g m of open edge\n", shape->name, volume, shape->volume,
                    facts.open_length);
        assert_true(false);
    }
}

TEST(profiles_and_curves)
{
    for (size_t i = 0; i < COUNT_OF(PROFILES); i++) {
        check_shape(&PROFILES[i]);
    }
}

TEST(solids)
{
    for (size_t i = 0; i < COUNT_OF(SOLIDS); i++) {
        check_shape(&SOLIDS[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(profiles_and_curves), cmocka_unit_test(solids)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
