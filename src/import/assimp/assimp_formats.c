// Checks that a file is whole before Assimp gets it, since Assimp shows what it can of one that is not.
#include "assimp_process.h"
#include "base/text.h"
#include "import/readers.h"

static bool import_if_whole(bool is_whole, assimp_format format, bytes content, model_builder *builder)
{
    return is_whole
               ? import_with_assimp(format, content, builder)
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

// Assimp skips properties of the type "Visibility", and passes on those of the type "Number". Each replacement has the
// length of what it replaces, so no offset changes.
static void retype_visibility(char *fbx, size_t size, bool is_binary)
{
    static const char BINARY[] = "VisibilityS\n\0\0\0Visibility";
    static const char WORD[] = "\"Visibility\"";
    enum { LETTERS = 10 };
    for (char *at = fbx; (at = memchr(at, is_binary ? 'V' : '"', size - (size_t)(at - fbx))); at++) {
        if (is_binary && size - (size_t)(at - fbx) >= sizeof BINARY && memcmp(at, BINARY, sizeof BINARY - 1) == 0) {
            memcpy(at + sizeof BINARY - 1 - LETTERS, (char[LETTERS]){"Number"}, LETTERS);
        } else if (!is_binary && strncmp(at, WORD, sizeof WORD - 1) == 0) {
            char *type = at + sizeof WORD - 1 + strspn(at + sizeof WORD - 1, ", \t");
            if (strncmp(type, WORD, sizeof WORD - 1) == 0) {
                memcpy(type, (char[]){"    \"Number\""}, sizeof WORD - 1);
            }
        }
    }
}

bool read_fbx(bytes content, model_builder *builder, project *files)
{
    (void)files;
    const bool is_binary = bytes_start_with(content, "Kaydara FBX Binary");
    char *copy = malloc(content.size + 1);
    if (!copy) {
        return fail_memory(builder->out);
    }
    retype_visibility(memcpy(copy, content.at, content.size + 1), content.size, is_binary);
    const bool is_read = (is_binary || text_open(content, builder->out, &(text){0})) &&
                         import_if_whole(is_binary ? is_whole_binary_fbx(content) : is_whole_text_fbx(content),
                                         ASSIMP_FBX, (bytes){copy, content.size}, builder);
    free(copy);
    return is_read;
}

bool read_dae(bytes content, model_builder *builder, project *files)
{
    (void)files;
    // The XML parser refuses a document that is cut.
    if (!import_with_assimp(ASSIMP_DAE, content, builder)) {
        return false;
    }
    // Assimp takes an axis with blanks round it for Y.
    static const char TAG[] = "<up_axis>";
    const char *tag = strstr(content.at, TAG);
    if (tag) {
        tag += strlen(TAG);
        parse_up((bytes){tag + strspn(tag, " \t\r\n"), 1}, &builder->declared.units.up);
    }
    return true;
}

bool read_3ds(bytes content, model_builder *builder, project *files)
{
    (void)files;
    const bool is_whole =
        content.size >= 6 && bytes_start_with(content, "MM") && u32_at(content.at + 2) <= content.size;
    return import_if_whole(is_whole, ASSIMP_3DS, content, builder);
}
