#pragma once
#include "stack/tdad-runner-kind.h"

/* The list of test runners, and how TDAD tells which of them a project or a test file uses. The
 * functions that take a folder block, and none starts a process. */

/* Ends with NULL. Where two runners fit equally well, the earlier one is chosen. */
extern const TdadRunnerKind *const tdad_runner_kinds[];

/* NULL for an unknown @id. */
const TdadRunnerKind *tdad_runner_kinds_find (const char *id);

/* The runner of a project that has chosen none and shows no sign of any. */
const TdadRunnerKind *tdad_runner_kinds_get_default (void);

/* The runner that is nothing but the project's test.command, and so suits any language. */
const TdadRunnerKind *tdad_runner_kinds_get_generic (void);

/* The runner that tests in @language use without any sign in the project, or NULL. */
const TdadRunnerKind *tdad_runner_kinds_get_usual (const TdadLanguage *language);

/* The values of test.runner. */
const char *const *tdad_runner_kinds_get_choices (void);

/* Whether the npm package @name is part of a runner. */
gboolean tdad_runner_kinds_own_package (const char *name);

/* The runner that the shell command starts, or NULL. */
const TdadRunnerKind *tdad_runner_detect_in_command (const char *command);

/* The runner whose module a test's @text imports, or NULL. @text may be NULL. */
const TdadRunnerKind *tdad_runner_detect_in_test (const char *text);

/* The runner for the features of the project in @root. Never NULL. */
const TdadRunnerKind *tdad_runner_detect (const char *root);

/* The same, without regard to what is in .tdad/. */
const TdadRunnerKind *tdad_runner_detect_in_app (const char *root);

/* The runner that the package in @folder has chosen for its unit tests in @language, or NULL. It
 * is never the language's usual runner, which needs no choosing. */
const TdadRunnerKind *tdad_runner_detect_in_package (const char *folder,
                                                     const TdadLanguage *language);

/* Whether the package in @folder depends on @kind, or has a file of it, also in .tdad/. */
gboolean tdad_runner_is_used_in (const TdadRunnerKind *kind, const char *folder);

/* Whether @folder has one of the files that are a sign of @kind. */
gboolean tdad_runner_has_files_in (const TdadRunnerKind *kind, const char *folder);
