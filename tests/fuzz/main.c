// Runs a fuzz target on each file that is named.
#include "scene/files.h"
#include "target.h"

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        bytes content;
        if (file_map(argv[i], &content)) {
            return 1;
        }
        LLVMFuzzerTestOneInput((const uint8_t *)content.at, content.size);
        file_unmap(content);
    }
    return argc < 2;
}
