#include "listing.h"
#include "markup.h"
#include "survey_files.h"
#include "survey_plans.h"

static const char STYLE[] =
    "body{font:16px/1.5 system-ui,sans-serif;color:#1b2129;max-width:60rem;margin:2rem auto;padding:0 1rem}"
    "h1{margin-bottom:0}h2{margin-top:2.5rem;border-bottom:1px solid #d5d9de}"
    "svg{width:100%;height:auto;max-height:92vh;font-family:sans-serif}"
    "table{border-collapse:collapse;width:100%}th,td{text-align:left;padding:.3rem .6rem;border-bottom:1px solid "
    "#e4e7eb}"
    ".bad{color:#b3161d;font-weight:600}.key{display:inline-block;width:1em;height:1em;vertical-align:-.12em;margin:0 "
    ".3em 0 1em}"
    "article{display:flex;flex-wrap:wrap;gap:1.2rem;margin:1.5rem 0;break-inside:avoid}article div{flex:1 1 18rem}"
    "article h3{margin:0}img{width:24rem;max-width:100%;border-radius:4px;align-self:start}"
    "code{font-size:.8rem;background:#f1f3f5;display:block;padding:.5rem;overflow-wrap:anywhere}";

static const char *const HEADINGS[FINDING_KINDS] = {"Blocked", "No room to turn", "Unguarded drop", "Leak", "Trap"};

static void write_summary(FILE *file, const survey *self, const char *title)
{
    const rw_settings body = body_settings(self->of.body, RW_MODE_WALK);
    const char *name = BODY_NAMES[self->of.body.kind];
    fputs("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width\">\n<title>",
          file);
    write_escaped(file, title);
    fprintf(file, ": where a %s can go</title>\n<style>%s</style>\n<h1>Where a %s can go</h1>\n<p>", name, STYLE, name);
    write_escaped(file, title);
    fprintf(file, "</p>\n<h2>Summary</h2>\n<ul>\n<li>From the start, the %s reaches <b>%.0f m&sup2;</b>.</li>\n", name,
            self->area);
    size_t reached = 0;
    for (size_t i = 0; i < self->of.named->rooms.count; i++) {
        reached += self->rooms[i].is_reached ? 1 : 0;
    }
    if (self->of.named->rooms.count > 0) {
        fprintf(file, "<li>It gets into <b>%zu of %zu</b> rooms.</li>\n", reached, self->of.named->rooms.count);
    }
    for (finding_kind kind = FINDING_BLOCKED; kind < FINDING_KINDS; kind++) {
        size_t count = 0;
        for (size_t i = 0; i < self->findings.count; i++) {
            count += self->findings.at[i].kind == kind ? 1 : 0;
        }
        if (count > 0) {
            fprintf(file, "<li>%s: <span class=\"bad\">%zu finding%s</span>.</li>\n", HEADINGS[kind], count,
                    count > 1 ? "s" : "");
        }
    }
    fprintf(
        file,
        "%s<li>The %s is %.3g m wide and %.3g m high. It takes steps of %.3g m and slopes of %.3g&deg;.</li>\n</ul>\n",
        self->findings.count == 0 ? "<li>There are no findings.</li>\n" : "", name, 2 * body.radius, body.height,
        body.step_height, body.max_slope);
}

static void write_room(FILE *file, const survey *self, size_t number)
{
    const model *source = self->of.source;
    const uint32_t own = self->of.named->rooms.at[number].element;
    const room_result *result = &self->rooms[number];
    fputs("<tr><td>", file);
    write_escaped(file, element_label(source, own));
    fputs("<td>", file);
    write_escaped(
        file, source->elements.at[own].storey == NONE ? "" : element_label(source, source->elements.at[own].storey));
    if (result->cause != NONE) {
        fprintf(file, "<td class=\"bad\">No: <a href=\"#finding-%u\">finding %u</a><td>", result->cause + 1,
                result->cause + 1);
    } else {
        fputs(result->is_reached ? "<td>Yes<td>" : "<td>No: it has nowhere to stand<td>", file);
    }
    if (result->narrowest > 0) {
        fprintf(file, result->narrowest < AMPLE_WIDTH ? "%.2f m" : "%.0f m or more", result->narrowest);
    }
    if (result->turning > 0 && result->turning < TURNING_CIRCLE) {
        fprintf(file, "<td class=\"bad\">No: %.2f m", floor(result->turning * 100) / 100);
    } else if (self->of.body.kind == BODY_WHEELCHAIR) {
        fputs(result->turning > 0 ? "<td>Yes" : "<td>", file);
    }
    fputc('\n', file);
}

static void write_finding(FILE *file, const survey *self, size_t number, const report_extras *extras)
{
    const finding *which = &self->findings.at[number];
    const model *source = self->of.source;
    fprintf(file, "<article id=\"finding-%zu\">", number + 1);
    if (extras->write_picture && number < MAX_PICTURES) {
        fputs("<img alt=\"The view of it\" src=\"data:image/png;base64,", file);
        extras->write_picture(extras->context, which->view, file);
        fputs("\">", file);
    }
    char words[MESSAGE_SIZE];
    snprintf(words, sizeof words, "%s", which->text);
    words[0] = ascii_upper(words[0]);
    fprintf(file, "<div><h3>%zu. %s</h3>\n<p>", number + 1, HEADINGS[which->kind]);
    write_escaped(file, words);
    fputs(".</p>\n", file);
    if (which->element != NONE && source->elements.at[which->element].class_name != 0) {
        fputs("<p>", file);
        write_escaped(file, model_string(source, source->elements.at[which->element].class_name));
        fputc(' ', file);
        write_escaped(file, model_string(source, source->elements.at[which->element].id));
        fputs("</p>\n", file);
    }
    fputs("<code>", file);
    write_escaped(file, extras->command);
    fputs(" --start ", file);
    write_position(file, source, which->view.eye);
    fprintf(file, " --yaw %.0f --pitch %.0f</code></div></article>\n", which->view.yaw, which->view.pitch);
}

static void write_method(FILE *file, const survey *self)
{
    fputs(
        "<h2>What was checked</h2>\n<p>A simulated body walked the model from the start. Floor counts as reached only "
        "if it "
        "got there. Doors count as open, and as wide as their frames leave them. The area is where the middle of the "
        "body can "
        "be.</p>\n<ul>\n"
        "<li>Named rooms, and floor meant for walking, that it cannot reach; and the first obstacle on the way.</li>\n",
        file);
    if (self->of.body.kind == BODY_WHEELCHAIR) {
        fprintf(file, "<li>A clear circle of %g m in each named room that it enters.</li>\n", TURNING_CIRCLE);
    }
    if (self->of.body.kind == BODY_PLAYER) {
        fputs("<li>Places where it can fall out of the model, or get in and not back, by running, jumping and "
              "crouching.</li>\n",
              file);
    } else {
        fprintf(file, "<li>Unguarded edges with over %g m to fall.</li>\n", UNGUARDED_DROP);
    }
    fputs("</ul>\n<p><b>This is no certificate of compliance.</b> It does not check lifts, the swing or weight of "
          "doors, handrails, "
          "reach, signs, or anything that is not in the model.</p>\n</html>\n",
          file);
}

bool survey_write_html(FILE *file, const survey *self, const report_extras *extras)
{
    static const char KEY[] = "<span class=\"key\" style=\"background:#%06x\"></span>%s";
    write_summary(file, self, extras->title);
    fputs("<h2>Plans</h2>\n<p>", file);
    fprintf(file, KEY, TILE_COLOURS[TILE_REACHED], "Reached");
    fprintf(file, KEY, TILE_COLOURS[TILE_CUT_OFF], "Cut off");
    if (self->of.body.kind == BODY_PLAYER) {
        fprintf(file, KEY, TILE_COLOURS[TILE_TRAP], "No way back");
    }
    fprintf(file, KEY, FINDING_COLOUR, "Finding</p>\n");
    const bool has_plans = write_survey_plans(file, self);
    if (self->of.named->rooms.count > 0) {
        fprintf(file, "<h2>Rooms</h2>\n<table>\n<tr><th>Room<th>Storey<th>Reached<th>Narrowest on the way%s\n",
                self->of.body.kind == BODY_WHEELCHAIR ? "<th>Room to turn" : "");
        for (size_t i = 0; i < self->of.named->rooms.count; i++) {
            write_room(file, self, i);
        }
        fputs("</table>\n", file);
    }
    fputs(self->findings.count > 0 ? "<h2>Findings</h2>\n" : "", file);
    for (size_t i = 0; i < self->findings.count; i++) {
        write_finding(file, self, i, extras);
    }
    write_method(file, self);
    return has_plans;
}
