#pragma once
#include "proof/tdad-seal.h"

/* Judges the tests that a challenger has added to a feature's sealed ones, from a run with the fix
 * and a run without it. Nothing here touches a file. The two judging calls return the reason why
 * the new tests must be refused, or NULL if they may be kept. */

/* The titles in @result that @seal lacks. */
GStrv tdad_challenge_list_added (const TdadSeal *seal, const TdadResult *result);

/* Whether the run hung, exited or failed outside any test, and so does not say which test failed.
 */
gboolean tdad_challenge_broke_off (const TdadResult *result);

/* Whether a test failed, or the run broke off. */
gboolean tdad_challenge_has_failed (const TdadResult *result);

/* @again is a second run, which is needed only if the first has failed; else NULL. */
char *tdad_challenge_judge_with_fix (const TdadSeal *seal, const TdadResult *result,
                                     const TdadResult *again);

/* @red are the sealed titles that failed before the fix. */
char *tdad_challenge_judge_without_fix (const TdadSeal *seal, const char *const *red,
                                        const TdadResult *with_fix, const TdadResult *without_fix);
