// Options as one line of text, quoted as for a shell: what C copies, and what the address of a page holds.
#ifndef APP_SHELL_LINE_H
#define APP_SHELL_LINE_H

#include "base/report.h"

// Zeroed, it is empty.
typedef struct {
    char words[8 * MESSAGE_SIZE];
    bool is_cut; // a word did not fit, and was left out with all after it
} shell_line;

// Quotes the word if it needs that.
void shell_line_add(shell_line *line, const char *word);
void shell_line_add_option(shell_line *line, const char *name, const char *value);

// Takes the quotes out in place, and sets `words` as main gets them, with a null after the last. There must be space
// for two more than half the line's length. Returns their number.
int shell_line_split(char *line, char **words);

#endif
