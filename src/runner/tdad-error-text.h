#pragma once
#include "runner/tdad-result.h"

/* Reading the errors that runners and compilers print, in whatever language. */

/* Makes the paths in @test's error relative to @root, and takes its stack frames from there. */
void tdad_error_text_digest (const char *root, TdadTestResult *test);

/* The line of @text that best says what went wrong. Never NULL. */
char *tdad_error_text_dup_headline (const char *root, const char *text);

/* Whether @text tells of code that does not load, rather than of a runner that does not work. */
gboolean tdad_error_text_is_about (const char *test_file, const char *text);

/* Ends @result with @text, an error from loading @test_file, and decides whether the app or the
 * tests caused it. A module that is not written yet counts against the app. */
void tdad_error_text_blame (const char *root, const char *test_file, const char *text,
                            TdadResult *result);
