// Finds the files that a model names, however its exporter spelled them, and without straying into another project.
//
// A model's project is its own folder; the folders below that, unless they hold models of their own; and the folders
// beside it that have a name such as "textures" or "materials". Each folder is read once, however many names are
// sought. The project of a model in an archive is the archive, and its paths are those in there.
#ifndef IMPORT_PROJECT_H
#define IMPORT_PROJECT_H

#include "archive.h"
#include "base/path.h"

// A file that was used in place of one that is not where the model says.
typedef struct {
    string_id name, path;
} stand_in;

// Zero it but for the first three. Where memory runs out, files are not found.
typedef struct {
    const char *model_path;
    archive *packed;          // or null
    const char *packed_model; // the model's path in that
    string_pool paths;
    name_index listed;  // the folders that have been read
    name_index entries; // paths in those, by their folder and their name in folded case
    name_index own;     // the project's files, by their name in folded case
    bool is_surveyed;   // `own` has been filled
    LIST(stand_in) stand_ins;
} project;

void project_free(project *files);

// Finds the file that `owner` calls `name`, where that says: with quotes, backslashes, %20 or the wrong letter case.
bool project_find_as_named(project *files, const char *owner, const char *name, char found[PATH_SIZE]);

// The same, or failing that, its namesake elsewhere in the project.
bool project_find(project *files, const char *owner, const char *name, char found[PATH_SIZE]);

// Reads a file that was found, as file_read does.
const char *project_read(const project *files, const char *path, report *out, bytes *content);

// Whether the model may read this file as raw data, which would otherwise let it show any of the user's files.
bool project_holds_data(const project *files, const char *path);

// Tells the user of the namesakes that were used: a line for each folder.
void project_say_stand_ins(const project *files);

#endif
