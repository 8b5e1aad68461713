#pragma once
#include "project/spec/tdad-gherkin.h"
#include "project/tdad-naming.h"
#include "project/tdad-project.h"

/* Finding and reading a feature's spec, test and action. A new feature gets skeletons, which are
 * files with placeholders. A file is "real" once somebody has written it. Paths are relative to the
 * project's root, and calls that look at files block. */

/* Where the feature's file is, or else where it belongs. */
char *tdad_feature_find_file (const TdadProject *project, const TdadNode *feature,
                              TdadFeatureFile role);

/* The file's text with LF line endings. NULL without an error if it is missing, blank or still
 * a skeleton. A spec comes without the skeleton's placeholder scenario. */
char *tdad_feature_read_real (const TdadProject *project, const TdadNode *feature,
                              TdadFeatureFile role, GError **error);

/* The same for the spec, parsed. */
TdadGherkin *tdad_feature_read_spec (const TdadProject *project, const TdadNode *feature,
                                     GError **error);

gboolean tdad_feature_has_real (const TdadProject *project, const TdadNode *feature,
                                TdadFeatureFile role);

/* Whether the file is a skeleton into which nobody has typed anything, not even a note. Only such a
 * file may be dropped or replaced. */
gboolean tdad_feature_has_bare_skeleton (const TdadProject *project, const TdadNode *feature,
                                         TdadFeatureFile role);

/* The conventional name: `performAddToCartAction`. Always a valid identifier. */
char *tdad_feature_dup_action_name (const TdadNode *feature);

/* The line by which a module in @from_folder imports @names (`test, expect`) from @path, in the
 * project's module style. */
char *tdad_project_dup_import (const TdadProject *project, const char *from_folder,
                               const char *names, const char *path);

/* The lines by which a test in @from_folder gets the runner's functions and assertions. */
char *tdad_project_dup_test_preamble (const TdadProject *project, const char *from_folder);
