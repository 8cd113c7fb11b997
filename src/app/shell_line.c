#include "shell_line.h"

#include <stdio.h>
#include <string.h>

static void append(shell_line *line, const char *text, size_t size)
{
    const size_t length = strlen(line->words);
    line->is_cut |= length + size >= sizeof line->words;
    if (!line->is_cut) {
        snprintf(line->words + length, size + 1, "%s", text);
    }
}

void shell_line_add(shell_line *line, const char *word)
{
    const size_t before = strlen(line->words);
    const bool needs_quotes =
        !*word || word[strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-+_.,/")] != 0;
    append(line, " ", before > 0 ? 1 : 0);
    append(line, "'", needs_quotes ? 1 : 0);
    for (const char *rest = word; *rest;) {
        const size_t length = strcspn(rest, "'");
        append(line, length > 0 ? rest : "'\\''", length > 0 ? length : 4);
        rest += length > 0 ? length : 1;
    }
    append(line, "'", needs_quotes ? 1 : 0);
    if (line->is_cut) {
        line->words[before] = 0;
    }
}

void shell_line_add_option(shell_line *line, const char *name, const char *value)
{
    const size_t before = strlen(line->words);
    shell_line_add(line, name);
    shell_line_add(line, value);
    if (line->is_cut) {
        line->words[before] = 0;
    }
}

// Returns where the next word may start.
static char *unquote_word(char *word)
{
    char *from = word;
    char *to = word;
    for (char quote = 0; *from && (quote || *from != ' '); from++) {
        if (*from == quote) {
            quote = 0;
        } else if (!quote && (*from == '\'' || *from == '"')) {
            quote = *from;
        } else if (!quote && *from == '\\' && from[1]) {
            *to++ = *++from;
        } else {
            *to++ = *from;
        }
    }
    char *next = *from ? from + 1 : from;
    *to = 0;
    return next;
}

int shell_line_split(char *line, char **words)
{
    int count = 0;
    for (char *at = line + strspn(line, " "); *at; at += strspn(at, " ")) {
        words[count++] = at;
        at = unquote_word(at);
    }
    words[count] = NULL;
    return count;
}
