// A survey on the screen: colours on the floor and on the plan, and a mark at each finding.
#ifndef UI_SURVEY_VIEW_H
#define UI_SURVEY_VIEW_H

#include "analysis/survey.h"
#include "plan_view.h"
#include "render/marks.h"

// With no memory for them, there are none.
void survey_set_marks(const survey *shown, marks *made);

// What is on the storey with this floor.
void survey_draw_on_plan(canvas *sheet, const survey *shown, plan_window window, double floor);

// The finding that the view is on, or null.
const finding *finding_in_view(const survey *shown, viewpoint view);

#endif
