// bench_ifcplusplus FILE: reads a file as far as meshes with their openings cut, and fails if there are none.
#include <ifcpp/geometry/Carve/GeometryConverter.h>
#include <ifcpp/reader/ReaderSTEP.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

int main(int argc, char **argv)
try {
    if (argc != 2) {
        return 2;
    }
    std::ostringstream file;
    file << std::ifstream(argv[1]).rdbuf();
    std::string content = file.str();
    auto building = std::make_shared<BuildingModel>();
    ReaderSTEP().loadModelFromString(content, building);
    GeometryConverter converter(building);
    converter.convertGeometry();
    std::_Exit(converter.getShapeInputData().empty() ? 1 : 0); // its time to free everything is not counted
} catch (...) {
    return 1;
}
