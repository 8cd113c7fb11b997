// Checks that a file is whole before Assimp gets it, since Assimp shows what it can of one that is not.
#include "assimp_process.h"
#include "base/text.h"
#include "import/readers.h"

static const char CONVERT[] = "convert it to glTF, for instance with Blender";

static bool import_if_whole(bool is_whole, bytes content, model_builder *builder)
{
    return is_whole
               ? import_with_assimp(content.size, CONVERT, builder)
               : fail(builder->out, "the file is cut short, or is not what its name says; export or download it again");
}

// Each record begins with the offset of its end, and an offset of zero follows the last.
static bool is_whole_binary_fbx(bytes content)
{
    enum { FIRST_RECORD = 27, NULL_RECORD = 13 };
    for (size_t at = FIRST_RECORD; at + NULL_RECORD <= content.size;) {
        const size_t end = u32_at(content.at + at);
        if (end <= at) {
            return end == 0;
        }
        at = end;
    }
    return false;
}

static bool is_whole_text_fbx(bytes content)
{
    long depth = 0;
    char closer = 0; // of the string or comment being skipped
    for (const char *at = content.at; at < content.at + content.size; at++) {
        if (closer) {
            closer = (char)(*at == closer ? 0 : closer);
        } else if (*at == '"') {
            closer = '"';
        } else if (*at == ';') {
            closer = '\n';
        } else if (*at == '{') {
            depth++;
        } else if (*at == '}') {
            depth--;
        }
    }
    return depth == 0 && bytes_contain(content, "Connections:");
}

bool read_fbx(bytes content, model_builder *builder, project *files)
{
    (void)files;
    const bool is_binary = bytes_start_with(content, "Kaydara FBX Binary");
    return (is_binary || text_open(content, builder->out, &(text){0})) &&
           import_if_whole(is_binary ? is_whole_binary_fbx(content) : is_whole_text_fbx(content), content, builder);
}

bool read_dae(bytes content, model_builder *builder, project *files)
{
    (void)files;
    // The XML parser refuses a document that is cut.
    return import_with_assimp(content.size, CONVERT, builder);
}

bool read_3ds(bytes content, model_builder *builder, project *files)
{
    (void)files;
    const bool is_whole =
        content.size >= 6 && bytes_start_with(content, "MM") && u32_at(content.at + 2) <= content.size;
    return import_if_whole(is_whole, content, builder);
}
