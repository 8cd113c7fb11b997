// Runs a fuzz target on each file that is named.
#include "platform/files.h"
#include "target.h"

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        bytes content;
        if (file_read(argv[i], &(report){0}, &content)) {
            return 1;
        }
        LLVMFuzzerTestOneInput((const uint8_t *)content.at, content.size);
        file_free(content);
    }
    return argc < 2;
}
