#pragma once
#include "graph/tdad-graph.h"
#include "project/spec/tdad-gherkin.h"
#include "project/tdad-naming.h"

/* Tells a skeleton's placeholders from what a person has typed into it. It knows our skeletons and
 * those of the VS Code extension, however a formatter has laid them out. All of it is pure, and
 * takes text with LF line endings. */

/* Whether @text still has its marker, and has no scenario, test or action of its own. */
gboolean tdad_skeleton_is_unwritten (const TdadNode *feature, TdadFeatureFile role,
                                     const char *text);

/* The lines of a skeleton that a person has typed, without their indentation. */
GPtrArray *tdad_skeleton_list_typed (const TdadNode *feature, const char *text);

/* Whether @text still has every line that was typed into @skeleton, however it is laid out now. */
gboolean tdad_skeleton_is_kept_in (const TdadNode *feature, const char *skeleton, const char *text);

/* A spec without the placeholder scenario, if that was left beside the real ones. */
char *tdad_skeleton_strip_spec (const char *spec);

/* The scenarios, without the placeholder scenario, and with the line numbers that they have in
 * @spec. */
TdadGherkin *tdad_skeleton_parse_spec (const char *spec);

/* Whether a test in a runner's report has the title of the placeholder test. */
gboolean tdad_skeleton_is_placeholder_title (const char *title);
